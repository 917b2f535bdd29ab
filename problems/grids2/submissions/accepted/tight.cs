using System.Linq;

public class Program {
    public static string[] Puzzle(string[] g) {
        return g[0].Select((_, c) => string.Concat(g.Select(row => row[c]).Reverse())).ToArray();
    }
}
