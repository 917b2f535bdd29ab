#include <iostream>
#include <queue>
using namespace std;
int map[2];
int main() { cin >> map[0] >> map[1]; cout << map[0] + map[1] << endl; }
