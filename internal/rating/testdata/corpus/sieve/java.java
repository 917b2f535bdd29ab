import java.util.*;

public class Program {
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt(), count = 0;
        var crossed = new boolean[n];
        for (int i = 2; i < n; i++)
            if (!crossed[i]) {
                count++;
                for (int j = i; j < n; j += i) crossed[j] = true;
            }
        System.out.println(count);
    }
}
