public class Program {
    public static int[] Puzzle(int[] a) {
        var b = (int[]) a.Clone();
        for (int i = 1; i + 1 < a.Length; i++) {
            a[i] = (b[i - 1] + b[i] + b[i + 1]) / 3;
        }
        return a;
    }
}
