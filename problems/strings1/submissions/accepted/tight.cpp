#include <bits/stdc++.h>
using namespace std;

string Puzzle(string s) {
    int half = s.size() / 2;
    return s.substr(half) + s.substr(0, half);
}
