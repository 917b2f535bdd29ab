package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"quarry/internal/judge"
	"quarry/internal/judge/hunt"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/problems"
)

// plainPuzzle is a solution to bop0002 with a main that makes one call, built and run with no sandbox.
type plainPuzzle struct {
	language, name, extension string
	main                      string
	compile, run              []string
	timesVerdict              bool // the whole way from source to verdict is measured too
}

func (b *bench) plainPuzzles() []plainPuzzle {
	binary := b.path("once")
	return []plainPuzzle{
		{
			language:     "go",
			name:         "Go",
			extension:    ".go",
			main:         "func main() { if Puzzle([]int{10, 5}) != 7 { panic(0) } }",
			compile:      []string{"go", "build", "-o", binary},
			run:          []string{binary},
			timesVerdict: true,
		},
		{
			language:     "cpp",
			name:         "C++",
			extension:    ".cpp",
			main:         "int main() { return Puzzle({10, 5}) != 7; }",
			compile:      []string{"g++", "-O2", "-o", binary},
			run:          []string{binary},
			timesVerdict: true,
		},
		{
			language:  "java",
			name:      "Java",
			extension: ".java",
			main: "class Once { public static void main(String[] a) { " +
				"System.exit(Program.Puzzle(new int[] {10, 5}) - 7); } }",
			compile: []string{"javac"},
			run:     []string{"java", "-cp", b.dir, "Once"},
		},
		{
			language:     "csharp",
			name:         "C#",
			extension:    ".cs",
			main:         "class Once { static int Main() { return Program.Puzzle(new[] {10, 5}) - 7; } }",
			compile:      []string{"mcs", "-out:" + binary + ".exe"},
			run:          []string{"mono", binary + ".exe"},
			timesVerdict: true,
		},
		{
			language:  "python",
			name:      "Python",
			extension: ".py",
			main:      "assert Puzzle([10, 5]) == 7",
			compile:   []string{"true"},
			run:       []string{"/usr/bin/python3", b.path("Program.py")},
		},
		{
			language:  "javascript",
			name:      "JavaScript",
			extension: ".js",
			main:      "process.exit(Puzzle([10, 5]) - 7)",
			compile:   []string{"true"},
			run:       []string{"node", b.path("Program.js")},
		},
	}
}

// hunts times the search for a counterexample to a right solution, in each language that has puzzles.
func (b *bench) hunts() error {
	files, _ := problems.Open("bop0002")
	p, err := b.build(files)
	if err != nil {
		return err
	}
	decoy, decoyPuzzle, err := b.decoy()
	if err != nil {
		return err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	for _, way := range b.plainPuzzles() {
		source, err := fs.ReadFile(files, "submissions/accepted/tight"+way.extension)
		if err != nil {
			return err
		}
		h := puzzleHunt{bench: b, slot: slot, problem: p, way: way, source: string(source)}
		if err := h.timeInputs(); err != nil {
			return err
		}
		if err := h.timeGuided("bop0002"); err != nil {
			return err
		}
		if !way.timesVerdict {
			continue
		}
		if err := h.timeVerdict(); err != nil {
			return err
		}
	}
	for _, way := range b.plainPuzzles() {
		source := strings.ReplaceAll(decoy.Programs[way.language], "203477", "1000003")
		h := puzzleHunt{bench: b, slot: slot, problem: decoyPuzzle, way: way, source: source}
		if err := h.timeGuided("a decoy"); err != nil {
			return err
		}
	}
	return nil
}

// decoy returns a fault that is behind a product. With a large prime in the product's place, it is a right
// program on which the search makes every attempt that it has.
func (b *bench) decoy() (fault, *problem.Problem, error) {
	set, err := readFaults("first")
	if err != nil {
		return fault{}, nil, err
	}
	f := set.Faults[slices.IndexFunc(set.Faults, func(f fault) bool { return f.Name == "two-equations" })]
	p, err := b.build(set.puzzle(f.Puzzle))
	return f, p, err
}

// puzzleHunt is one solution to the puzzle.
type puzzleHunt struct {
	*bench
	slot    *judge.Slot
	problem *problem.Problem
	way     plainPuzzle
	source  string
}

func (h puzzleHunt) compileWithHarness(toolchain *lang.Toolchain, source string) (*lang.Program, error) {
	compiled, err := h.slot.Compile(h.ctx, h.problem, toolchain, toolchain.Single(source))
	if err != nil {
		return nil, err
	}
	if compiled.Program == nil {
		return nil, errors.New(compiled.Log)
	}
	return compiled.Program, nil
}

// barePuzzleRuns is how many bare processes make a turn.
const barePuzzleRuns = 10

// bareRuns builds the solution with its main, and returns a contender that runs it barePuzzleRuns times.
func (h puzzleHunt) bareRuns() (contender, error) {
	if err := h.compilePlainly(h.way.compile, "Program"+h.way.extension, h.source+h.way.main); err != nil {
		return nil, err
	}
	program, err := exec.LookPath(h.way.run[0])
	if err != nil {
		return nil, err
	}
	argv := append([]string{program}, h.way.run[1:]...)
	silent := test{inputFile: os.DevNull}
	return func() error {
		for range barePuzzleRuns {
			if err := silent.runPlainly(argv...); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (h puzzleHunt) timeInputs() error {
	plainly, err := h.bareRuns()
	if err != nil {
		return err
	}
	toolchain, err := h.slot.Toolchain(h.ctx, h.way.language)
	if err != nil {
		return err
	}
	program, err := h.compileWithHarness(toolchain, h.source)
	if err != nil {
		return err
	}
	var inputs int // how many the last hunt tried
	ours := func() error {
		player := hunt.Player{Program: program, Toolchain: toolchain, Source: h.source, Unguided: true}
		outcome, err := h.slot.Hunts().Run(h.ctx, h.problem, player)
		if err != nil {
			return err
		}
		if outcome.Refuted {
			return errors.New("a right program was refuted")
		}
		inputs = outcome.Tried
		return nil
	}
	times, err := h.medians(schedule{rounds: 7, batch: 1}, ours, plainly)
	if err != nil {
		return err
	}
	perInput, perProcess := times[0]/time.Duration(inputs), times[1]/barePuzzleRuns
	printRates(30, "inputs of bop0002, "+h.way.name, "a bare process per input", perInput, perProcess)
	return nil
}

func (h puzzleHunt) timeVerdict() error {
	toolchain, err := h.slot.Toolchain(h.ctx, h.way.language)
	if err != nil {
		return err
	}
	ours := h.accept(judge.Options{Unguided: true})
	compileAlone := func() error {
		_, err := h.compileWithHarness(toolchain, unique(h.source))
		return err
	}
	turns := schedule{rounds: 7, batch: 1}
	return h.atMost(2, "source to verdict, bop0002, "+h.way.name, "compiling it alone", turns, ours, compileAlone)
}

// timeGuided compares an accepted try with one that does not look inside the program.
func (h puzzleHunt) timeGuided(name string) error {
	guided, unguided := h.accept(judge.Options{}), h.accept(judge.Options{Unguided: true})
	turns := schedule{rounds: 7, batch: 1}
	return h.atMost(2.5, "an accepted try, "+name+", "+h.way.name, "without looking inside", turns, guided, unguided)
}

// accept judges the solution. The cache of programs is off, so each turn compiles it.
func (h puzzleHunt) accept(options judge.Options) contender {
	return func() error {
		submission := judge.Submission{Language: h.way.language, Source: []byte(h.source)}
		report, err := h.slot.JudgeWith(h.ctx, h.problem, submission, options)
		if err != nil {
			return err
		}
		return wantAccepted(report.Verdict)
	}
}
