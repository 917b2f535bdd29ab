package rating

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func copyOf(t fataler, syntax, source string, start Start) string {
	t.Helper()
	return mustMeasure(t, syntax, source, start).write(concessions{unused: true, prose: true, names: true})
}

// templatePaths lists a program in each syntax, whose every needless part has the word "unused" in it.
// Package judge shows that their copies still work.
func templatePaths(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/templates/*")
	if err != nil || len(paths) != len(languages) {
		t.Fatalf("got %d templates and error %v, want %d", len(paths), err, len(languages))
	}
	return paths
}

func TestACopyLacksAllThatIsUnusedAndHasTheSizeThatCounts(t *testing.T) {
	for _, path := range templatePaths(t) {
		syntax, _, _ := strings.Cut(filepath.Base(path), ".")
		source := readFile(t, path)
		written := copyOf(t, syntax, source, InMain)
		if strings.Contains(strings.ToLower(written), "unused") || strings.Contains(written, "DEBUG") {
			t.Errorf("%s: the copy is\n%s", syntax, written)
		}
		if got, want := mustMeasure(t, syntax, source, InMain).Size(), mustSize(t, syntax, written); got != want {
			t.Errorf("%s: got size %d, want the %d of\n%s", syntax, got, want, written)
		}
	}
}

func TestWhatACopyKeeps(t *testing.T) {
	for _, c := range []struct {
		syntax       string
		start        Start
		source, want string
	}{
		// A puzzle starts in Puzzle, so what tries it out is unused. In a classic problem it is the program.
		{"cpp", InPuzzle, "int f(){} int Puzzle(){} int main(){f();}", "int Puzzle(){}"},
		{"cpp", InMain, "int f(){} int Puzzle(){} int main(){f();}", "int f(){} int main(){f();}"},
		{"java", InPuzzle, "class Program{int Puzzle(){} static void main(){Puzzle();}}", "class Program{int Puzzle(){} }"},
		{"csharp", InPuzzle, "class Program{int Puzzle()=>1;static void Main(){}}", "class Program{int Puzzle()=>1; }"},
		{"go", InPuzzle, `package p;import "fmt";func Puzzle(){};func main(){fmt.Print()}`, `package p;import _ "fmt";func Puzzle(){};`},
		{"python", InPuzzle, "Puzzle = abs\nassert Puzzle(1)\nprint(Puzzle(2))\nif __name__ == '__main__':\n  f()", "Puzzle = abs"},
		{"python", InMain, "if __name__ == '__main__':\n  f()", "if __name__ == '__main__':\n  f()"},
		{"javascript", InPuzzle, "const Puzzle = x => x\nconsole.log(1)\nif (require.main === module) { f() }", "const Puzzle = x => x"},
		// The setter's code may use anything.
		{"python", InDriver, "def f(): 1 # one", "def f(): 1"},
		{"python", InWrapping, "    # one\n    return 1", "return 1"},
		{"cpp", InMain, "int f(){}", "int f(){}"},
		// What has an effect stays, used or not.
		{"python", InMain, "n = int(input())\na = b = 0\nc = 1; f()", "n = int(input())\na = b = 0\nc = 1; f()"},
		{"python", InMain, "@register\ndef f(): 1", "@register\ndef f(): 1"},
		{"python", InMain, "def f(): 1\nglobals()['f']()", "def f(): 1\nglobals()['f']()"},
		{"javascript", InMain, "const [a] = b, n = next(), m = 1", "const [a] = b, n = next()"},
		{"cpp", InMain, "template<> struct hash<P>{}; int main(){}", "template<> struct hash<P>{}; int main(){}"},
		// So does a branch that may be active.
		{"c", InMain, "#ifdef __x86_64__\na\n#else\nb\n#endif", "#ifdef __x86_64__\na\n#else\nb\n#endif"},
		{"c", InMain, "#if N > 1\n#define A\n#endif\n#ifdef A\na\n#endif", "#if N > 1\n#define A\n#endif\n#ifdef A\na\n#endif"},
		{"c", InMain, "#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 1\nc\n#else\nd\n#endif", "c"},
		{"java", InMain, "boolean on = false; on = f(); if (on) g();", "boolean on = false; on = f(); if (on) g();"},
		{"java", InMain, "if (false) f(); else g();", "if (false) f(); else g();"},
		{"javascript", InMain, "while (f())\n if (false) g()\nh()", "while (f())\nif (false) g()\nh()"},
		{"python", InMain, "if False: f()\nelse: g()", "if False: f()\nelse: g()"},
		// Layout goes, but for what has a meaning.
		{"c", InMain, "#line 7 \"table\"\n\n\n\ta   /**/  b", "a b"},
		{"python", InMain, "if a:\n\n\t'doc'\n\tb(1,\n        2)", "if a:\n\tpass\n\tb(1,\n2)"},
		{Generic, InMain, "#!/bin/sh\n# one\n  a   b # two", "#!/bin/sh\n     \n  a   b"},
	} {
		if got := strings.TrimSpace(copyOf(t, c.syntax, c.source, c.start)); strings.ReplaceAll(got, "  _", " _") != c.want {
			t.Errorf("%s: %q\n got %q\nwant %q", c.syntax, c.source, got, c.want)
		}
	}
}

// Whatever holds a table for nothing must be missing from the copy, and be paid for if it is needed.
func TestNoTableIsFreeInACopy(t *testing.T) {
	table := strings.Repeat("Qx7k", 500)
	var pieces []string
	for i := range 60 {
		pieces = append(pieces, table[:30]+string(rune('A'+i/26))+string(rune('a'+i%26)))
	}
	for _, c := range [][2]string{
		{"go", `package main; type TABLE int; func main() { f(TABLE(0)) }`},
		{"go", "package main\n// TABLE\nimport \"C\""},
		{"c", "#define S(x) #x\nint main() { S(TABLE); }"},
		{"c", "#line 1 \"TABLE\"\nint main() { __FILE__; }"},
		{"cpp", "struct TABLE {}; int main() { typeid(TABLE); }"},
		{"java", "enum E { TABLE }"},
		{"java", "enum E { " + strings.Join(pieces, ", ") + " }"},
		{"csharp", "#line 1 \"TABLE\"\nvar s = nameof(TABLE);"},
		{"python", "def f():\n    'TABLE'\nf()"},
		{"python", "f'{TABLE=}'"},
		{"python", "dict(" + strings.Join(pieces, "=0, ") + "=0)"},
		{"javascript", "f(`${1 /* TABLE */}`)"},
		{"javascript", "f({ " + strings.Join(pieces, ": 0, ") + ": 0 })"},
		{"javascript", "f(" + strings.Repeat(" \t", 1000) + ")"},
		{"rust", "m!(/** TABLE */);"},
		{"pascal", "type e = (TABLE); begin write(e(0)) end."},
		{"kotlin", "class TABLE\nfun main() = print(TABLE::class)"},
		{Generic, "# TABLE\nf(__FILE__)"},
	} {
		m := mustMeasure(t, c[0], strings.ReplaceAll(c[1], "TABLE", table), InMain)
		written := m.write(concessions{unused: true, prose: true, names: true})
		if strings.Contains(written, table[:12]) || strings.Contains(written, " \t") {
			t.Errorf("%s: the copy of %.60q is %.200q", c[0], c[1], written)
		}
		if m.FullSize() < 300 {
			t.Errorf("%s: %.60q has size %d in full, want 300 or more", c[0], c[1], m.FullSize())
		}
	}
	if size := mustSize(t, "rust", "stringify!("+strings.Repeat(";,", 1000)+")"); size < 300 {
		t.Errorf("a table in punctuation has size %d, want 300 or more", size)
	}
}

func TestEachLineShowsItsCost(t *testing.T) {
	for _, c := range []struct {
		syntax, source string
		want           []int
	}{
		{"python", "def f(): 1\r\n# two\r\ndef Puzzle(a):\r\n    return '12345'\r\n", []int{0, 0, 0, 3, 0}},
		{"c", "\ufeff#define A 1 + \\\n  2\nint Puzzle() {\n  return A; }", []int{3, 1, 0, 2}},
		{"java", "int Puzzle() { // \\u0061\\u0061\\u0061\\u0061\n  return\n1; }", []int{0, 1, 1}},
		{"javascript", "x <!--\ny", []int{7, 1}},
		{"go", "", []int{0}},
	} {
		if got := mustMeasure(t, c.syntax, c.source, InPuzzle).Lines(); !slices.Equal(got, c.want) {
			t.Errorf("%s: %q: got %v, want %v", c.syntax, c.source, got, c.want)
		}
	}
}
