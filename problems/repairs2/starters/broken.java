public class Program {
    public static int Puzzle(int n) {
        int count = 0;
        for (int d = 1; d * d <= n; d++) {
            if (n % d == 0) {
                count += 2;
            }
        }
        return count;
    }
}
