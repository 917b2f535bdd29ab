public class Program {
    public static int[] Puzzle(int[] a) {
        int[] b = a.clone();
        for (int i = 1; i + 1 < a.length; i++) {
            a[i] = (b[i - 1] + b[i] + b[i + 1]) / 3;
        }
        return a;
    }
}
