import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] values = new int[in.nextInt()];
        for (int i = 0; i < values.length; i++) values[i] = in.nextInt();
        Arrays.sort(values);
        StringBuilder out = new StringBuilder();
        for (int v : values) out.append(v).append('\n');
        System.out.print(out);
    }
}
