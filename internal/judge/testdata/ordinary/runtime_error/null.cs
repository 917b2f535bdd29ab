class Program { static string s; static void Main() { System.Console.WriteLine(s.Length); } }
