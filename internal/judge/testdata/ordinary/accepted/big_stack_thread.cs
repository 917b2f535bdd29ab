using System;
using System.Numerics;
using System.Threading;
namespace Contest {
    public static class Anything {
        static int Down(int n) => n == 0 ? 42 : Down(n - 1) ^ (n >> 30);
        public static void Main(string[] args) {
#if ONLINE_JUDGE
            var (depth, one) = (1000000, BigInteger.One);
            new Thread(() => Console.WriteLine($"{Down(depth) * one}"), 200 << 20).Start();
#endif
        }
    }
}
