public class Program {
    public static string Puzzle(string s) {
        int half = s.Length / 2;
        return s.Substring(half) + s.Substring(0, half);
    }
}
