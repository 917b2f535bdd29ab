using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int Puzzle(int[] a) {
        int best = 0, run = 0;
        foreach (int x in a) {
            run = Math.Max(run + x, 0);
            best = Math.Max(best, run);
        }
        return best;
    }
}
