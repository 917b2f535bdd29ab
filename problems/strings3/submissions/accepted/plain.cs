public class Program {
    public static string Puzzle(string s, string t) {
        string shown = "";
        foreach (char c in s) {
            if (t.IndexOf(c) >= 0) shown += c;
            else shown += '-';
        }
        return shown;
    }
}
