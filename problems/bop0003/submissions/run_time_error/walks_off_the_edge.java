import java.util.*;

public class Program {
    public static String Puzzle(int r1, int c1, int r2, int c2, String[] g) {
        var seen = new boolean[12][12];
        var q = new ArrayDeque<int[]>();
        for (int[] p = {r1, c1, 0}; p != null; p = q.poll()) {
            int r = p[0], c = p[1], d = p[2];
            if (r == r2 && c == c2) return "" + d;
            if (r >= 0 && c >= 0 && r < g.length && g[r].charAt(c) == '.' && !seen[r][c]) {
                seen[r][c] = true;
                d++;
                Collections.addAll(q, new int[][] {{r + 1, c, d}, {r - 1, c, d}, {r, c + 1, d}, {r, c - 1, d}});
            }
        }
        return "No path found!";
    }
}
