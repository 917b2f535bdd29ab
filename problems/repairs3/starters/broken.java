public class Program {
    public static boolean Puzzle(String s) {
        int depth = 0;
        for (char c : s.toCharArray()) {
            if (c == '(') {
                depth++;
            } else {
                depth--;
            }
        }
        return depth == 0;
    }
}
