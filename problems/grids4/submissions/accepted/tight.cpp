#include <bits/stdc++.h>
using namespace std;

vector<string> Puzzle(vector<string> g) {
    for (auto pass : g)
        for (int r = 1; r < g.size(); r++)
            for (int c = 0; c < g[r].size(); c++)
                if (g[r - 1][c] == 'o' && g[r][c] == '.') swap(g[r - 1][c], g[r][c]);
    return g;
}
