class Program {
    static int Down(int n) { return n == 0 ? 42 : Down(n - 1) ^ (n >> 30); }
    static void Main() { System.Console.WriteLine(Down(2000000)); }
}
