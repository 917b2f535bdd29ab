import java.util.*;

public class Program {
    public static int Puzzle(int[] a) {
        for (int root = 100; ; root--) {
            long p = 1;
            for (int x : a) p *= x;
            for (int x : a) p /= root;
            if (p > 0) return root;
        }
    }
}
