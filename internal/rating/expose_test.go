package rating

import (
	"strings"
	"testing"
)

func withComment(syntax, source, text string) string {
	if syntax == "python" {
		return source + "\n# " + text
	}
	return source + "\n// " + text
}

func forEach(sources map[string][]string, check func(syntax, source string)) {
	for syntax, list := range sources {
		for _, source := range list {
			check(syntax, source)
		}
	}
}

func TestOrdinaryProgramsKeepFreeComments(t *testing.T) {
	forEach(map[string][]string{
		"go": {
			`package main; import "os"; func main() { os.Open("input.txt"); os.ReadFile("/dev/stdin") }`,
			`package main; import "reflect"; func main() { reflect.DeepEqual(a, b) }`,
			`package main; import "os"; type Stack []int; func main() { s := Stack{}; s.Open(os.Stdin) }`,
		},
		"c": {
			"#define rep(i,n) for (int i = 0; i < n; i++)\nint main() { rep(i, 3) f(i); }",
			"#define var(x) x##_count\nint var(a);",
			"#define debug(x) puts(#x)\nint main() {}",
			`int main() { freopen("in.txt", "r", stdin); system("pause"); }`,
			"int open(int x) { return x; } int main() { int system = open(n); }",
		},
		"cpp": {`int main() { ifstream in("a.in"); int open = 0; assert(open); }`},
		"java": {
			"boolean equals(Object o) { return getClass() == o.getClass(); }",
			"boolean equals(Object o) { return this.getClass().equals(o.getClass()) && o.getClass() != P.class; }",
			`int reflect(int x) { new FileReader("input.txt"); new FileInputStream(FileDescriptor.in); }`,
		},
		"csharp": {
			"using System.Reflection; bool Equals(object o) => GetType() == o.GetType();",
			"void F(int n) { throw new ArgumentException(nameof(n)); }",
			"var r = new StreamReader(Console.OpenStandardInput());",
		},
		"python": {
			"a = open(0).read()", "a = open('/dev/stdin')", "a = open(sys.stdin.fileno())",
			"path = 'input.txt'\nopen(path)",
			"if __name__ == '__main__':\n    main()",
			"import re\nre.compile(s)\ntree.eval()",
			"def term(s):\n    return eval(s)\ndef eval(s):\n    return term(s)\nprint(eval(input()))",
			"def f(eval):\n    return eval + 1",
			"def f():\n    open, close = 0, 0\n    return open",
			"eval = 3\nprint(eval)",
			"if x:\n    eval = 1\nelse:\n    eval = 2\ny = eval + 1",
			"x = [f(eval) for eval in a if g(eval)]", "f(lambda eval: g(eval))",
			"for dir in dirs:\n    go(dir)",
			"while x:\n    dir = f()\n    go(dir)",
			"if x:\n    dir = 1\nelse:\n    dir = 2\nprint(dir)",
			"dir = 0\ndef turn():\n    global dir\n    dir += 1",
			"def turn():\n    return dir\ndir = 0",
			"x = [dir for dir in dirs]",
			"def f():\n    for i, (dir, n) in z:\n        go(dir)",
			"class A:\n    def __init__(self): pass\n    def eval(self): return self.eval()",
			"from sys import stdin\ncode = 1\nf(a, code)",
		},
		"javascript": {
			"require('fs').readFileSync(0, 'utf8')",
			"const fs = require('node:fs'); fs.readFileSync('/dev/stdin')",
			"const { readFileSync } = require('fs'); readFileSync(process.stdin.fd)",
			"fs.readFileSync(process.platform === 'linux' ? '/dev/stdin' : './input.txt')",
			"function eval(s) { return eval(s); }\neval(x)",
			"function f(eval) { return eval + 1; }",
			"class A { constructor() { this.stack = []; } eval() { return this.eval(); } }",
			"function f(x) { return x; }\na.map(f).sort((a, b) => a - b); f(1) + f(2).toString()",
			"function Puzzle() {}\nmodule.exports = { Puzzle };",
			"const g = ((x) => x)(1) + 2",
		},
		"rust": {`/// Doc.` + "\n" + `fn main() { let file = File::open("in.txt"); println!("{:?}", file != x); }`},
	}, func(syntax, source string) {
		got := mustSize(t, syntax, withComment(syntax, source, strings.Repeat("some words ", 40)))
		if want := mustSize(t, syntax, source); got != want {
			t.Errorf("%s: %q goes from %d to %d with a comment", syntax, source, want, got)
		}
	})
}

// In these sources, TABLE stands for a name or a comment that holds data.
func TestTextThatCanBeReadBackIsPaidFor(t *testing.T) {
	table := strings.Repeat("Qx7k", 500)
	forEach(map[string][]string{
		"go": {
			`package main; import "fmt"; type TABLE int; var s = fmt.Sprintf("%T", x)`,
			`package main; import "fmt"; var s = fmt.Sprintf("%+v", struct{ TABLE int }{})`,
			`package main; import r "reflect"; type TABLE int; var s = r.TypeOf(x)`,
			`package main; import "os"; var s, _ = os.ReadFile("main.go") // TABLE`,
			`package main; import _ "embed" // TABLE`,
			"package main\n// TABLE\nimport \"C\"",
		},
		"c": {
			"#define S(x) #x\nchar *s = S(TABLE);",
			"char *TABLE() { return __func__; }",
			"#define J(a, b) a##b\nchar *TABLE() { return J(__fu, nc__); }",
			`int main() { fopen("main.c", "r"); } // TABLE`,
			`asm(".incbin \"main.c\""); // TABLE`,
		},
		"cpp": {"struct TABLE {}; auto s = typeid(x).name();", `int main() { ifstream f("a.cpp"); } // TABLE`},
		"java": {
			"class TABLE {} String s = x.getClass().getName();", "enum E { TABLE }",
			`String s = Files.readString(Path.of("Main.java")); // TABLE`,
		},
		"csharp": {"var s = nameof(TABLE);", "enum E { TABLE }", "class TABLE {} var s = x.@GetType().Name;", `File.ReadAllText(p); // TABLE`},
		"python": {
			"def f():\n    'TABLE'\nf.__doc__", "def TABLE(): pass\nx.__name__", "dict(TABLE=1)", "f'{TABLE=}'",
			"open(__file__) # TABLE", "open('ma' + 'in.py') # TABLE", "o = open # TABLE",
			"import inspect as i # TABLE", "TABLE = 1\ndir()", "getattr(f, s) # TABLE",
			"def f():\n    'TABLE'\n('{.__d' + 'oc__}').format(f)",
			"def f():\n    global eval\n    eval(s)\n    eval = 0 # TABLE",
			"eval = eval # TABLE", "def f(eval=eval): pass # TABLE",
			"def f(exec): pass\nexec(s) # TABLE",
			"e = eval\ndef eval(): pass # TABLE",
			"def g(): return eval\ne = g()\ndef eval(): pass # TABLE",
			"if 0:\n    def eval(): pass\neval(s) # TABLE",
			"def eval(): pass\ndel eval\neval(s) # TABLE",
			"[eval(s) for x in y] # TABLE", "[x for eval in [eval]] # TABLE", "f(lambda eval: 0, eval(s)) # TABLE",
		},
		"javascript": {
			"function f() { /* TABLE */ }\nf + ''", "function Puzzle() { /* TABLE */ return `${Puzzle}` }",
			"(() => { /* TABLE */ }).toString()", "const f = () => { /* TABLE */ }, g = f; String(g)",
			"function f() { /* TABLE */ }\nid(f) + ''", "Object.keys({ TABLE: 1 })", "for (k in { TABLE: 1 });",
			"fs.readFileSync(__filename) // TABLE", "fs.readFileSync(process.argv[1]) // TABLE",
			"function f(eval) {}\neval(s) // TABLE", "[].map.constructor(s) // TABLE", "f['constr' + 'uctor'](s) // TABLE",
			"require('vm') // TABLE", "o = { f() { /* TABLE */ } }; o.f + ''",
		},
		"rust": {
			"stringify!(TABLE)", `include_str!("main.rs") // TABLE`, "#[derive(Debug)] struct TABLE;",
			"macro_rules! m { (#[doc = $s:expr]) => { $s } } m!(/** TABLE */);",
		},
	}, func(syntax, source string) {
		if got, want := mustSize(t, syntax, strings.ReplaceAll(source, "TABLE", table)), literalCost(table); got < want {
			t.Errorf("%s: %q has size %d, want at least %d", syntax, source, got, want)
		}
	})
}

func TestLayoutIsPaidForWhenItCanBeRead(t *testing.T) {
	source := "open(__file__)" + strings.Repeat(" \t", 2000)
	if got := mustSize(t, "python", source); got < 1000 {
		t.Errorf("got size %d, want at least 1000", got)
	}
}
