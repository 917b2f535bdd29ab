package rating

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// eachVariant checks that seeded rewrites of every corpus program keep its size.
func eachVariant(t *testing.T, rewrite func(r *rand.Rand, syntax, source string) string) {
	t.Helper()
	for algorithm, bySyntax := range corpus(t) {
		for syntax, source := range bySyntax {
			want := mustSize(t, syntax, source)
			for seed := range uint64(20) {
				variant := rewrite(rand.New(rand.NewPCG(seed, 0)), syntax, source)
				if got := mustSize(t, syntax, variant); got != want {
					t.Fatalf("%s in %s, seed %d: size %d, want %d\n%s", algorithm, syntax, seed, got, want, variant)
				}
			}
		}
	}
}

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

func TestRenamingKeepsSize(t *testing.T) {
	variable := regexp.MustCompile(`"[^"\n]*"|'.'|#include.*|b'|\b([a-gijnp-txy]|[rc][12]|seen|best|run|walk|shut|left|right|crossed)\b`)
	eachVariant(t, func(r *rand.Rand, _, source string) string {
		names := map[string]string{}
		return variable.ReplaceAllStringFunc(source, func(name string) string {
			if strings.ContainsAny(name, `"'#`) {
				return name
			}
			if names[name] == "" {
				names[name] = pick(r, "v", "V", "_v", "é") + strings.Repeat("long", r.IntN(20)) + "_" + name
			}
			return names[name]
		})
	})
}

func TestCommentsAndLayoutKeepSize(t *testing.T) {
	gap := regexp.MustCompile(`"[^"\n]*"|'.'|#include.*|[(,] ?|\n`)
	eachVariant(t, func(r *rand.Rand, syntax, source string) string {
		text := pick(r, "it's", `"`, "eval(exec)", "`", "{[(", "__file__", strings.Repeat("words ", 50))
		line, block := " // "+text+"\n", " /* "+text+" */ "
		if syntax == "python" {
			line, block = " # "+text+"\n", " "
		}
		if syntax == "pascal" {
			block = " (* " + text + " *) "
		}
		return gap.ReplaceAllStringFunc(source, func(s string) string {
			switch {
			case s == "\n":
				return pick(r, "\n", "\n\n", line)
			case s[0] == '(' && syntax != "python", s[0] == ',':
				return s[:1] + pick(r, "", "\t ", block)
			case s[0] == '(':
				return s + pick(r, "", "\n", line)
			}
			return s
		})
	})
}

// Pieces that change a lexer's state or start a rule's scan.
var fragments = append(strings.Fields(`< > ( ) [ ] { } " ' """ / /* */ // \ # $ @ , ; : :: . = * & | ? -> =>
	a a< a. a:: a* f" f"{ $"{ ${ R"( r#" \u 1 1' 0x eval eval= def(eval, lambda Puzzle Puzzle( Puzzle= main( use
	typedef using import from require("fs") class int[ int* const let fn impl as new for in open( #[ m!( a:[ <int`),
	"`", "`${", " ", "\n", "\n#define A ", "\\\n", "\n dir=1", "\ndef eval():0", "function eval(", "def f(",
	"(* ", "/* ", "{$", " # ", "uses ", "a:a<", "$a", "assign(a,",
	"use ", "a ", "import ", "typedef ", "extends ", "fn Puzzle<", "(lambda eval,", "[x for eval in ", "a<int>", "\xff", "é",
	"\n#if 0\n", "\n#if A\n", "\n#if __A\n", "\n#else\n", "\n#endif\n", "\n#define A(x)\n", "A(", "{$ifdef A}", "{$endif}",
	"if (0) ", "if 0:", "struct a{", "class a{", "namespace{", "int a,", "int a=1;", "int f(){}", "int a<", "operator<(",
	"\nfun a.", "\nval a=", "\nconst a=", "\n@a", "\nclass a:\n ", "\na=1", "\n'a'", "mod a{", "impl a for ", "#[test]",
	"var a,b:c;", "procedure a;", "begin ", "end;", "record ", "package p;", "func a(){};", "\\u0061")

func sumOf(numbers []int) (sum int) {
	for _, n := range numbers {
		sum += n
	}
	return sum
}

func checkAnyText(t *testing.T, source string) {
	t.Helper()
	for _, syntax := range append(Syntaxes(), Generic) {
		for _, start := range []Start{InMain, InPuzzle} {
			m := mustMeasure(t, syntax, source, start)
			size := m.Size()
			if size < 0 || size > m.FullSize() || m.FullSize() > 2*len(source) {
				t.Fatalf("%s: %q has size %d, and %d in full", syntax, source, size, m.FullSize())
			}
			if sum := sumOf(m.Lines()); sum != size {
				t.Fatalf("%s: the lines of %q add up to %d, want %d", syntax, source, sum, size)
			}
			again := mustMeasure(t, syntax, source, start)
			if again.Size() != size || m.all != nil && again.write(everything) != m.write(everything) {
				t.Fatalf("%s: %q has another size or copy the second time", syntax, source)
			}
		}
	}
}

func TestAnyTextHasOneSize(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		var source strings.Builder
		for range r.IntN(12) {
			source.WriteString(pick(r, fragments...))
		}
		checkAnyText(t, source.String())
	}
}

// An editor measures a program at every stage of its writing.
func TestAnyDamagedProgramHasOneSize(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for _, path := range templatePaths(t) {
		source := readFile(t, path)
		for range 6 {
			from := r.IntN(len(source))
			checkAnyText(t, source[:from]+pick(r, fragments...)+source[min(from+r.IntN(40), len(source)):])
		}
	}
}

func TestDeepNestingIsPricedByTheByte(t *testing.T) {
	for syntax, open := range map[string]string{"python": `f"{`, "javascript": "`${", "csharp": `$"{`} {
		source := strings.Repeat(open, 40_000)
		if got := mustSize(t, syntax, source); got != len(source) {
			t.Errorf("%s: got size %d, want %d", syntax, got, len(source))
		}
	}
}

func FuzzSize(f *testing.F) {
	for _, source := range corpus(f)["brackets"] {
		f.Add(source)
	}
	f.Add(strings.Join(fragments, ""))
	f.Fuzz(checkAnyText)
}

const benchmarkBytes = 128 << 10

func BenchmarkSize(b *testing.B) {
	sources := corpus(b)["maze"]
	for _, syntax := range slices.Sorted(maps.Keys(sources)) {
		b.Run(syntax, func(b *testing.B) {
			b.SetBytes(int64(len(sources[syntax])))
			for b.Loop() {
				mustMeasure(b, syntax, sources[syntax], InPuzzle)
			}
		})
	}
}

// BenchmarkHostile measures 128 KiB of one fragment, in all the syntaxes.
func BenchmarkHostile(b *testing.B) {
	for _, fragment := range fragments {
		source := "package p;var a=" + strings.Repeat(fragment, benchmarkBytes/len(fragment))
		b.Run(fragment, func(b *testing.B) {
			for b.Loop() {
				for _, syntax := range append(Syntaxes(), Generic) {
					if m := mustMeasure(b, syntax, source, InPuzzle); m.all != nil {
						m.write(everything)
					}
				}
			}
		})
	}
}
