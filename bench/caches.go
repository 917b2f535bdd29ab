package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
)

// caches times what precompiled headers and kept programs save. Both start empty.
func (b *bench) caches() error {
	tests, err := b.sortingTests()
	if err != nil {
		return err
	}
	languages := b.engine.Languages
	defer func(others lang.Caches) { languages.Caches = others }(languages.Caches)
	languages.Headers, err = lang.OpenHeaders(b.path("headers"), 2*unit.GiB)
	if err != nil {
		return err
	}
	if err := b.openings(tests); err != nil {
		return err
	}
	languages.Programs, err = blob.Open(b.path("programs"), unit.GiB)
	if err != nil {
		return err
	}
	return b.sameSources(tests[0])
}

func (b *bench) openings(tests []test) error {
	text, err := programs.ReadFile("programs/main.cpp")
	if err != nil {
		return err
	}
	const library = "#include <bits/stdc++.h>\n"
	const optimize = "#pragma GCC optimize(\"O3,unroll-loops\")\n"
	for _, opening := range []struct{ name, text string }{
		{"optimize", optimize + library},
		{"target", optimize + "#pragma GCC target(\"sse4.2,popcnt\")\n" + library},
		{"4 headers", "#include <iostream>\n#include <algorithm>\n#include <queue>\n#include <vector>\n"},
	} {
		way := b.plainWays("")[0]
		way.name = "C++, " + opening.name
		way.compile = append(way.compile, "-std=gnu++20") // as Quarry's, whose single headers are longer than C++17's
		if err := b.timeOpening(way, strings.Replace(string(text), library, opening.text, 1), tests); err != nil {
			return fmt.Errorf("%s: %w", way.name, err)
		}
	}
	return nil
}

// timeOpening lets the engine see a source's opening once, and build its header as a worker would.
func (b *bench) timeOpening(way plainWay, source string, tests []test) error {
	if err := b.judgeOnce(problemOf(tests), way.language, source); err != nil {
		return err
	}
	wish, ok := b.engine.Languages.Headers.MostWished(time.Now())
	if !ok {
		return errors.New("no header is wished for")
	}
	err := b.engine.BuildHeader(b.ctx, wish)
	for errors.Is(err, judge.ErrNotNow) {
		time.Sleep(100 * time.Millisecond)
		err = b.engine.BuildHeader(b.ctx, wish)
	}
	if err != nil {
		return err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	return b.timeVerdict(slot, way, source, tests)
}

func (b *bench) judgeOnce(p *problem.Problem, language, source string) error {
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	return b.judgeRight(slot, p, language, source)
}

// sameSources times getting a program that has been compiled before, and checks that it still runs.
func (b *bench) sameSources(check test) error {
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	for _, way := range b.plainWays("") {
		text, err := programs.ReadFile("programs/" + way.file)
		if err != nil {
			return err
		}
		source := string(text)
		again := func() error {
			_, err := b.compile(slot, way.language, source)
			return err
		}
		fresh := func() error {
			_, err := b.compile(slot, way.language, unique(source))
			return err
		}
		turns := schedule{rounds: 5, batch: 1}
		measure := "the same source again, " + way.name
		if err := b.atMost(0.1, measure, "compiling a new one", turns, again, fresh); err != nil {
			return err
		}
		if err := b.judgeRight(slot, problemOf([]test{check}), way.language, source); err != nil {
			return err
		}
	}
	return nil
}
