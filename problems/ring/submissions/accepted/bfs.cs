// Breadth-first search in a flat array of side 32, whose border is blocked.
using System;
using System.Collections.Generic;

class Program {
    static readonly int[] Steps = {1, -1, 32, -32, 1024, -1024, 32768, -32768};

    static string Search(char[] grid) {
        var frontier = new List<int> {Array.IndexOf(grid, 'S')};
        for (int seconds = 1; frontier.Count > 0; seconds++) {
            var next = new List<int>();
            foreach (int cell in frontier)
                foreach (int step in Steps) {
                    int to = cell + step;
                    if (grid[to] == 'E') return seconds.ToString();
                    if (grid[to] == '.') {
                        grid[to] = '#';
                        next.Add(to);
                    }
                }
            frontier = next;
        }
        return "WTF";
    }

    static void Main() {
        for (string line; (line = Console.ReadLine()) != null; ) {
            int[] size = Array.ConvertAll(line.Split(), int.Parse);
            var grid = new char[1 << 20];
            for (int a = 1; a <= size[0]; a++)
                for (int b = 1; b <= size[1]; b++)
                    for (int c = 1; c <= size[2]; c++)
                        Console.ReadLine().CopyTo(0, grid, a * 32768 + b * 1024 + c * 32 + 1, size[3]);
            Console.WriteLine(Search(grid));
        }
    }
}
