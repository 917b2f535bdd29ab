public class Library { static int answer() { return 42; } }
class Solution { public static void main(String[] args) { System.out.println(Library.answer()); } }
