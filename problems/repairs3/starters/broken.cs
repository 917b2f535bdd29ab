public class Program {
    public static bool Puzzle(string s) {
        int depth = 0;
        foreach (char c in s) {
            if (c == '(') {
                depth++;
            } else {
                depth--;
            }
        }
        return depth == 0;
    }
}
