using System;
using System.Collections.Generic;
using System.Linq;

public class Program {
    public static void Main() {
        int n = int.Parse(Console.ReadLine()), count = 0;
        var crossed = new bool[n];
        for (int i = 2; i < n; i++)
            if (!crossed[i]) {
                count++;
                for (int j = i; j < n; j += i) crossed[j] = true;
            }
        Console.WriteLine(count);
    }
}
