public class Main {
    public static void main(String[] args) { new Thread(null, () -> System.out.println(args[3]), "main", 1 << 26).start(); }
}
