package rating

import (
	"strings"
	"testing"
)

// paidFor spells out what costs anything, with a literal as its value.
func paidFor(syntax, source string) string {
	lang, _ := findLanguage(syntax)
	p := lang.lex(source)
	if p.ambiguous {
		return "ambiguous"
	}
	p.pairBrackets()
	lang.markFree(p)
	var paid []string
	for _, t := range p.tokens {
		if t.paid() && t.kind == quoted {
			paid = append(paid, "«"+t.value+"»")
		} else if t.paid() {
			paid = append(paid, t.text)
		}
	}
	return strings.Join(paid, " ")
}

type paidCase struct{ syntax, source, want string }

func checkPaid(t *testing.T, cases []paidCase) {
	t.Helper()
	for _, c := range cases {
		if got := paidFor(c.syntax, c.source); got != c.want {
			t.Errorf("%s: %q\n got %s\nwant %s", c.syntax, c.source, got, c.want)
		}
	}
}

func TestSignatureIsFree(t *testing.T) {
	for _, c := range [][2]string{
		{"go", "package main\nimport \"fmt\"\nfunc Puzzle(a [][]int, s string) []string { return a }"},
		{"go", "package main\nfunc main() { return a }"},
		{"c", "#include <stdio.h>\nint main(int argc, char **argv) { return a; }"},
		{"cpp", "using namespace std;\nstd::vector<std::string> Puzzle(const vector<vector<int>>& a, std::string s) { return a; }"},
		{"java", "import java.util.*;\npublic class Main { public static void main(String[] z) throws java.io.IOException { return a; } }"},
		{"csharp", "using System.Linq;\npublic class Program { public static int[][] Puzzle(int[] a, string s) { return a; } }"},
		{"python", "import math\nfrom typing import List\ndef Puzzle(a: List[int], s: str) -> list[int]:\n    '''Doc.'''\n    return a"},
		{"javascript", "'use strict';\nconst fs = require('fs');\nfunction Puzzle(a, s) { return a; }"},
		{"javascript", "const Puzzle = (a, s) => { return a; };"},
		{"rust", "use std::io::{self, Read};\n#[allow(unused)]\npub fn Puzzle<'a>(a: &'a [Vec<i32>], mut s: String) -> Vec<Vec<i32>> { return a; }"},
	} {
		if got := mustSize(t, c[0], c[1]); got != 2 {
			t.Errorf("%s: %q has size %d (%s), want 2", c[0], c[1], got, paidFor(c[0], c[1]))
		}
	}
}

func TestTypesAreFreeAndWorkIsNot(t *testing.T) {
	checkPaid(t, []paidCase{
		{"go", "package p; type P struct{ x, y int }; var m = map[string][]*P{}", "x y m ="},
		{"go", "package p; import \"sort\"; func f(int int) { sort.Ints(int) }", "f int Ints int"},
		{"go", "package p; var f = func(c <-chan int) { for _, x := range c {} }", "f = func c for x c"},
		{"c", "typedef struct { int x; } P; P *p = (P *) q; a * b;", "x p = q a * b"},
		{"c", "typedef long long ll; ll a[9]; unsigned *b, c = d & e;", "a 9 b c = d & e"},
		{"c", "#define ll long long\n#define N 5\nll a = N;", "N 5 a = N"},
		{"c", "#define A x++;\nvoid f() { A A A }", "A x ++ f A A A"},
		{"c", "#define int x++;\nint int", "int x ++ int int"},
		{"c", "#define F(o) a o b o c", "F o a o b o c"},
		{"csharp", "var from = 1; q = from x in a where b select c;", "from = 1 q = from x in a where b select c"},
		{"rust", `println!("{{a}} {some_long_name:5}")`, "println «{{a}} {____:5}»"},
		{"cpp", "map<int, vector<pair<int, Foo>>> m; array<int, 3> a; p->x;", "m 3 a p x"},
		{"cpp", "int a, b, c, d; f(a < b, c > d); x = a < b >> c;", "a b c d f a < b c > d x = a < b >> c"},
		{"cpp", "template <class T> T f(const T& x) { return static_cast<T>(x); }", "f x return x"},
		{"cpp", "using V = vector<int>; for (auto& [k, v] : m) std::sort(k);", "for k v m sort k"},
		{"cpp", "struct x {}; int f(int x) { return x * x; }", "f x return x * x"},
		{"java", "Map<String, List<int[]>> m = new HashMap<>(); x = (int) Math.abs(y);", "m = new x = abs y"},
		{"java", "class A extends B implements C<D> { @Override public int f(Foo... xs) {} }", "f xs"},
		{"java", "int Math = 1; f(Math.x);", "Math = 1 f Math x"},
		{"csharp", "int? a = b ? c : d; foreach (var x in xs) int.Parse(x);", "a = b ? c d foreach x xs Parse x"},
		{"csharp", "using (var r = f()) { int[,] t = new int[2, 3]; }", "r = f t = new 2 3"},
		{"python", "x: dict[str, int] = y\nz: f(1) = y\nif a: b", "x = y z f 1 = y if a b"},
		{"python", "def Puzzle(a, t=b): pass", "t = b"},
		{"python", "def Puzzle(a): pass\ndef main(b): pass", "main b"},
		{"python", "Puzzle = lambda a: a in b", "a in b"},
		{"python", "import m\nm = 1\nm.x", "m = 1 m x"},
		{"python", "import os; f()\nif __name__ == '__main__': g()", "f g"},
		{"javascript", "var let = 1; f(let); for (const x of y) Math.abs(x)", "let = 1 f let for x y abs x"},
		{"rust", "let mut v: Vec<Vec<i32>>= w.collect::<Vec<_>>(); x as i64 * y;", "v >>= w collect x * y"},
		{"rust", "struct P { x: i32 } let p = P { x: y }; f(|a: &str| a | b);", "x p = P x y f | a a | b"},
		{"rust", "macro_rules! m { () => {} } m!(use a b;);", "macro_rules m => m use a b"},
	})
}

func TestCodeIsNeverTakenForAComment(t *testing.T) {
	checkPaid(t, []paidCase{
		{"go", "package p; var a = `\\` + b + `/*`", `a = «\» + b + «/*»`},
		{"c", "/* *\\\n/ a /* */", "a"},
		{"c", "// \\\nb\na", "a"},
		{"c", "// \ra", "a"},
		{"c", "#if 0\nit's /*\n#endif\na // */", "if 0 it «s /*» a"},
		{"c", "#if __has_include(</*>)\n#endif\na // */", "ambiguous"},
		{"c", "\"??/\" /*\"; a // */", "ambiguous"},
		{"c", "#define X 1'0 /*'\na // */", "ambiguous"},
		{"c", "%:define A 1\nint a<:2:>;", "A 1 a 2"},
		{"cpp", `R"x()" /*)x" a /* */`, `«)" /*» a`},
		{"cpp", "R\"()\\\n\" /*)\" a // */", "ambiguous"},
		{"cpp", "1'0 + '\"' + a + '\"'", `1'0 + «"» + a + «"»`},
		{"cpp", `fooR"(" + a + ")"`, "fooR «(» + a + «)»"},
		{"java", `// \u000a a`, "a"},
		{"java", `// \\u000a a`, ""},
		{"java", `/* \uuu002a/ a /* */`, "a"},
		{"java", "\"\"\"\n    \" /*\n    \"\"\" + a // */", "«\" /*\n» + a"},
		{"csharp", `@"\" + a + @"""/*"`, `«\» + a + «""/*»`},
		{"csharp", `$"{{ {f("/*"):F2} //" + a`, "«{{ F2} //» f «/*» + a"},
		{"csharp", `$$"""{ " {{b}}""" + a`, `«{ " {}» b + a`},
		{"csharp", "#region /*\na\n#endregion */", "a"},
		{"csharp", "#if X\n/*\n#endif\na\n#if X\n*/\n#endif", "ambiguous"},
		{"csharp", "// \u2028a", "a"},
		{"python", `x = r"\"#" + a`, `x = «\"#» + a`},
		{"python", `x = f"{a:#>{w}} {{#}} {b['#']}" + c`, "x = «:#> {{#}} » a w b «#» + c"},
		{"python", "x = (\n'a'\n)\ny = \\\n'b'", "x = «a» y = «b»"},
		{"python", "x = 1if a else 0b1or b", "x = 1 if a else 0b1 or b"},
		{"python", "# -*- coding: utf-8 -*-\na", "a"},
		{"javascript", "x = /[/*]/; a // */", "x = «[/*]» a"},
		{"javascript", "if (x) /[/*]/.test(a) // */", "if x «[/*]» test a"},
		{"javascript", "f(x) / a / b.in / c++ / d", "f x / a / b in / c ++ / d"},
		{"javascript", "{} /[/*]/; a // */", "ambiguous"},
		{"javascript", "let x\n/[/*]/; a // */", "ambiguous"},
		{"javascript", "`/* ${a + `${b}//`} */` + c", "«/*  */» a + «//» b + c"},
		{"javascript", "x <!-- /*\na // */", "ambiguous"},
		{"javascript", "while (x --> 0) a", "while x -- > 0 a"},
		{"rust", "/* /* */ \" */ a // \"", "a"},
		{"rust", `r#"" /*"# + a // */`, `«" /*» + a`},
		{"rust", `'x: loop { f('"', a, '\'', '"') }`, `loop f «"» a «\'» «"»`},
		{"rust", "1..n; 1.max(t.0.1)", "1 .. n 1 max t 0 1"},
	})
}

func TestLiteralsAndShapesArePriced(t *testing.T) {
	for _, c := range []struct {
		syntax, source string
		want           int
	}{
		{"c", `""`, 1}, {"c", `"abcd"`, 1}, {"c", `L"abcde"`, 2}, {"c", `"éé é"`, 2},
		{"cpp", "1'000'000'007LL", 3}, {"java", "1_000L", 1}, {"rust", "1_000u64", 1},
		{"python", "0x" + strings.Repeat("f", 398), 100},
		{"javascript", strings.Repeat("9", 400) + "n", 100},
		{"go", "package p; const a = 0." + strings.Repeat("1", 398), 102},
		{"python", "f()", 1}, {"python", "f()()()", 3}, {"python", "((a + b))", 3},
		{"python", "x = []", 3}, {"python", "[[], [[]], ()]", 5}, {"javascript", "[,,,a]", 4},
		{"cpp", "int t[][2] = {{}, {}}; for (;;) {}", 7},
		{"cpp", "tuple<" + strings.Repeat("int, ", maxTypeNames+9) + "int> t;", 11},
	} {
		if got := mustSize(t, c.syntax, c.source); got != c.want {
			t.Errorf("%s: %q has size %d, want %d", c.syntax, c.source, got, c.want)
		}
	}
}
