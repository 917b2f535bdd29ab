package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/sandbox"
)

// startOptions are those of Java's run command that are there to start sooner.
var startOptions = []string{"-XX:ArchiveRelocationMode=", "-XX:Tier0InvokeNotifyFreqLog="}

func isStartOption(word string) bool {
	return slices.ContainsFunc(startOptions, func(option string) bool { return strings.HasPrefix(word, option) })
}

// longJavaRuns shows that the options which shorten a short run do not lengthen a long one.
func (b *bench) longJavaRuns() error {
	source, err := programs.ReadFile("programs/Main.java")
	if err != nil {
		return err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	program, err := b.compile(slot, "java", string(source))
	if err != nil {
		return err
	}
	java, _ := b.engine.Languages.Find("java")
	usual := java.Run
	defer func() { java.Run = usual }()
	for _, count := range []int{10_000, 1_000_000} {
		values := rand.New(rand.NewPCG(1, 1)).Perm(count)
		input := fmt.Sprintln(count) + onePerLine(values)
		slices.Sort(values)
		answer := onePerLine(values)
		runBy := func(command []string) contender {
			return func() error {
				java.Run = command
				return b.runRight(slot.Box, program, input, answer)
			}
		}
		without := slices.DeleteFunc(slices.Clone(usual), isStartOption)
		measure := fmt.Sprintf("Java sorting %d numbers", count)
		turns := schedule{rounds: 7, batch: 1}
		if err := b.atMost(1.05, measure, "without start options", turns, runBy(usual), runBy(without)); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) runRight(box *sandbox.Box, program *lang.Program, input, answer string) error {
	spec, err := program.Load(box, 20*time.Second, limits.Memory, 16*unit.MiB)
	if err != nil {
		return err
	}
	var output strings.Builder
	spec.Input = []byte(input)
	spec.Stdout = &output
	usage, err := box.Run(b.ctx, spec)
	if err != nil {
		return err
	}
	if !usage.OK() || output.String() != answer {
		return fmt.Errorf("the program %s, and printed %.100q", usage.Outcome(), output.String())
	}
	return nil
}
