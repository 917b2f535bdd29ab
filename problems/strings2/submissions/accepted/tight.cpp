#include <bits/stdc++.h>
using namespace std;

string Puzzle(string s) {
    string out;
    for (char c : s)
        if (out.empty() || out.back() != c) out += c;
    return out;
}
