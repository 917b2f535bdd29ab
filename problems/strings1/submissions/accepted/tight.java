public class Program {
    public static String Puzzle(String s) {
        int half = s.length() / 2;
        return s.substring(half) + s.substring(0, half);
    }
}
