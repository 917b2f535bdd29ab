using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static string Puzzle(int r1, int c1, int r2, int c2, string[] strs) {
        int[] down = {1, -1, 0, 0}, right = {0, 0, 1, -1};
        var start = Tuple.Create(r1, c1);
        var steps = new Dictionary<Tuple<int, int>, int> {{start, 0}};
        var queue = new Queue<Tuple<int, int>>();
        queue.Enqueue(start);
        while (queue.Count > 0) {
            var cell = queue.Dequeue();
            if (cell.Item1 == r2 && cell.Item2 == c2) return steps[cell].ToString();
            for (int k = 0; k < 4; k++) {
                int r = cell.Item1 + down[k], c = cell.Item2 + right[k];
                var next = Tuple.Create(r, c);
                if (r < 0 || c < 0 || r >= strs.Length || c >= strs[r].Length || strs[r][c] == '#' || steps.ContainsKey(next)) continue;
                steps[next] = steps[cell] + 1;
                queue.Enqueue(next);
            }
        }
        return "No path found!";
    }
}
