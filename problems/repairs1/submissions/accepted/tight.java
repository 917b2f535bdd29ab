public class Program {
    public static int Puzzle(int[] a) {
        int best = a[0] + a[1];
        for (int i = 1; i < a.length; i++) {
            best = Math.max(best, a[i - 1] + a[i]);
        }
        return best;
    }
}
