#include <bits/stdc++.h>
using namespace std;

vector<string> out;

void walk(string s, int left, int right) {
    if (!right) out.push_back(s);
    if (left) walk(s + "(", left - 1, right);
    if (right > left) walk(s + ")", left, right - 1);
}

vector<string> Puzzle(int n) {
    out.clear();
    walk("", n, n);
    return out;
}
