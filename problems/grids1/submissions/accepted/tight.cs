using System.Linq;

public class Program {
    public static int[] Puzzle(int[][] g) {
        return g[0].Select((_, c) => g.Max(row => row[c])).ToArray();
    }
}
