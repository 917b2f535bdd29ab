package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"quarry/internal/judge"
	"quarry/internal/problem"
)

// plainWay is how someone without a judge builds and runs a program that sorts numbers.
type plainWay struct {
	language, name, file string
	compile, run         []string
	// The targets. Compiling alone is not measured where it has none.
	compiling, judging float64
}

func (b *bench) compilers() error {
	java, err := exec.LookPath("java")
	if err != nil {
		return err
	}
	binary := filepath.Join(b.dir, "main")
	tests, err := b.sortingTests()
	for _, way := range []plainWay{
		{"cpp", "C++", "main.cpp", []string{"g++", "-O2", "-o", binary}, []string{binary}, 0, 0.35},
		{"go", "Go", "main.go", []string{"go", "build", "-o", binary}, []string{binary}, 0.6, 0.85},
		{"java", "Java", "Main.java", []string{"javac"}, []string{java, "-cp", b.dir, "Main"}, 0.75, 1},
	} {
		if err == nil {
			err = b.compiler(way, tests)
		}
	}
	return err
}

func (b *bench) sortingTests() (tests []test, err error) {
	random := rand.New(rand.NewPCG(1, 1))
	lines := func(values []int) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", "\n") + "\n"
	}
	for i := range 50 {
		values := random.Perm(20 + i)
		t, err := b.newTest(fmt.Sprint(i), fmt.Sprintln(len(values))+lines(values), lines(slices.Sorted(slices.Values(values))))
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	return tests, nil
}

func (b *bench) compiler(way plainWay, tests []test) error {
	text, err := programs.ReadFile("programs/" + way.file)
	if err != nil {
		return err
	}
	// No two sources are alike, so no cache can hold the result.
	source := func() string { return fmt.Sprintf("%s// %d\n", text, rand.Uint64()) }
	p := &problem.Problem{Facts: problem.Facts{Limits: limits}}
	for _, t := range tests {
		p.Tests = append(p.Tests, t.Test)
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()

	compilePlainly := func() error {
		return errors.Join(os.WriteFile(filepath.Join(b.dir, way.file), []byte(source()), 0o644), b.command(append(way.compile, way.file)...))
	}
	if way.compiling > 0 {
		err = b.atMost(way.compiling, "compiling "+way.name, way.compile[0], schedule{rounds: 11, batch: 1}, func() error {
			toolchain, err := slot.Toolchain(b.ctx, way.language)
			if err != nil {
				return err
			}
			compiled, err := toolchain.CompileSource(b.ctx, slot.Box, source())
			if err == nil && compiled.Program == nil {
				err = errors.New(compiled.Log)
			}
			return err
		}, compilePlainly)
	}
	ours := func() error {
		report, err := slot.Judge(b.ctx, p, judge.Submission{Language: way.language, Source: []byte(source())})
		return accepted(report.Verdict, err)
	}
	return errors.Join(err, b.atMost(way.judging, "source to verdict, "+way.name+", 50 tests", way.compile[0]+", then bare runs",
		schedule{rounds: 5, batch: 1}, ours, func() error {
			err := compilePlainly()
			for _, t := range tests {
				if err == nil {
					err = t.runPlainly(way.run...)
				}
			}
			return err
		}))
}
