class Program {
    static void Main() {
        for (var all = new System.Collections.Generic.List<string>(); ; ) all.Add(new string('x', 400000));
    }
}
