using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int[] Puzzle(double[] a) {
        var sorted = (double[]) a.Clone();
        Array.Sort(sorted);
        var result = new int[a.Length];
        for (int i = 0; i < a.Length; i++) {
            while (sorted[result[i]] != a[i]) result[i]++;
        }
        return result;
    }
}
