import java.util.*;

public class Program {
    public static String[] Puzzle(String[] g) {
        String[] out = new String[g[0].length()];
        Arrays.fill(out, "");
        for (String row : g)
            for (int c = 0; c < out.length; c++) out[c] = row.charAt(c) + out[c];
        return out;
    }
}
