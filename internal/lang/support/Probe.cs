using System;
using System.Collections;
using System.IO;

// What a traced program calls. Package trace describes the report.
public static class QuarryProbe {
    const int Whole = 0, Real = 1, LineKind = 2;
    const int PerSite = 40, PerCall = 2048, MaxItems = 8, Head = 13, Event = 24;

    static readonly byte[] report = new byte[Head + Event * PerCall];
    static int used = Head;
    static Stream replies;
    static byte[] counts = new byte[0];
    static long steps;

    public static void Report() {
        if (replies == null) {
            replies = new FileStream("/dev/fd/3", FileMode.Open, FileAccess.Write, FileShare.ReadWrite, 1);
        }
        report[0] = (byte) 'T';
        Put(1, 4, used - 5);
        Put(5, 8, steps);
        replies.Write(report, 0, used);
        replies.Flush();
        used = Head;
        steps = 0;
        Array.Clear(counts, 0, counts.Length);
    }

    static void Put(int at, int size, long n) {
        for (int i = 0; i < size; i++) report[at + i] = (byte) (n >> 8 * i);
    }

    static void Add(int site, int kind, long a, long b) {
        steps++;
        if (site >= counts.Length) Array.Resize(ref counts, site + 1);
        if (counts[site] >= (kind == LineKind ? 1 : PerSite) || used == report.Length) return;
        counts[site]++;
        Put(used, 4, site);
        Put(used + 4, 4, kind);
        Put(used + 8, 8, a);
        Put(used + 16, 8, b);
        used += Event;
    }

    public static void Line(int line, int site) => Add(site, LineKind, line, 0);

    public static void Longs(long a, long b, int site) => Add(site, Whole, a, b);

    public static void Doubles(double a, double b, int site) =>
        Add(site, Real, BitConverter.DoubleToInt64Bits(a), BitConverter.DoubleToInt64Bits(b));

    // Other sequences are left alone, since going through one may run the program's own code.
    public static void Objects(object a, object b, int site) {
        if (a is string && b is string) {
            Texts((string) a, (string) b, site);
        } else if (a is IList && b is IList) {
            Lists((IList) a, (IList) b, site);
        } else {
            Scalars(a, b, site);
        }
    }

    static void Texts(string a, string b, int site) {
        Longs(a.Length, b.Length, site);
        for (int i = 0; a.Length == b.Length && i < a.Length && i < PerSite; i++) {
            Longs(a[i], b[i], site + 1);
            if (a[i] != b[i]) return;
        }
    }

    static void Lists(IList a, IList b, int site) {
        Longs(a.Count, b.Count, site);
        for (int i = 0; a.Count == b.Count && i < a.Count && i < PerSite; i++) {
            if (!Scalars(a[i], b[i], site + 1) || !a[i].Equals(b[i])) return;
        }
    }

    // Reports whether both are numbers or characters.
    static bool Scalars(object a, object b, int site) {
        if (a is double && b is double) Doubles((double) a, (double) b, site);
        else if (IsWhole(a) && IsWhole(b)) Longs(Convert.ToInt64(a), Convert.ToInt64(b), site);
        else return false;
        return true;
    }

    static bool IsWhole(object v) => v is int || v is long || v is char;

    // To begin with a text is one way to hold it.
    public static void Search(object whole, object part, int site) {
        if (whole is IDictionary) {
            Among(((IDictionary) whole).Keys, part, site);
        } else if (whole is string && part is string) {
            string text = (string) whole, start = (string) part;
            Texts(text.Substring(0, Math.Min(text.Length, start.Length)), start, site);
        } else if (whole is IList || whole != null && whole.GetType().Name == "HashSet`1") {
            Among((IEnumerable) whole, part, site);
        }
    }

    static void Among(IEnumerable items, object value, int site) {
        int i = 0;
        foreach (object item in items) {
            if (i == MaxItems) return;
            Objects(value, item, site + 2 * i++);
        }
    }

    public static void Ending(object whole, object part, int site) {
        if (whole is string && part is string) {
            string text = (string) whole, end = (string) part;
            Texts(text.Substring(Math.Max(0, text.Length - end.Length)), end, site);
        }
    }
}
