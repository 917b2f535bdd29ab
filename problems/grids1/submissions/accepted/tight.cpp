#include <bits/stdc++.h>
using namespace std;

vector<int> Puzzle(vector<vector<int>> g) {
    auto out = g[0];
    for (auto row : g)
        for (int c = 0; c < row.size(); c++) out[c] = max(out[c], row[c]);
    return out;
}
