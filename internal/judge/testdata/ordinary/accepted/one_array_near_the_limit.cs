class Program {
    static void Main() {
        var table = new int[50000000];
        for (int i = 0; i < table.Length; i += 500) table[i] = new int[999].Length;
        System.Console.WriteLine(42 + table[1]);
    }
}
