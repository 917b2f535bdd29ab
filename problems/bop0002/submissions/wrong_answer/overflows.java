public class Program {
    public static int Puzzle(int[] a) {
        int product = 1;
        for (int x : a) product *= x;
        return (int) (Math.pow(product, 1.0 / a.length) + 1e-9);
    }
}
