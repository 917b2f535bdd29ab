public class Program {
    public static int[] Puzzle(int[][] g) {
        int[] out = g[0];
        for (int[] row : g)
            for (int c = 0; c < row.length; c++) out[c] = Math.max(out[c], row[c]);
        return out;
    }
}
