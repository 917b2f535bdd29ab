// Sweeps forwards and then backwards in time, keeping the cells on a fitting walk.
using System;

class Program {
    static int w, h;
    static bool[,,] possible;

    static int[] Read() => Array.ConvertAll(Console.ReadLine().Split(), int.Parse);

    static void Fill(int i, int left, int top, int right, int bottom, bool value) {
        for (int x = left; x <= right; x++)
            for (int y = top; y <= bottom; y++) possible[i, x, y] = value;
    }

    static void Narrow(int now, int other) {
        for (int x = 1; x <= w; x++)
            for (int y = 1; y <= h; y++)
                possible[now, x, y] &= possible[other, x, y] || possible[other, x - 1, y] || possible[other, x + 1, y]
                    || possible[other, x, y - 1] || possible[other, x, y + 1];
    }

    static void Main() {
        int k = 0;
        for (int[] size; (size = Read())[0] > 0; ) {
            w = size[0];
            h = size[1];
            int t = size[2];
            possible = new bool[t + 1, w + 2, h + 2];
            for (int i = 1; i <= t; i++) Fill(i, 1, 1, w, h, true);
            for (int n = Read()[0]; n > 0; n--) {
                int[] report = Read();
                Fill(report[0], report[1], report[2], report[3], report[4], false);
            }
            for (int i = 2; i <= t; i++) Narrow(i, i - 1);
            for (int i = t - 1; i > 0; i--) Narrow(i, i + 1);

            string answer = "";
            for (int i = 1; i <= t; i++) {
                int count = 0, column = 0, row = 0;
                for (int x = 1; x <= w; x++)
                    for (int y = 1; y <= h; y++)
                        if (possible[i, x, y]) {
                            count++;
                            column = x;
                            row = y;
                        }
                if (count == 0) answer = "The robber has escaped.\n";
                if (count == 1) answer += $"Time step {i}: The robber has been at {column},{row}.\n";
            }
            Console.WriteLine($"Robbery #{++k}:\n" + (answer == "" ? "Nothing known.\n" : answer));
        }
    }
}
