import java.util.*;

public class Program {
    public static String[] Puzzle(int n) {
        List<String> all = new ArrayList<>();
        for (int bits = 0; bits < 1 << 2 * n; bits++) {
            StringBuilder s = new StringBuilder();
            int depth = 0;
            for (int i = 2 * n - 1; i >= 0 && depth >= 0; i--) {
                boolean closes = (bits >> i & 1) == 1;
                s.append(closes ? ')' : '(');
                depth += closes ? -1 : 1;
            }
            if (depth == 0) all.add(s.toString());
        }
        return all.toArray(new String[0]);
    }
}
