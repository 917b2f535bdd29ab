using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

// Rewrites each file that it is given, where Mono would silently make a right program wrong.
// Strings, comments and line ends stay as they are.
//
//   1_000_000_007                   mcs repeats the digit before each separator.
//   (a[i], a[j]) = (a[j], a[i])     mcs assigns each value before it reads the next value or index.
//   OutputEncoding = Encoding.UTF8  Mono's console then prints a byte-order mark.
class Respell {
    // A name, a literal or one character of punctuation. Text is what will be written in its place.
    class Token {
        public int Start, End, Mate = -1;
        public string Spelling, Text;
    }

    readonly string source;
    readonly List<Token> tokens = new List<Token>();
    int at;

    Respell(string source) { this.source = source; }

    static int Main(string[] files) {
        foreach (string file in files) {
            var respell = new Respell(File.ReadAllText(file));
            respell.Code(false);
            respell.PairBrackets();
            for (int i = 0; i < respell.tokens.Count; i++) {
                respell.OutputEncoding(i);
                if (!respell.TupleAssignment(i, file)) return 1;
            }
            File.WriteAllText(file, respell.ToString());
        }
        return 0;
    }

    public override string ToString() {
        var text = new StringBuilder();
        int from = 0;
        foreach (Token t in tokens) {
            text.Append(source, from, t.Start - from).Append(t.Text);
            from = t.End;
        }
        return text.Append(source, from, source.Length - from).ToString();
    }

    char Peek(int n) { return at + n < source.Length ? source[at + n] : '\0'; }
    bool Has(string text) { return string.CompareOrdinal(source, at, text, 0, text.Length) == 0; }
    static bool InName(char c) { return char.IsLetterOrDigit(c) || c == '_'; }

    void SkipPast(string end) {
        int found = source.IndexOf(end, at, StringComparison.Ordinal);
        at = found < 0 ? source.Length : found + end.Length;
    }

    Token Emit(int start) {
        at = Math.Min(at, source.Length);
        string text = source.Substring(start, at - start);
        tokens.Add(new Token { Start = start, End = at, Spelling = text, Text = text });
        return tokens[tokens.Count - 1];
    }

    // Reads to the end of the source, or of the code in an interpolated string's hole.
    void Code(bool inHole) {
        for (int depth = 0; at < source.Length;) {
            int start = at;
            char c = source[at];
            if (inHole && depth == 0 && (c == '}' || c == ':')) return;
            if (char.IsWhiteSpace(c)) {
                at++;
            } else if (Has("//") || c == '#') {
                SkipPast("\n");
            } else if (Has("/*")) {
                at += 2;
                SkipPast("*/");
            } else if (c == '"' || c == '\'' || Has("@\"") || Has("$\"") || Has("$@\"")) {
                Quoted();
            } else if (char.IsDigit(c)) {
                while (InName(Peek(0)) || Peek(0) == '.' && char.IsDigit(Peek(1))) at++;
                Token number = Emit(start);
                number.Text = WithoutSeparators(number.Text);
            } else if (InName(c)) {
                while (InName(Peek(0))) at++;
                Emit(start);
            } else {
                if ("([{".IndexOf(c) >= 0) depth++;
                if (")]}".IndexOf(c) >= 0) depth--;
                at++;
                Emit(start);
            }
        }
    }

    // A separator at the end is an error, which the compiler is left to report.
    static string WithoutSeparators(string number) {
        return number[number.Length - 1] == '_' ? number : number.Replace("_", "");
    }

    void Quoted() {
        bool holes = Has("$"), verbatim = Has("@") || Has("$@");
        int start = at;
        at += (holes ? 1 : 0) + (verbatim ? 1 : 0);
        char quote = source[at++];
        while (at < source.Length) {
            if (verbatim ? Has("\"\"") : Has("\\")) {
                at += 2;
            } else if (holes && Has("{{")) {
                at += 2;
            } else if (holes && Has("{")) {
                at++;
                Emit(start);
                Code(true);
                start = at;
            } else if (source[at++] == quote || !verbatim && source[at - 1] == '\n') {
                break;
            }
        }
        Emit(start);
    }

    void PairBrackets() {
        var open = new List<int>();
        for (int i = 0; i < tokens.Count; i++) {
            if (Is(i, "(", "[", "{")) {
                open.Add(i);
            } else if (Is(i, ")", "]", "}") && open.Count > 0) {
                tokens[i].Mate = open[open.Count - 1];
                tokens[tokens[i].Mate].Mate = i;
                open.RemoveAt(open.Count - 1);
            }
        }
    }

    bool Is(int i, params string[] texts) {
        return i >= 0 && i < tokens.Count && Array.IndexOf(texts, tokens[i].Spelling) >= 0;
    }

    void OutputEncoding(int i) {
        if (!Is(i, "OutputEncoding") || !Is(i + 1, "=")) return;
        int end = i + 2;
        while (Is(end, "System", "Text", "Encoding", "UTF8Encoding", ".")) end++;
        if (!Is(end, "UTF8", "Default") || !Is(end + 1, ";")) return;
        Cut(new Range { First = i + 2, End = end });
        tokens[end].Text = "new global::System.Text.UTF8Encoding(false)";
    }

    // Tokens from First up to End, which is the comma or bracket after them.
    struct Range { public int First, End; }

    // Lists what is between the commas inside a bracket.
    List<Range> Elements(int open) {
        var elements = new List<Range>();
        for (int first = open + 1, i = first; i <= tokens[open].Mate; i++) {
            if (i == tokens[open].Mate || Is(i, ",")) {
                elements.Add(new Range { First = first, End = i });
                first = i + 1;
            } else {
                i = Math.Max(i, tokens[i].Mate);
            }
        }
        return elements;
    }

    // Spells a range on one line.
    string Spell(Range range) {
        var text = new StringBuilder();
        for (int i = range.First; i < range.End; i++) {
            if (i > range.First && tokens[i].Start > tokens[i - 1].End) text.Append(' ');
            text.Append(tokens[i].Text);
        }
        return text.ToString();
    }

    // Spells a range and removes it. Its line ends are between tokens, and so stay.
    string Cut(Range range) {
        string text = Spell(range);
        for (int i = range.First; i < range.End; i++) tokens[i].Text = "";
        return text;
    }

    // Mends (targets) = (values), if token i is its equals sign. Returns false if it cannot be mended.
    bool TupleAssignment(int i, string file) {
        if (!Is(i, "=") || !Is(i - 1, ")") || Is(i + 1, "=", ">") || tokens[i - 1].Mate < 0) return true;
        int left = tokens[i - 1].Mate;
        List<Range> targets = Elements(left);
        if (targets.Exists(target => target.First == target.End)) return true;
        if (targets.Count < 2 || Is(left - 1, "var") || Declares(targets[0])) return true;
        int end = Is(i + 1, "(") ? tokens[i + 1].Mate + 1 : 0;
        bool isLiteral = end > 0 && Is(end, ";", ")", ",") && Elements(i + 1).Count > 1;
        if (isLiteral && Is(end, ";") && Elements(i + 1).Count == targets.Count && CanBeABlock(left)) {
            MakeBlock(left, i, end);
            return true;
        }
        int moved = targets.FindIndex(later => targets.Exists(k => k.First < later.First && Mentions(later, k)));
        if (moved >= 0) {
            int line = source.Substring(0, tokens[i].Start).Split('\n').Length;
            Console.Error.WriteLine("{0}({1},1): error: Mono's compiler would find {2} only after assigning what comes "
                + "before it. Use separate assignments, or C# (.NET).", file, line, Spell(targets[moved]));
            return false;
        }
        // A call reads all of its arguments first.
        if (isLiteral && Elements(i + 1).FindIndex(1, value => !IsConstant(value)) >= 0) {
            tokens[i + 1].Text = "global::System.ValueTuple.Create(";
        }
        return true;
    }

    bool Declares(Range target) {
        int last = target.End - 1;
        return last > target.First && InName(tokens[last].Spelling[0]) && !Is(last - 1, ".", "@");
    }

    bool IsConstant(Range value) {
        int i = Is(value.First, "-") ? value.First + 1 : value.First;
        return i + 1 == value.End && ("0123456789'\"".IndexOf(tokens[i].Spelling[0]) >= 0 || Is(i, "null", "default"));
    }

    // Reports whether the tokens of part are in whole, other than as all of it or as a member's name.
    bool Mentions(Range whole, Range part) {
        int length = part.End - part.First;
        for (int from = whole.First; from + length <= whole.End && length < whole.End - whole.First; from++) {
            int same = 0;
            while (same < length && tokens[from + same].Spelling == tokens[part.First + same].Spelling) same++;
            if (same == length && !Is(from - 1, ".")) return true;
        }
        return false;
    }

    bool FollowsArrow(int i) { return Is(i - 2, "=") && Is(i - 1, ">"); }

    // Reports whether the assignment that starts at token left is a statement or a member's whole body.
    // The others are in a lambda or in the head of a for loop.
    bool CanBeABlock(int left) {
        if (!FollowsArrow(left)) return Is(left - 1, ";", "{", "}", ")", ":", "else", "do");
        for (int i = left - 3; i >= 0 && !Is(i, ";", "{", "}"); i--) {
            if (Is(i, "=", "return")) return false;
            if (Is(i, ")", "]") && tokens[i].Mate >= 0) i = tokens[i].Mate;
        }
        return true;
    }

    // Does in a block what C# does: reads the targets' indexes, then the values, and then assigns.
    void MakeBlock(int left, int equals, int semicolon) {
        List<Range> targets = Elements(left), values = Elements(equals + 1);
        string indexes = "", assignments = "";
        for (int k = 0; k < targets.Count; k++) {
            Range target = targets[k];
            for (int i = target.First; i < target.End; i = Math.Max(i, tokens[i].Mate) + 1) {
                if (!Is(i, "[")) continue;
                foreach (Range index in Elements(i)) {
                    if (index.First == index.End || IsConstant(index)) continue;
                    indexes += "var quarry" + index.First + " = " + Cut(index) + "; ";
                    tokens[index.First].Text = "quarry" + index.First;
                }
            }
            bool constant = IsConstant(values[k]);
            string value = constant ? Cut(values[k]) : "quarry" + values[k].First;
            string endOfPrevious = k > 0 && !IsConstant(values[k - 1]) ? "; " : "";
            tokens[values[k].First - 1].Text = endOfPrevious + (constant ? "" : "var " + value + " = ");
            // In (node, node.Next), the second is the old node's.
            bool early = targets.Exists(other => other.First < target.First && Starts(target, other));
            string assignment = Cut(target) + " = " + value + "; ";
            assignments = early ? assignment + assignments : assignments + assignment;
        }
        Cut(new Range { First = FollowsArrow(left) ? left - 2 : left, End = equals + 1 });
        tokens[left].Text = "{ " + indexes;
        tokens[semicolon - 1].Text = IsConstant(values[values.Count - 1]) ? "" : "; ";
        tokens[semicolon].Text = assignments + "}";
    }

    bool Starts(Range whole, Range part) {
        int end = whole.First + part.End - part.First + 1;
        return end <= whole.End && Mentions(new Range { First = whole.First, End = end }, part);
    }
}
