package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"

	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// build makes a problem of a package.
func (b *bench) build(files fs.FS) (*problem.Problem, error) {
	pkg, err := problem.Load(files)
	if err != nil {
		return nil, err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return nil, err
	}
	defer slot.Release()
	built, _, err := reference.Build(b.ctx, slot, pkg, reference.Quietly)
	return built, err
}

// compile fails if the source does not compile.
func (b *bench) compile(slot *judge.Slot, language, source string) (*lang.Program, error) {
	toolchain, err := slot.Toolchain(b.ctx, language)
	if err != nil {
		return nil, err
	}
	compiled, err := toolchain.CompileSource(b.ctx, slot.Box, source)
	if err != nil {
		return nil, err
	}
	if compiled.Program == nil {
		return nil, errors.New(compiled.Log)
	}
	return compiled.Program, nil
}

// judgeRight judges a source, and fails unless it is accepted.
func (b *bench) judgeRight(slot *judge.Slot, p *problem.Problem, language, source string) error {
	report, err := slot.Judge(b.ctx, p, judge.Submission{Language: language, Source: []byte(source)})
	if err != nil {
		return err
	}
	return wantAccepted(report.Verdict)
}

func wantAccepted(verdict result.Verdict) error {
	if verdict != result.Accepted {
		return fmt.Errorf("got %s, want accepted", verdict)
	}
	return nil
}

// unique adds a comment that no other source has, so that no cache can hold the result of compiling it.
func unique(source string) string { return fmt.Sprintf("%s// %d\n", source, rand.Uint64()) }
