import java.io.*;
import java.util.*;

/** This remark is unused. \u00e9 */
public class Main implements Runnable {
    static final boolean DEBUG = false;
    static final int UNUSED_MOD = 1_000_000_007, COUNT = 2;
    static int[] unusedSteps = {1, -1}, unusedMore = new int[4];
    static Map<Integer, List<Integer>> unusedMap = new HashMap<>();
    static final String SMILE = "\uD83D\uDE00";
    static int start;
    static { start = SMILE.length() - 2; }

    interface Step { int take(int sum, int x); }

    static class Reader {
        private final Scanner in = new Scanner(System.in);
        public Reader() {}
        int nextInt() { return in.nextInt(); }
        long unusedLong() throws IOException { return in.nextLong(); }
    }

    static class Total {
        int value = start;
        public String toString() { return "" + value; }
    }

    @SuppressWarnings("unused")
    static <T extends Comparable<T>> T unusedMax(T a, T b) { return a.compareTo(b) > 0 ? a : b; }

    enum UnusedColour { RED, GREEN }

    public void run() {
        Reader reader = new Reader();
        Total total = new Total();
        Step add = (sum, x) -> sum + x;
        for (int i = 0; i < COUNT; i++) total.value = add.take(total.value, reader.nextInt());
        if (DEBUG) System.err.println("unused");
        System.out.println(total);
    }

    public static void main(String[] args) { new Thread(new Main()).start(); }
}

class UnusedTree { int size; }
