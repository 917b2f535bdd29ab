// Breadth-first search in a flat array of side 32, whose border is blocked.
import java.io.*;
import java.util.*;

public class Main {
    static final int[] STEPS = {1, -1, 32, -32, 1024, -1024, 32768, -32768};

    static String search(char[] grid) {
        int[] queue = new int[grid.length];
        int head = 0, tail = 1;
        queue[0] = new String(grid).indexOf('S');
        for (int seconds = 1; head < tail; seconds++)
            for (int end = tail; head < end; head++)
                for (int step : STEPS) {
                    int to = queue[head] + step;
                    if (grid[to] == 'E') return String.valueOf(seconds);
                    if (grid[to] == '.') {
                        grid[to] = '#';
                        queue[tail++] = to;
                    }
                }
        return "WTF";
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            int[] size = Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
            char[] grid = new char[1 << 20];
            for (int a = 1; a <= size[0]; a++)
                for (int b = 1; b <= size[1]; b++)
                    for (int c = 1; c <= size[2]; c++)
                        in.readLine().getChars(0, size[3], grid, a * 32768 + b * 1024 + c * 32 + 1);
            System.out.println(search(grid));
        }
    }
}
