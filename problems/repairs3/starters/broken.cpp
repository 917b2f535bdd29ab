#include <bits/stdc++.h>
using namespace std;

bool Puzzle(string s) {
    int depth = 0;
    for (char c : s) {
        if (c == '(') {
            depth++;
        } else {
            depth--;
        }
    }
    return depth == 0;
}
