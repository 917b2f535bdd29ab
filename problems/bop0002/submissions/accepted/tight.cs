using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int Puzzle(int[] a) {
        for (int root = 100; ; root--) {
            long p = 1;
            foreach (int x in a) p *= x;
            foreach (int x in a) p /= root;
            if (p > 0) return root;
        }
    }
}
