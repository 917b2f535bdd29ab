using System;

public class Program {
    public static int Puzzle(int[] a) {
        int best = a[0] + a[1];
        for (int i = 1; i < a.Length; i++) {
            best = Math.Max(best, a[i - 1] + a[i]);
        }
        return best;
    }
}
