package main

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"

	"quarry/internal/judge"
	"quarry/internal/problem"
)

// plainWay is how someone without a judge builds and runs a program that sorts numbers.
type plainWay struct {
	language, name, file string
	compile, run         []string
	compileTarget        float64 // 0 where compiling alone is not measured
	verdictTarget        float64
}

func (b *bench) plainWays(java string) []plainWay {
	binary := b.path("main")
	return []plainWay{
		{
			language:      "cpp",
			name:          "C++",
			file:          "main.cpp",
			compile:       []string{"g++", "-O2", "-o", binary},
			run:           []string{binary},
			verdictTarget: 0.35,
		},
		{
			language:      "go",
			name:          "Go",
			file:          "main.go",
			compile:       []string{"go", "build", "-o", binary},
			run:           []string{binary},
			compileTarget: 0.6,
			verdictTarget: 0.85,
		},
		{
			language:      "java",
			name:          "Java",
			file:          "Main.java",
			compile:       []string{"javac"},
			run:           []string{java, "-cp", b.dir, "Main"},
			compileTarget: 0.75,
			verdictTarget: 0.65,
		},
	}
}

// compilers times compiling, and the whole way from a source to its verdict.
func (b *bench) compilers() error {
	java, err := exec.LookPath("java")
	if err != nil {
		return err
	}
	tests, err := b.sortingTests()
	if err != nil {
		return err
	}
	for _, way := range b.plainWays(java) {
		if err := b.compiler(way, tests); err != nil {
			return err
		}
	}
	return b.longJavaRuns()
}

func (b *bench) sortingTests() (tests []test, err error) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 50 {
		values := random.Perm(20 + i)
		input := fmt.Sprintln(len(values)) + onePerLine(values)
		slices.Sort(values)
		t, err := b.newTest(fmt.Sprint(i), input, onePerLine(values))
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	return tests, nil
}

func problemOf(tests []test) *problem.Problem {
	p := &problem.Problem{Facts: problem.Facts{Limits: limits}}
	for _, t := range tests {
		p.Tests = append(p.Tests, t.Test)
	}
	return p
}

func onePerLine(values []int) string {
	var lines strings.Builder
	for _, value := range values {
		fmt.Fprintln(&lines, value)
	}
	return lines.String()
}

func (b *bench) compiler(way plainWay, tests []test) error {
	source, err := programs.ReadFile("programs/" + way.file)
	if err != nil {
		return err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	if way.compileTarget > 0 {
		if err := b.timeCompiling(slot, way, string(source)); err != nil {
			return err
		}
	}
	return b.timeVerdict(slot, way, string(source), tests)
}

func (b *bench) timeCompiling(slot *judge.Slot, way plainWay, source string) error {
	ours := func() error {
		_, err := b.compile(slot, way.language, unique(source))
		return err
	}
	plainly := func() error { return b.compilePlainly(way.compile, way.file, unique(source)) }
	turns := schedule{rounds: 11, batch: 1}
	return b.atMost(way.compileTarget, "compiling "+way.name, way.compile[0], turns, ours, plainly)
}

func (b *bench) timeVerdict(slot *judge.Slot, way plainWay, source string, tests []test) error {
	p := problemOf(tests)
	ours := func() error { return b.judgeRight(slot, p, way.language, unique(source)) }
	plainly := func() error {
		if err := b.compilePlainly(way.compile, way.file, unique(source)); err != nil {
			return err
		}
		for _, t := range tests {
			if err := t.runPlainly(way.run...); err != nil {
				return err
			}
		}
		return nil
	}
	measure := "source to verdict, " + way.name + ", 50 tests"
	beside := way.compile[0] + ", then bare runs"
	return b.atMost(way.verdictTarget, measure, beside, schedule{rounds: 5, batch: 1}, ours, plainly)
}
