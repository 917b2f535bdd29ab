public class Program {
    public static bool Puzzle(string s) {
        int depth = 0;
        foreach (char c in s) {
            if (c == '(') {
                depth++;
            } else {
                depth--;
            }
            if (depth < 0) {
                return false;
            }
        }
        return depth == 0;
    }
}
