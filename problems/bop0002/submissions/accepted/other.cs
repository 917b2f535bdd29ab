using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int Puzzle(int[] a) {
        long product = a.Aggregate(1L, (p, x) => p * x);
        int low = 1, high = 100;
        while (low < high) {
            int middle = (low + high + 1) / 2;
            if (a.Aggregate(1L, (p, x) => p * middle) <= product) low = middle;
            else high = middle - 1;
        }
        return low;
    }
}
