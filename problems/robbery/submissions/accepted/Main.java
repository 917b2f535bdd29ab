// Sweeps forwards and then backwards in time, keeping the cells on a fitting walk.
import java.util.*;

public class Main {
    static int w, h;

    static void fill(boolean[][] city, int left, int top, int right, int bottom, boolean value) {
        for (int x = left; x <= right; x++) Arrays.fill(city[x], top, bottom + 1, value);
    }

    static void narrow(boolean[][] now, boolean[][] other) {
        for (int x = 1; x <= w; x++)
            for (int y = 1; y <= h; y++)
                now[x][y] &= other[x][y] || other[x - 1][y] || other[x + 1][y] || other[x][y - 1] || other[x][y + 1];
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int k = 1; (w = in.nextInt()) > 0; k++) {
            h = in.nextInt();
            int t = in.nextInt();
            boolean[][][] possible = new boolean[t + 1][w + 2][h + 2];
            for (boolean[][] city : possible) fill(city, 1, 1, w, h, true);
            for (int n = in.nextInt(); n > 0; n--)
                fill(possible[in.nextInt()], in.nextInt(), in.nextInt(), in.nextInt(), in.nextInt(), false);
            for (int i = 2; i <= t; i++) narrow(possible[i], possible[i - 1]);
            for (int i = t - 1; i > 0; i--) narrow(possible[i], possible[i + 1]);

            String answer = "";
            for (int i = 1; i <= t; i++) {
                int count = 0, column = 0, row = 0;
                for (int x = 1; x <= w; x++)
                    for (int y = 1; y <= h; y++)
                        if (possible[i][x][y]) {
                            count++;
                            column = x;
                            row = y;
                        }
                if (count == 0) answer = "The robber has escaped.\n";
                if (count == 1) answer += "Time step " + i + ": The robber has been at " + column + "," + row + ".\n";
            }
            System.out.println("Robbery #" + k + ":\n" + (answer.isEmpty() ? "Nothing known.\n" : answer));
        }
    }
}
