import java.util.*;

public class Program {
    public static int Puzzle(int[] a) {
        double s = 0;
        for (int x : a) s += Math.log(x);
        return (int) (Math.exp(s / a.length) + 1e-12);
    }
}
