import java.util.*;

public class Program {
    public static String Puzzle(int r1, int c1, int r2, int c2, String[] g) {
        int[] down = {1, -1, 0, 0}, right = {0, 0, 1, -1};
        PriorityQueue<int[]> open = new PriorityQueue<>(Comparator.comparingInt(p -> p[2] + Math.abs(p[0] - r2) + Math.abs(p[1] - c2)));
        boolean[][] closed = new boolean[g.length][g[0].length()];
        open.add(new int[] {r1, c1, 0});
        while (!open.isEmpty()) {
            int[] p = open.poll();
            if (p[0] == r2 && p[1] == c2) return String.valueOf(p[2]);
            if (closed[p[0]][p[1]]) continue;
            closed[p[0]][p[1]] = true;
            for (int k = 0; k < 4; k++) {
                int r = p[0] + down[k], c = p[1] + right[k];
                if (r >= 0 && c >= 0 && r < g.length && c < g[r].length() && g[r].charAt(c) == '.') open.add(new int[] {r, c, p[2] + 1});
            }
        }
        return "No path found!";
    }
}
