using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int Puzzle(int[] a) {
        return (int) (Math.Exp(a.Sum(x => Math.Log(x)) / a.Length) + 1e-12);
    }
}
