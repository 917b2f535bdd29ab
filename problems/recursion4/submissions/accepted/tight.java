import java.util.*;

public class Program {
    public static int Puzzle(int[] a, int t) {
        if (a.length == 0) return t == 0 ? 1 : 0;
        int[] rest = Arrays.copyOfRange(a, 1, a.length);
        return Puzzle(rest, t) + Puzzle(rest, t - a[0]);
    }
}
