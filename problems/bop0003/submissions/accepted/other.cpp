#include <bits/stdc++.h>
using namespace std;

string Puzzle(int r1, int c1, int r2, int c2, vector<string> g) {
    int height = g.size(), width = g[0].size(), far = 1000;
    vector steps(height + 2, vector(width + 2, far));
    steps[r1 + 1][c1 + 1] = 0;
    for (bool changed = true; exchange(changed, false);)
        for (int r = 1; r <= height; r++)
            for (int c = 1; c <= width; c++) {
                int best = 1 + min({steps[r - 1][c], steps[r + 1][c], steps[r][c - 1], steps[r][c + 1]});
                if (g[r - 1][c - 1] == '.' && best < steps[r][c]) steps[r][c] = best, changed = true;
            }
    return steps[r2 + 1][c2 + 1] < far ? to_string(steps[r2 + 1][c2 + 1]) : "No path found!";
}
