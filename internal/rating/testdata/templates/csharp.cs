#define FAST
using System;
using System.Linq;
using UnusedList = System.Collections.Generic.List<int>;

namespace Contest {
    #region unused
    static class Extensions {
        public static int Number(this string s) => int.Parse(s);
        public static T UnusedFirst<T>(this T[] a) where T : class { return a[0]; }
    }
    #endregion

    struct UnusedPoint { public int X; }

    class Program {
        const long UnusedMod = 1000000007;
        static int UnusedCount { get; set; } = 3;
        static string Line => Console.ReadLine();
        static int[,] unusedGrid = new int[2, 2];

        /// <summary>This remark is unused.</summary>
        [Obsolete]
        static (int, int) UnusedSwap(int a, int b) => (b, a);

        static void Main() {
#if DEBUG || !FAST
            Console.WriteLine("unused");
#else
            Console.WriteLine($"{Line.Split().Sum(s => s.Number())}"); // unused
#endif
        }
    }
}
