#include <bits/stdc++.h>
using namespace std;

bool seen[12][12];

string Puzzle(int r1, int c1, int r2, int c2, vector<string> g) {
    for (deque<array<int, 3>> q{{r1, c1, 0}}; q.size(); q.pop_front()) {
        auto [r, c, d] = q[0];
        if (r == r2 && c == c2) return to_string(d);
        if (r >= 0 && c >= 0 && r < g.size() && g[r][c] == '.' && !seen[r][c]) {
            seen[r][c] = true;
            d++;
            q.insert(q.end(), {{r + 1, c, d}, {r - 1, c, d}, {r, c + 1, d}, {r, c - 1, d}});
        }
    }
    return "No path found!";
}
