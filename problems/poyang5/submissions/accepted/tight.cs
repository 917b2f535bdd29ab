using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static int[][] Puzzle(bool[][] g) {
        return g.Select((row, r) => row.Select((here, c) => here ? -1 :
            g.Take(r + 2).Skip(r - 1).Sum(near => near.Take(c + 2).Skip(c - 1).Count(mine => mine))).ToArray()).ToArray();
    }
}
