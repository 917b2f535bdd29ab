package com.example.contest;

import java.io.*;
import java.math.*;
import java.text.DecimalFormat;
import java.util.*;
import java.util.stream.*;

public class Solution {
    record Pair(int a, int b) {}

    sealed interface Shape permits Dot {}

    static final class Dot implements Shape {}

    static void check(boolean holds) {
        if (!holds) throw new AssertionError();
    }

    public static void main(String... args) throws Exception {
        var in = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in)));
        var words = new StringTokenizer(in.readLine());
        Object read = new Pair(Integer.parseInt(words.nextToken()), Integer.parseInt(words.nextToken()));
        String line = in.readLine();
        check(line.length() == 5 && line.getBytes().length == 13 && System.getProperty("ONLINE_JUDGE") != null);
        check(new DecimalFormat("#,##0.0").format(1234.56).equals("1,234.6") && new Scanner("1.5").nextDouble() == 1.5);
        check(IntStream.range(0, 100).parallel().sum() == 4950 && BigInteger.valueOf(1_000_000_007).isProbablePrime(20));
        check(java.time.LocalDate.of(2024, 2, 28).plusDays(2).getMonthValue() == 3 && new java.awt.Point(1, 2).y == 2);
        check(new GregorianCalendar(2024, 0, 1).get(Calendar.DAY_OF_WEEK) == 2 && new java.security.SecureRandom().nextInt(1) == 0);
        if (read instanceof Pair p) System.out.println(switch (p.a()) { case 0 -> 0; default -> p.a() + p.b(); });
        System.out.println(line + """
             再见
            """.stripTrailing());
        try (var out = new PrintWriter(System.out)) {
            out.printf("%.2f %s%n", Math.PI, BigDecimal.TEN.pow(9).add(new BigDecimal(7)).toPlainString());
        }
    }
}
