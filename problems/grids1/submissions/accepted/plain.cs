using System;

public class Program {
    public static int[] Puzzle(int[][] g) {
        int[] best = new int[g[0].Length];
        foreach (int[] row in g)
            for (int c = 0; c < row.Length; c++) best[c] = Math.Max(best[c], row[c]);
        return best;
    }
}
