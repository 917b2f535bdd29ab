#include "bits/stdc++.h"
using namespace std;
template <> struct std::hash<pair<int, int>> { size_t operator()(pair<int, int> p) const { return p.first; } };
int main() {
    string s = "4";
    unordered_set<pair<int, int>> seen{{1, 2}};
    thread([&] { s = (s + to_string(seen.begin()->second) + 'x').substr(0, 2); }).join();
    cout << s;
}
