import java.util.*;

public class Program {
    public static int[] Puzzle(int[][] g) {
        int[] out = new int[g.length * g[0].length];
        int n = 0, r = 0, c = -1, sign = 1;
        for (int across = g[0].length, down = g.length - 1; n < out.length; across--, down--, sign = -sign) {
            for (int i = 0; i < across; i++) out[n++] = g[r][c += sign];
            for (int i = 0; i < down; i++) out[n++] = g[r += sign][c];
        }
        return out;
    }
}
