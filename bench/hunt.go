package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"quarry/internal/judge"
	"quarry/internal/judge/hunt"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/reference"
	"quarry/problems"
)

// plainPuzzle is a solution to bop0002 with a main that makes one call, built and run with no sandbox.
type plainPuzzle struct {
	language, name, extension string
	main                      string
	compile, run              []string
	compiled                  bool // the whole hunt has a target
}

func (b *bench) hunts() error {
	files, _ := problems.Open("bop0002")
	pkg, err := problem.Load(files)
	if err != nil {
		return err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	p, _, err := reference.Build(b.ctx, slot, pkg, reference.Quietly)
	binary := filepath.Join(b.dir, "once")
	for _, way := range []plainPuzzle{
		{"go", "Go", ".go", "func main() { if Puzzle([]int{10, 5}) != 7 { panic(0) } }", []string{"go", "build", "-o", binary}, []string{binary}, true},
		{"cpp", "C++", ".cpp", "int main() { return Puzzle({10, 5}) != 7; }", []string{"g++", "-O2", "-o", binary}, []string{binary}, true},
		{"java", "Java", ".java", "class Once { public static void main(String[] a) { System.exit(Program.Puzzle(new int[] {10, 5}) - 7); } }",
			[]string{"javac"}, []string{"java", "-cp", b.dir, "Once"}, false},
		{"csharp", "C#", ".cs", "class Once { static int Main() { return Program.Puzzle(new[] {10, 5}) - 7; } }",
			[]string{"mcs", "-out:" + binary + ".exe"}, []string{"mono", binary + ".exe"}, true},
		{"python", "Python", ".py", "assert Puzzle([10, 5]) == 7", []string{"true"}, []string{"/usr/bin/python3", filepath.Join(b.dir, "Program.py")}, false},
		{"javascript", "JavaScript", ".js", "process.exit(Puzzle([10, 5]) - 7)", []string{"true"}, []string{"node", filepath.Join(b.dir, "Program.js")}, false},
	} {
		var source []byte
		if err == nil {
			source, err = fs.ReadFile(files, "submissions/accepted/tight"+way.extension)
		}
		if err == nil {
			err = b.hunt(slot, p, way, string(source))
		}
	}
	return err
}

func (b *bench) hunt(slot *judge.Slot, p *problem.Problem, way plainPuzzle, source string) (err error) {
	file := "Program" + way.extension
	if err := errors.Join(os.WriteFile(filepath.Join(b.dir, file), []byte(source+way.main), 0o644), b.command(append(way.compile, file)...)); err != nil {
		return err
	}
	if way.run[0], err = exec.LookPath(way.run[0]); err != nil {
		return err
	}
	toolchain, err := slot.Toolchain(b.ctx, way.language)
	if err != nil {
		return err
	}
	compiled, err := slot.Compile(b.ctx, p, toolchain, toolchain.Single(source))
	if err != nil || compiled.Program == nil {
		return errors.Join(err, errors.New(compiled.Log))
	}
	var outcome hunt.Outcome
	times, err := b.medians(schedule{rounds: 7, batch: 1}, func() (err error) {
		if outcome, err = slot.Hunts().Run(b.ctx, p, hunt.Player{Program: compiled.Program, Literals: rating.Literals(way.language, source)}); outcome.Refuted {
			return errors.New("a right program was refuted")
		}
		return err
	}, func() (err error) {
		for i := 0; i < 10 && err == nil; i++ {
			err = test{inputFile: os.DevNull}.runPlainly(way.run...)
		}
		return err
	})
	if err != nil {
		return err
	}
	printRates(30, "inputs of bop0002, "+way.name, "a bare process per input", times[0]/time.Duration(outcome.Tried), times[1]/10)
	if !way.compiled {
		return nil
	}
	unique := func() string { return fmt.Sprintf("%s// %d\n", source, rand.Uint64()) }
	return b.atMost(2, "source to verdict, bop0002, "+way.name, "compiling it alone", schedule{rounds: 7, batch: 1}, func() error {
		report, err := slot.Judge(b.ctx, p, judge.Submission{Language: way.language, Source: []byte(unique())})
		return accepted(report.Verdict, err)
	}, func() error {
		_, err := slot.Compile(b.ctx, p, toolchain, toolchain.Single(unique()))
		return err
	})
}
