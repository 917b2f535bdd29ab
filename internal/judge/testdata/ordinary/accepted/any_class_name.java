package cn.edu.contest;

import java.util.Scanner;

class Helper { static int add(int a, int b) { return a + b; } }

public class 两数之和 {
    public static void main(String... args) {
        Scanner in = new Scanner(System.in);
        if (System.getProperty("ONLINE_JUDGE") != null && "和".getBytes().length == 3) System.out.println(Helper.add(in.nextInt(), in.nextInt()));
    }
}
