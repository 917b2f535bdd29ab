using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int Puzzle(string a, string b) {
        var t = new int[99, 99];
        for (int i = 0; i < a.Length; i++)
            for (int j = 0; j < b.Length; j++)
                t[i + 1, j + 1] = a[i] == b[j] ? t[i, j] + 1 : Math.Max(t[i, j + 1], t[i + 1, j]);
        return t[a.Length, b.Length];
    }
}
