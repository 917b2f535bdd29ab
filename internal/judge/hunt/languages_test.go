package hunt_test

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

var languages = []string{"go", "cpp", "java", "csharp", "python", "javascript"}

// dialects maps each to its syntax.
var dialects = map[string]string{"cpp14": "cpp", "cpp17": "cpp", "dotnet": "csharp", "pypy": "python"}

var returnStatement = regexp.MustCompile(`return [^;\n]*`)

// returning is the starter, with some statements in place of its own.
func (g game) returning(language, statements string) string {
	starter := harness.Starter(cmp.Or(dialects[language], language), g.Puzzle)
	return returnStatement.ReplaceAllLiteralString(starter, statements)
}

// Each puzzle takes every type and returns one, so between them all cross in both directions.
func TestEveryTypeCrossesInEveryLanguage(t *testing.T) {
	engine := testenv.Engine(t, "")
	var params []puzzle.Param
	var settings []string
	for _, suffix := range []puzzle.Type{"", "[]", "[][]"} {
		for _, scalar := range []puzzle.Type{"bool", "int", "long", "double", "char", "string"} {
			p := puzzle.Param{Name: fmt.Sprint("p", len(params)), Type: scalar + suffix}
			bounds := []string{"", ", length: [0, 3]", ", length: [0, 2], inner_length: [0, 2]"}[min(2, p.Type.Depth())]
			params, settings = append(params, p), append(settings, fmt.Sprintf("{name: %s, type: %q%s}", p.Name, p.Type, bounds))
		}
	}
	for _, i := range []int{0, 4, 7, 11, 12, 14, 15, 16, 17} {
		t.Run(string(params[i].Type), func(t *testing.T) {
			t.Parallel()
			taken := []int{i, (i + 1) % len(params), (i + 2) % len(params)}
			spec, listed := &puzzle.Spec{Returns: params[i].Type}, []string(nil)
			for _, k := range taken {
				spec.Params, listed = append(spec.Params, params[k]), append(listed, settings[k])
			}
			g := newGame(t, testenv.Slot(t, engine), fmt.Sprintf("tolerance: 0, returns: %q, params: [%s]", spec.Returns, strings.Join(listed, ",")),
				harness.Signature("go", spec)+" { return "+params[i].Name+" }")
			for _, language := range languages {
				g.play(result.Accepted, language, g.returning(language, "return "+params[i].Name))
			}
		})
	}
}

const sum = `returns: int, params: [{name: a, type: "int[]", range: [-99, 99]}]`
const sumSecret = "func Puzzle(a []int) (s int) { for _, x := range a { s += x }; return }"

func TestStartersPlayAndWrongSignaturesAreShownTheRightOne(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), sum, sumSecret)
	for _, language := range languages {
		otherResult := "long Puzzle"
		if language == "cpp" { // where a wider one is allowed
			otherResult = "short Puzzle"
		}
		starter := harness.Starter(language, g.Puzzle)
		g.play(result.WrongAnswer, language, starter)
		for _, wrong := range []string{
			strings.Replace(starter, "Puzzle", "puzzle", 1),
			strings.NewReplacer("a []int", "a []int64", "int Puzzle", otherResult, "(a: list[int]", "(a, b", "(a /*", "(a, b /*").Replace(starter),
		} {
			if r := g.play(result.CompileError, language, wrong); !strings.Contains(r.CompileLog, harness.Signature(language, g.Puzzle)) {
				t.Errorf("for\n%s\ngot the log %s", wrong, r.CompileLog)
			}
		}
		before, _, _ := strings.Cut(starter, "return")
		line := strings.Count(before, "\n") + 1
		r := g.play(result.CompileError, language, g.returning(language, "return 1 +* )"))
		if !regexp.MustCompile(fmt.Sprintf(`(?i)main\.\w+(:|\(|", line )%d\b`, line)).MatchString(r.CompileLog) || strings.Contains(r.CompileLog, harness.Name) {
			t.Errorf("%s: want an error on line %d, got %s", language, line, r.CompileLog)
		}
	}
	long := newGame(t, g.slot, `returns: long, params: [{name: n, type: long}]`, "func Puzzle(n int64) int64 { return n }")
	long.play(result.CompileError, "cpp", "long long Puzzle(int n) { return n; }")
	long.play(result.Accepted, "cpp", "auto Puzzle(const long long &n) { return n; }")
}

func TestPuzzlesArePlayedInEveryDialect(t *testing.T) {
	t.Parallel()
	slot := newSlot(t)
	crossing := newGame(t, slot, `returns: "string[]", params: [{name: a, type: "string[]"}, `+
		`{name: b, type: "bool[]"}, {name: c, type: char}, {name: d, type: "double[][]"}, {name: e, type: long}]`,
		"func Puzzle(a []string, b []bool, c rune, d [][]float64, e int64) []string { return a }")
	g := newGame(t, slot, oneInt, "func Puzzle(n int) int { return 0 }")
	throws := map[string]string{
		"cpp":    "return n >= 777 ? vector<int>().at(0) : 0",
		"csharp": "return (new int[777])[n]",
		"python": "return ([0] * 777)[n]",
	}
	for language, syntax := range dialects {
		r := crossing.play(result.Accepted, language, crossing.returning(language, "return a"))
		if r.CompileLog != "" || r.Par == 0 {
			t.Errorf("%s: got par %d and the log %q", language, r.Par, r.CompileLog)
		}
		r = g.play(result.RuntimeError, language, g.returning(language, throws[syntax]))
		if g.first(r) != "Puzzle(777)" {
			t.Errorf("%s: got %s", language, g.first(r))
		}
		misnamed := strings.Replace(harness.Starter(syntax, g.Puzzle), "Puzzle", "puzzle", 1)
		if r := g.play(result.CompileError, language, misnamed); r.CompileLog != harness.Demand(syntax, g.Puzzle) {
			t.Errorf("%s: got the log %s", language, r.CompileLog)
		}
	}
	g.play(result.Accepted, "cpp17", "int Puzzle(long n) noexcept { return 0; }")
	g.play(result.Accepted, "dotnet",
		"class Program { static int Puzzle(int n) => n switch { _ => 0 }; static void Main() {} }")
}

func TestMonoReadsAPuzzleAsItIsWritten(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), oneInt, "func Puzzle(n int) int { return n % 100 }")
	const body = "int[] a = {n, 1_00}; (a[0], a[1]) = (a[1], a[0]); return a[1] % a[0]"
	g.play(result.Accepted, "csharp", g.returning("csharp", body))
}

func TestCppIntegersMayBeWiderButNotNarrower(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: "int[]", params: [{name: n, type: long}, {name: g, type: "int[][]", length: [1, 2], inner_length: [0, 2]}]`,
		"func Puzzle(n int64, g [][]int) []int { return append(g[0], int(n>>32)) }")
	const head, body = "#include <bits/stdc++.h>\nusing namespace std;\n", " { g[0].push_back(n >> 32); return g[0]; }\n"
	g.play(result.Accepted, "cpp", head+"vector<int64_t> Puzzle(int64_t n, vector<vector<long>> &g) noexcept"+body)
	g.play(result.Accepted, "cpp", head+"#define int long long\nvector<int> Puzzle(int n, vector<vector<int>> g)"+body+"signed main() {}")
	g.play(result.Accepted, "cpp", head+"int Puzzle(); auto Puzzle(long long n, vector<vector<int>> g)"+body)
	g.play(result.WrongAnswer, "cpp", head+"vector<long> Puzzle(long n, vector<vector<long>> g) { n >>= 32; g[0].push_back(n + (1L << 32)); return g[0]; }")
	g.play(result.CompileError, "cpp", head+"vector<short> Puzzle(long n, vector<vector<short>> g)"+body)
	g.play(result.CompileError, "cpp", head+"vector<int> Puzzle(unsigned long n, vector<vector<int>> g)"+body)
}

func TestATopLevelThatStopsEarlyIsPassedOverOrNamed(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), sum, sumSecret)
	for _, c := range [][2]string{
		{"python", "x = int(input())\ndef Puzzle(v): return sum(v)\nprint(Puzzle([x]))"},
		{"python", "import functools\nfor _ in range(3):\n  x = input()\ntry:\n  y = x\nexcept KeyError:\n  pass\nK = 0\nprint(y)\n" +
			"@functools.cache\ndef same(n=1): return n\ndef Puzzle(v): return same(sum(v)) + K + bool(same.cache_info().maxsize)"},
		{"javascript", "const fs = require('fs');\nfunction Puzzle(v) { return v.reduce((a, b) => a + b, 0) }\n" +
			"console.log(await 1)"},
		{"javascript", "import readline from 'readline/promises';\nexport function Puzzle(v) { return v.reduce((a, b) => a + b, 0) }\n" +
			"const rl = readline.createInterface({input: process.stdin});\nconsole.log(await rl.question(''))"},
	} {
		g.play(result.Accepted, c[0], c[1])
		if c[0] == "python" {
			g.play(result.Accepted, "pypy", c[1])
		}
	}
	for _, c := range [][3]string{
		{"python", "x = input()\ndef Puzzle(v): return x", "(line 2), after top-level code stopped: EOFError"},
		{"javascript", "function Puzzle(v) { return K }\nJSON.parse('');\nconst K = 0", "(line 1), after top-level code stopped: SyntaxError"},
	} {
		if got := g.play(result.RuntimeError, c[0], c[1]).Cases[0].Error; !strings.Contains(got, c[2]) {
			t.Errorf("got %q, want %q in it", got, c[2])
		}
	}
}

func TestPrintingChangingArgumentsAndALeftoverMainDisturbNothing(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), sum, sumSecret)
	for _, c := range [][2]string{
		{"go", `package main
			import ("fmt"; "os")
			var math, syscall, min = 1, 2, 3
			func init() { fmt.Println("R") }
			func Puzzle(xs []int) (s int) { fmt.Printf("%9999d", 1); fmt.Scan(new(int)); for i, x := range xs { s += x; xs[i] = 0 }; return }
			func main() { os.Exit(3) }`},
		{"cpp", `#include <vector>
			#include <iostream>
			#define used 1
			#define Word +
			int read, write, y1, pipe = (std::cout << "R", 0);
			int Puzzle(std::vector<int> &v) { int s = 0; std::cin >> read; std::cerr << "V"; for (int &x : v) s += x, x = 0; return s; }
			signed main() { return 3; } // no final newline \`},
		{"java", `package com.example; import java.util.*;
			class File {}
			public class Program {
				static { System.out.println("R"); }
				public static int Puzzle(int[] v) { System.out.println(v); int s = Arrays.stream(v).sum(); Arrays.fill(v, 0); return s; }
				public static void main(String[] args) { System.exit(3); } }`},
		{"csharp", `using System; using System.Linq;
			class Stream {}
			namespace Mine { public class Program {
				public static int Puzzle(int[] v) { Console.WriteLine(Console.ReadLine()); int s = v.Sum(); Array.Clear(v, 0, v.Length); return s; }
				static void Main() { Environment.Exit(3); } } }`},
		{"python", "import functools\ndef Puzzle(v, memo={}):\n print(v); s = sum(v); v.clear(); return s\nprint(Puzzle(eval(input())))"},
		{"python", "Puzzle = lambda v: float(sum(v))\nif __name__ == '__main__':\n while True: pass"},
		{"javascript", "#!/usr/bin/env node\nconst Puzzle = v => (console.log('V'), v.splice(0).reduce((a, b) => a + b, 0));\n" +
			"require('readline').createInterface({input: process.stdin}).on('close', () => { for (;;); }); process.exit(3)"},
		{"javascript", "import fs from 'fs';\nexport function Puzzle(v) { return v.reduce((a, b) => a + b, 0) }\nJSON.parse(fs.readFileSync(0))"},
		{"javascript", "'use strict';\nexports.Puzzle = function (v) { return this ? NaN : v.reduce((a, b) => a + b, 0) }"},
	} {
		g.play(result.Accepted, c[0], c[1])
	}
}

func TestCrashesHangsAndExitsAreShownWithTheirInput(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), oneInt, "func Puzzle(n int) int { return 0 }")
	for _, c := range []struct {
		language, source string
		want             result.Verdict
		message          string
	}{
		{"go", "if n >= 777 { panic(`oops`) }; return 0", result.RuntimeError, "panic: oops (line 4)"},
		{"cpp", "if (n >= 777) *(volatile int *) 0 = 1; return 0", result.RuntimeError, "signal 11"},
		{"cpp", "if (n >= 777) exit(0); return 0", result.RuntimeError, "exited with status 0"},
		{"cpp", "return n >= 777 ? vector<int>().at(0) : 0", result.RuntimeError, "range_check"},
		{"java", "return 0 / (n >= 777 ? 0 : 1)", result.RuntimeError, "ArithmeticException: / by zero (line 5)"},
		{"csharp", "return (new int[777])[n]", result.RuntimeError, "IndexOutOfRangeException"},
		{"python", "return ([0] * 777)[n]", result.RuntimeError, "IndexError: list index out of range (line 2)"},
		{"python", "return 0 if n < 777 else __import__('os').write(3, b'junk junk')", result.OutputLimit, "larger than"},
		{"javascript", "return n < 777 ? 0 : null.x", result.RuntimeError, "(line 2)"},
		{"javascript", "return n < 777 ? 0 : process.exit(0)", result.RuntimeError, "process.exit(0)"},
		{"go", "for n == 777 {}; return 0", result.TimeLimit, "time limit of 500ms"},
		{"python", "return 0 if n != 777 else __import__('time').sleep(99)", result.TimeLimit, "time limit"},
		{"python", "return 0 if n != 777 else len(b'x' * 2**30)", result.MemoryLimit, "memory"},
	} {
		r := g.play(c.want, c.language, g.returning(c.language, c.source))
		if first := r.Cases[0]; g.first(r) != "Puzzle(777)" || !strings.Contains(first.Error, c.message) || first.Actual != nil || first.NeedsEarlierCalls {
			t.Errorf("%s: got %s with %+v", c.source, g.first(r), first)
		}
	}
	if r := g.play(result.RuntimeError, "python", "import nothing\ndef Puzzle(n): return 0"); !strings.Contains(r.Cases[0].Printed, "No module named 'nothing' (line 1)") {
		t.Errorf("got %+v", r.Cases[0])
	}
	if r := g.play(result.WrongAnswer, "python", "def Puzzle(n): return {n}"); !r.Cases[0].WrongType || string(r.Cases[0].Actual) != `"{0}"` {
		t.Errorf("got %+v", r.Cases[0])
	}
}

func TestBatchingCostsThePlayerNothing(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), oneInt, "func Puzzle(n int) int { return 0 }")
	const spin = "import time\ndef spin(s):\n t = time.process_time()\n while time.process_time() < t + s: pass\n return 0\n"
	g.play(result.Accepted, "python", spin+"spin(0.6)\ndef Puzzle(n): return spin(0.3) if n < 3 else 0")
	g.play(result.Accepted, "cpp", g.returning("cpp", "static char *volatile kept; memset(kept = new char[40000], 1, 40000); return 0"))
	g.play(result.Accepted, "java", "public class Program { static java.util.List<int[]> kept = new java.util.ArrayList<>();"+
		"public static int Puzzle(int n) { kept.add(new int[6000]); return 0; } }")
	if r := g.play(result.TimeLimit, "python", spin+"def Puzzle(n): return spin(0.01)"); r.Cases[0].ErrorKind != puzzle.OutOfBudget {
		t.Errorf("got %+v", r.Cases[0])
	}
	if r := g.play(result.WrongAnswer, "python", "seen = []\ndef Puzzle(n):\n seen.append(n)\n return len(seen) // 3"); !r.Cases[0].NeedsEarlierCalls {
		t.Errorf("got %+v", r.Cases[0])
	}
}
