public class Program {
    public static int[] Puzzle(int[] a) {
        for (int i = 1; i + 1 < a.length; i++) {
            a[i] = (a[i - 1] + a[i] + a[i + 1]) / 3;
        }
        return a;
    }
}
