using System.Linq;

public class Program {
    public static string Puzzle(string s) {
        return string.Concat(s.Where((c, i) => i == 0 || c != s[i - 1]));
    }
}
