import java.util.*;

public class Program {
    public static int Puzzle(int[] a) {
        int best = 0, run = 0;
        for (int x : a) {
            run = Math.max(run + x, 0);
            best = Math.max(best, run);
        }
        return best;
    }
}
