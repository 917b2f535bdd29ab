using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int[] Puzzle(double[] a) {
        return a.Select(x => a.Count(y => y < x)).ToArray();
    }
}
