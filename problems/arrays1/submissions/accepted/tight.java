import java.util.stream.*;

public class Program {
    public static int[] Puzzle(int[] a) {
        return IntStream.range(1, a.length).map(i -> a[i] - a[i - 1]).toArray();
    }
}
