import java.math.BigInteger;

public class Program {
    public static int Puzzle(int[] a) {
        BigInteger product = BigInteger.ONE;
        for (int x : a) product = product.multiply(BigInteger.valueOf(x));
        int root = 0;
        for (int bit = 64; bit > 0; bit /= 2) {
            if (BigInteger.valueOf(root + bit).pow(a.length).compareTo(product) <= 0) root += bit;
        }
        return root;
    }
}
