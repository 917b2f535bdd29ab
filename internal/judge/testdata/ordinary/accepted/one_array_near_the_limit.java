public class Main {
    public static void main(String[] args) {
        int[] all = new int[60_000_000];
        java.util.Arrays.fill(all, 42);
        System.out.println(all[all.length - 1]);
    }
}
