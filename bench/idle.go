package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"quarry/internal/lang"
	"strconv"
	"strings"
	"time"
)

// idle measures all the processes of a `quarry up` that nobody uses, Postgres and Redis among them.
func (b *bench) idle() error {
	const (
		settling = 20 * time.Second
		period   = time.Minute // the longest at which anything recurs
		target   = 1.0
	)
	if err := b.prepareLanguages(); err != nil {
		return err
	}
	if err := setCores(b.allCores); err != nil {
		return err
	}
	var quarry processes
	defer quarry.stop()
	if _, err := quarry.startSite(nil, b.path("idle"), 1); err != nil {
		return err
	}
	time.Sleep(settling)
	before, err := familyCPU(quarry.last().PID())
	if err != nil {
		return err
	}
	time.Sleep(period)
	after, err := familyCPU(quarry.last().PID())
	if err != nil {
		return err
	}
	percent := 100 * float64(after-before) / float64(period)
	printRow("CPU time of an idle `quarry up`", ms(after-before), "the time that passed", ms(period),
		fmt.Sprintf("%.2f%%", percent), judged(percent <= target, "at most %v%%", target))
	return nil
}

// prepareLanguages leaves a site that shares this cache none to prepare.
func (b *bench) prepareLanguages() error {
	for _, id := range b.engine.Languages.IDs() {
		if _, err := b.engine.SelfTest(b.ctx, id); err != nil && !errors.Is(err, lang.ErrNotInstalled) {
			return err
		}
	}
	return nil
}

// familyCPU is the CPU time of a process and all its descendants, living or dead.
func familyCPU(ancestor int) (time.Duration, error) {
	const clockTick = 10 * time.Millisecond
	paths, err := filepath.Glob("/proc/[0-9]*/stat")
	if err != nil {
		return 0, err
	}
	children := map[int][]int{}
	used := map[int]time.Duration{}
	for _, path := range paths {
		stat, err := os.ReadFile(path)
		if err != nil {
			continue // it has just ended, and its parent has its time
		}
		// After the name come the state and the parent, and from the twelfth field its own times and its children's.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(path))) // these are all numbers
		parent, _ := strconv.Atoi(fields[1])
		children[parent] = append(children[parent], id)
		for _, field := range fields[11:15] {
			ticks, _ := strconv.Atoi(field)
			used[id] += time.Duration(ticks) * clockTick
		}
	}
	var total time.Duration
	for family := []int{ancestor}; len(family) > 0; family = family[1:] {
		total += used[family[0]]
		family = append(family, children[family[0]]...)
	}
	return total, nil
}
