using System.Linq;

public class Program {
    public static string Puzzle(string s, string t) {
        return string.Concat(s.Select(c => t.Contains(c) ? c : '-'));
    }
}
