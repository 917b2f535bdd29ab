import java.util.*;

public class Program {
    static List<String> all;

    static void walk(String s, int open, int shut) {
        if (shut == 0) all.add(s);
        if (open > 0) walk(s + "(", open - 1, shut);
        if (shut > open) walk(s + ")", open, shut - 1);
    }

    public static String[] Puzzle(int n) {
        all = new ArrayList<>();
        walk("", n, n);
        return all.toArray(new String[0]);
    }
}
