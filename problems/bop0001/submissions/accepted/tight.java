import java.util.*;

public class Program {
    public static int[] Puzzle(double[] a) {
        return Arrays.stream(a).mapToInt(x -> (int) Arrays.stream(a).filter(y -> y < x).count()).toArray();
    }
}
