#include <bits/stdc++.h>
using namespace std;

string Puzzle(string s) {
    string out;
    for (int i = 0; i < s.size(); i++)
        if (i == 0 || s[i] != s[i - 1]) out += s[i];
    return out;
}
