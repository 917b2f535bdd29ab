using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text.RegularExpressions;
using static System.Math;

class Node { public Node Next; }

class Contest {
    const long Mod = 1_000_000_007;
    static int x = 1, y = 2;

    static void Same(object got, string want) {
        if (got.ToString() != want) throw new Exception(got + " is not " + want);
    }

    static void Swap<T>(IList<T> a, int i, int j) => (a[i], a[j]) = (a[j], a[i]);

    static IEnumerable<long> Fibonacci() {
        for (long a = 1, b = 1;;) {
            yield return a;
            (b, a) = (a + b, b);
        }
    }

    static void Separators() {
        int a1_0 = 1__0, _1_0 = 0x_F_F + 0b1_01; /* it's 1_0 */ char quote = '"'; long wide = 998_244_353L; // "
        Same(a1_0 + " " + _1_0 + " " + wide + quote + 1_0UL, "10 260 998244353\"10");
        Same(1_0.2_5 + .2_5 + 1e1_0 + 1_0e-0_1 + 1_0f + (double) 1_0.5m, "10000000032");
        Same("1_0".Length + @"\""1_0".Length + "\"1_0".Length, "12");
        Same($"{1_0}|{{1_0}}|{(1_0 > 9_9 ? 0 : 2_0),3:0_0}|{$"{1_1}"}", "10|{1" + "_0}|2" + "_0|11");
#if NEVER
        it's not code
#endif
        Same(1_2.ToString(), "12");
    }

    static void Tuples() {
        var a = new[] {1, 2, 3};
        (a[0], a[2]) = (a[2], a[0]);
        Swap(a, 0, 1);
        (x, y) = (y,
                  x + y);
        Same(string.Join("", a) + x + y, "23123");
        for (int i = 0; i < 2; i++, (x, y) = (y, x + y)) {}
        Same(x + " " + y, "5 8");
        Node list = new Node {Next = new Node()}, last = list.Next, reversed = null, spare;
        while (list != null) (list.Next, reversed, list) = (reversed, list, list.Next);
        (list, spare, reversed) = (reversed, null, last.Next);
        Same(list == last && spare == null && reversed.Next == null, "True");
        int[] places = {2, 0, 1};
        int at = 0;
        if (at == 0) (places[at], places[places[at]]) = (places[places[at]], places[at]); else at = 9;
        (at, places[at++]) = (at + 1_0, -1);
        (list, list.Next) = (null, list);
        Same(string.Join("", places) + at + (last.Next == last) + string.Join("", Fibonacci().Take(5)), "-10211True11235");
        (_, at) = (at, at + 1);
        (byte small, long large) = (1, x);
        (small, large) = (2, small + 2);
        var (p, q) = (small + large, new List<(int Cost, string Name)> {(2, "b"), (1, "a")});
        q.Sort();
        Same(p + q[0].Name, "5a");
    }

    static void Main() {
        Console.OutputEncoding = System.Text.Encoding.UTF8;
        System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("en-US");
        Separators();
        Tuples();
        var input = new StreamReader(Console.OpenStandardInput());
        var output = new StreamWriter(Console.OpenStandardOutput()) {AutoFlush = false};
        object sum = Regex.Split(input.ReadLine(), @"\s+").AsParallel().Sum(int.Parse);
        if (sum is int n && int.TryParse("0", out var zero)) Console.WriteLine(n + zero);
        string line = input.ReadLine();
        Same(line.Length + " " + double.Parse("1.5") + " " + BigInteger.Pow(2, 70), "5 1.5 1180591620717411303424");
        Same(new SortedSet<int> {1, 5, 9}.GetViewBetween(2, 9).Min, "5");
        Console.WriteLine(line + " 再见");
        output.WriteLine($"{PI:F2} {Mod}");
        output.Flush();
    }
}
