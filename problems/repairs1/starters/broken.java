public class Program {
    public static int Puzzle(int[] a) {
        int best = 0;
        for (int i = 1; i < a.length; i++) {
            best = Math.max(best, a[i - 1] + a[i]);
        }
        return best;
    }
}
