public class Main {
    static int down(int n) { return n == 0 ? 42 : down(n - 1) ^ (n < 0 ? 1 : 0); }
    public static void main(String[] args) { System.out.println(down(2000000)); }
}
