using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    static List<string> all;

    static void Walk(string s, int open, int shut) {
        if (shut == 0) all.Add(s);
        if (open > 0) Walk(s + "(", open - 1, shut);
        if (shut > open) Walk(s + ")", open, shut - 1);
    }

    public static string[] Puzzle(int n) {
        all = new List<string>();
        Walk("", n, n);
        return all.ToArray();
    }
}
