#include <bits/stdc++.h>
using namespace std;

vector<string> Puzzle(int n) {
    vector<string> all;
    string s = string(n, '(') + string(n, ')');
    do {
        int depth = 0, lowest = 0;
        for (char c : s) lowest = min(lowest, depth += c == '(' ? 1 : -1);
        if (lowest == 0) all.push_back(s);
    } while (next_permutation(s.begin(), s.end()));
    return all;
}
