import java.util.*;

public class Program {
    public static int[] Puzzle(double[] a) {
        TreeMap<Double, Integer> counts = new TreeMap<>();
        for (double x : a) counts.merge(x, 1, Integer::sum);
        int below = 0;
        for (Map.Entry<Double, Integer> e : counts.entrySet()) below += e.setValue(below);
        int[] result = new int[a.length];
        for (int i = 0; i < a.length; i++) result[i] = counts.get(a[i]);
        return result;
    }
}
