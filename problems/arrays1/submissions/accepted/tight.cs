using System.Linq;

public class Program {
    public static int[] Puzzle(int[] a) {
        return a.Skip(1).Select((x, i) => x - a[i]).ToArray();
    }
}
