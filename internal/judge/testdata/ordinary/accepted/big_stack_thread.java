public class Main implements Runnable {
    static int down(int n) { return n == 0 ? 42 : down(n - 1) ^ (n < 0 ? 1 : 0); }
    public void run() { System.out.println(down(1000000)); }
    public static void main(String[] args) { new Thread(null, new Main(), "main", 1 << 29).start(); }
}
