import java.util.*;

public class Program {
    public static int Puzzle(String a, String b) {
        var t = new int[99][99];
        for (int i = 0; i < a.length(); i++)
            for (int j = 0; j < b.length(); j++)
                t[i + 1][j + 1] = a.charAt(i) == b.charAt(j) ? t[i][j] + 1 : Math.max(t[i][j + 1], t[i + 1][j]);
        return t[a.length()][b.length()];
    }
}
