#include <bits/stdc++.h>
using namespace std;

string Puzzle(string s, char c) {
    for (char &x : s)
        if (x != ' ') x = (x - 'a' + c - 'a') % 26 + 'a';
    return s;
}
