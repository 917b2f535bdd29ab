using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int Puzzle(int[] a) {
        return (int) Math.Pow(a.Aggregate(1.0, (p, x) => p * x), 1.0 / a.Length);
    }
}
