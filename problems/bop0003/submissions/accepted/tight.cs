using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static string Puzzle(int r1, int c1, int r2, int c2, string[] g) {
        var seen = new bool[12, 12];
        for (var q = new List<int> {r1, c1, 0}; q.Any(); q.RemoveRange(0, 3)) {
            int r = q[0], c = q[1], d = q[2];
            if (r == r2 && c == c2) return "" + d;
            if (r >= 0 && c >= 0 && r < g.Length && c < g[0].Length && g[r][c] == '.' && !seen[r, c]) {
                seen[r, c] = true;
                d++;
                q.AddRange(new[] {r + 1, c, d, r - 1, c, d, r, c + 1, d, r, c - 1, d});
            }
        }
        return "No path found!";
    }
}
