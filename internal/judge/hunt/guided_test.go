package hunt_test

import (
	"reflect"
	"strings"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

func (g game) unguided(language, source string) result.Verdict {
	submission := judge.Submission{Language: language, Source: []byte(source)}
	return testenv.Must(g.slot.JudgeWith(g.Context(), g.Problem, submission, judge.Options{Unguided: true}))(g.T).Verdict
}

const mixed = `returns: int, params: [{name: k, type: int, range: [0, 1000000000]}, {name: x, type: double, range: [0, 1000]},
	{name: s, type: string, length: [0, 8], alphabet: abcdefghijklmnopqrstuvwxyz}]`
const mixedSecret = "func Puzzle(k int, x float64, s string) int { return 0 }"

// Each program is wrong only past a switch, a comparison of longs, a window of doubles and an equality of
// strings, so every probe must work. They also hold what a rewriter could break.
var guarded = map[string]string{
	"go": `package main
		import "strings"
		const small = 1 < 2
		func Puzzle(k int, x float64, s string) int {
			var err error
			switch k % 1009 {
			case 5, 594:
				if n := int64(k); err == nil && small && n*n/7 == 2177368392884360 && x*x > 1234.5 && x*x < 1234.6 {
					if strings.ToUpper(s)+"!" == "HUNT!" || strings.HasPrefix(s+"?", "??") {
						return 1
					}
				}
			}
			return 0
		}`,
	"cpp": `#include <bits/stdc++.h>
		using namespace std;
		#define int long long
		constexpr bool isSmall(int n) { return n < 2; }
		static_assert(isSmall(1), "");
		int Puzzle(int k, double x, string s) {
			for (char &c : s) c -= 32;
			switch (k % 1009) {
			case 5: return 0;
			case 594: return k * k / 7 == 2177368392884360 && x * x > 1234.5 && x * x < 1234.6 && s + "!" == "HUNT!";
			}
			return 0;
		}`,
	"java": `import java.util.function.*;
		public class Program {
			public static int Puzzle(int k, double x, String s) {
				DoublePredicate inWindow = y -> y * y > 1234.5 && y * y < 1234.6;
				String loud = new StringBuilder(k < 0 ? "" : s.toUpperCase()).append('!').toString();
				switch (k % 1009) {
				case 5: return 0;
				case 594: return (long) k * k / 7 == 2177368392884360L && inWindow.test(x) && loud.equals("HUNT!") ? 1 : 0;
				}
				return 0;
			}
		}`,
	"csharp": `using System; using System.Collections.Generic; using System.Linq;
		public class Program {
			const StringComparison Exactly = StringComparison.Ordinal;
			static IEnumerable<double> Squares(double x) { try { yield return x * x; } finally { Console.Write(x); } }
			public static int Puzzle(int k, double x, string s) {
				if (s == null || new List<int> {-1}.Contains(k) || s.Equals("?", Exactly)) return 2;
				switch (k % 1009) {
				case 5: return 0;
				case 594:
					bool inWindow = (long) k * k / 7 == 2177368392884360L && Squares(x).All(y => y > 1234.5 && y < 1234.6);
					return inWindow && s.ToUpper() + "!" == "HUNT!" ? 1 : 0;
				}
				return 0;
			}
		}`,
	"python": `"""A docstring."""
from __future__ import annotations
class Loud:
    def __eq__(self, other): return 0
def Puzzle(k, x, s):
    if s is None or Loud() == k:
        return 2
    if k % 1009 in (5, 594) and not k * k // 7 - 2177368392884360 and 1234.5 < x * x < 1234.6:
        return int(s.upper() + "!" == "HUNT!")
    return 0`,
	"javascript": `"use strict"
		function Puzzle(k, x, s) {
			if (s?.includes("?") || (k) < 0) return 2
			switch (k % 1009) {
			case 594:
				return+(BigInt(k) ** 2n / 7n === 2177368392884360n && x * x > 1234.5 && x * x < 1234.6 && s.toUpperCase() + "!" === "HUNT!")
			}
			return 0
		}`,
}

func eachLanguageAndDialect(t *testing.T, test func(t *testing.T, language, syntax string)) {
	syntaxes := map[string]string{"cpp17": "cpp", "dotnet": "csharp", "pypy": "python"}
	for _, language := range languages {
		syntaxes[language] = language
	}
	for language, syntax := range syntaxes {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			test(t, language, syntax)
		})
	}
}

func TestAFaultBehindComputedConditionsIsFoundInEveryLanguage(t *testing.T) {
	engine := testenv.Engine(t, "")
	eachLanguageAndDialect(t, func(t *testing.T, language, syntax string) {
		g := newGame(t, testenv.Slot(t, engine), mixed, mixedSecret)
		got := g.first(g.play(result.WrongAnswer, language, guarded[syntax]))
		if !strings.HasPrefix(got, "Puzzle(123456789, 35.13") || !strings.HasSuffix(got, `"hunt")`) {
			t.Errorf("the first row is %s", got)
		}
	})
}

// No branch of these programs compares a number: the library does.
func TestAFaultBehindATableAndAMaximumIsFound(t *testing.T) {
	engine := testenv.Engine(t, "")
	for language, statements := range map[string]string{
		"go":         "table := map[int]int{328998823: 1}\nif _, ok := table[a*a/3+a]; ok { return 1 / (1 + max(b*b, 152399025) - min(b*b, 152399025)) }\nreturn 0",
		"cpp":        "map<int, int> table{{328998823, 1}}; return table.count(a*a/3+a) ? 1 / (1 + max(b*b, 152399025) - min(b*b, 152399025)) : 0",
		"java":       "return Map.of(328998823, true).getOrDefault(a*a/3+a, false) ? 1 / (1 + Math.max(b*b, 152399025) - Math.min(b*b, 152399025)) : 0",
		"csharp":     "int v; return new Dictionary<int, int> {{328998823, 1}}.TryGetValue(a*a/3+a, out v) ? v / (1 + Math.Max(b*b, 152399025) - Math.Min(b*b, 152399025)) : 0",
		"python":     "return 1 // (1 + max(b*b, 152399025) - min(b*b, 152399025)) if {328998823: 1}.get(a*a//3+a) else 0",
		"javascript": "return new Map([[328998823, 1]]).get(Math.floor(a*a/3)+a) ? Math.floor(1 / (1 + Math.max(b*b, 152399025) - Math.min(b*b, 152399025))) : 0",
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			g := newGame(t, testenv.Slot(t, engine), `returns: int, params: [{name: a, type: int, range: [0, 40000]},
				{name: b, type: int, range: [0, 40000]}]`, "func Puzzle(a, b int) int { return 0 }")
			if got := g.first(g.play(result.WrongAnswer, language, g.returning(language, statements))); got != "Puzzle(31415, 12345)" {
				t.Errorf("the first row is %s", got)
			}
		})
	}
}

func TestKindsOfComputedCondition(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: int, params: [{name: k, type: int, range: [0, 1000000000]},
		{name: a, type: "int[]", range: [-1000, 1000], length: [0, 8]}, {name: s, type: string, alphabet: abcdefghijklmnopqrstuvwxyz}]`,
		"func Puzzle(k int, a []int, s string) int { return 0 }")
	for _, condition := range []string{
		"k * k == 152399025",
		"sum([k * 7, k % 1, 13]) == 864197536",
		"(k * 48271 + 11) % 1000003 == 777777",
		"k * k % 1000003 == 686639",
		"k ^ (k >> 7) == 781236453",
		"(k % 1009 == 5) & (k % 1013 == 77) & (k % 97 == 3)",
		"len(a) > 2 and a[0] * a[1] == 391 * 613 and a[2] == a[0] - a[1]",
		"len(a) == 3 and min(a) > 100 and a[0] * a[0] + a[1] * a[1] == a[2] * a[2]",
		"sum(ord(c) * 31 ** i for i, c in enumerate(s[::-1])) == 3214227",
		"sum((ord(c) - 96) ** 2 * 53 ** i for i, c in enumerate(s)) == 60124801",
	} {
		source := "def Puzzle(k, a, s):\n    return int(" + condition + ")"
		if got := g.unguided("python", source); got != result.Accepted {
			t.Errorf("%s is %s even without looking inside", condition, got)
		}
		g.play(result.WrongAnswer, "python", source)
	}
}

func TestTheSearchKeepsToValidInputsAndRepeatsItself(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: int, params: [{name: a, type: int, range: [1, 100000]}, {name: b, type: int, range: [1, 100000]}]`,
		"func Puzzle(a, b int) int { return 0 }\nfunc Valid(a, b int) bool { return a < b }")
	g.play(result.Accepted, "python", "def Puzzle(a, b):\n    return int(a * a - b * b == 38179)")

	const wrong = "def Puzzle(a, b):\n    return int(a * b == 7919 * 48271 and a + b == 56190)"
	first, second := g.play(result.WrongAnswer, "python", wrong), g.play(result.WrongAnswer, "python", wrong)
	if g.first(first) != "Puzzle(7919, 48271)" || !reflect.DeepEqual(first.Cases, second.Cases) || first.InputsTried != second.InputsTried {
		t.Errorf("two hunts gave %+v and %+v", first.Cases, second.Cases)
	}

	// A call that never returns leaves no report.
	g.play(result.TimeLimit, "python", "def Puzzle(a, b):\n    while b * b - a == 987654321: pass\n    return 0")
}

func TestWhatTheTracedCopySaysNeverRefutesARightProgram(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: int, params: [{name: k, type: int}]`, "func Puzzle(k int) int { return 0 }")
	const head = "import builtins, os, random, struct\ndef Puzzle(k):\n    if hasattr(builtins, '_quarry_eq'):\n        "
	for _, whenTraced := range []string{
		"return 1",
		"os._exit(3)",
		"os.write(3, b'T\\xff\\xff\\xff\\xff')",
		"os.write(3, b'garbage' * 99999)",
		"import quarry_probe; quarry_probe.events[:] = [struct.pack('<IIQQ', random.getrandbits(3), random.getrandbits(1), " +
			"random.getrandbits(random.choice([1, 64])), 0) for _ in range(20)]",
	} {
		g.play(result.Accepted, "python", head+whenTraced+"\n    return 0")
	}

	// With a probe in it, this constant shift has another type, and the copy does not compile.
	g.play(result.Accepted, "go", "package main\nfunc Puzzle(k int) int { if 1<<uint(k&1) == int8(3) { return 1 }; return 0 }")
}

func TestTheFailingLineIsFoundInEveryLanguage(t *testing.T) {
	engine := testenv.Engine(t, "")
	const cLike = "int n = k / 2;\nif (k % 7 == 3) {\nn += 1; // here\n}\nreturn n"
	statements := map[string]string{
		"go": "n := k / 2\nif k%7 == 3 {\nn++ // here\n}\nreturn n", "cpp": cLike, "java": cLike, "csharp": cLike,
		"python":     "n = k // 2\n    if k % 7 == 3:\n        n += 1 # here\n    return n",
		"javascript": "const n = k >> 1\nif (k % 7 != 3) return n\nelse\nreturn n + 1 // here\n",
	}
	eachLanguageAndDialect(t, func(t *testing.T, language, syntax string) {
		g := newGame(t, testenv.Slot(t, engine), `returns: int, params: [{name: k, type: int, range: [0, 5000]}]`,
			"func Puzzle(k int) int { return k / 2 }")
		source := g.returning(language, statements[syntax])
		before, _, _ := strings.Cut(source, "here")
		want := 1 + strings.Count(before, "\n")
		if got := g.failingLine(language, source); got != want {
			t.Errorf("got line %d, want %d of\n%s", got, want, source)
		}
	})
}

func (g game) failingLine(language, source string) int {
	submission := judge.Submission{Language: language, Source: []byte(source)}
	return testenv.Must(g.slot.FailingLine(g.Context(), g.Problem, submission))(g.T)
}

func TestALineIsNamedOnlyIfPassingInputsAvoidIt(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: int, params: [{name: k, type: int, range: [0, 100000000]}]`, "func Puzzle(k int) int { return k % 2 }")
	for body, want := range map[string]int{
		"return k % 2": 0,
		"return (":     0,
		"return 7":     0,
		"return 0":     0,
		"if k > 99:\n        return 0\n    return k % 2":              0,
		"if k * k == 152399025:\n        return 7\n    return k % 2":  3,
		"if k % 5 == 0:\n        return 1 // 0\n    return k % 2":     3,
		"if k % 2 == 0:\n        return 0\n    k += 1\n    return -k": 4,
	} {
		if got := g.failingLine("python", "def Puzzle(k):\n    "+body); got != want {
			t.Errorf("got line %d, want %d, for %q", got, want, body)
		}
	}
}
