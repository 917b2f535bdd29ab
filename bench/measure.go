package main

import (
	"fmt"
	"slices"
	"time"
)

// contender is one side of a comparison. It fails if its result is wrong.
type contender func() error

// schedule says how contenders take turns.
type schedule struct {
	rounds int
	// batch is how many calls make one turn. Timing them together charges a contender for any
	// clean-up that it leaves until after its answer.
	batch int
	idle  time.Duration // before each turn
}

// medians returns each contender's median time per call, after a round to warm up.
func (b *bench) medians(s schedule, contenders ...contender) ([]time.Duration, error) {
	samples := make([][]time.Duration, len(contenders))
	for round := range s.rounds + 1 {
		for turn := range contenders {
			i := (turn + round) % len(contenders) // nobody always goes first
			time.Sleep(s.idle)
			start := time.Now()
			for range s.batch {
				if err := contenders[i](); err != nil {
					return nil, err
				}
			}
			samples[i] = append(samples[i], time.Since(start)/time.Duration(s.batch))
		}
		if err := b.ctx.Err(); err != nil {
			return nil, err
		}
	}
	medians := make([]time.Duration, len(samples))
	for i, all := range samples {
		medians[i] = slices.Sorted(slices.Values(all[1:]))[s.rounds/2]
	}
	return medians, nil
}

// atMost prints Quarry's time as a multiple of the other's.
func (b *bench) atMost(target float64, measure, beside string, s schedule, ours, theirs contender) error {
	times, err := b.medians(s, ours, theirs)
	if err != nil {
		return fmt.Errorf("%s: %w", measure, err)
	}
	printTimes(target, measure, beside, times[0], times[1])
	return nil
}

func printTimes(target float64, measure, beside string, ours, theirs time.Duration) {
	ratio := float64(ours) / float64(theirs)
	verdict := judged(ratio <= target, "at most %vx", target)
	printRow(measure, ms(ours), beside, ms(theirs), fmt.Sprintf("%.2fx", ratio), verdict)
}

// faster prints Quarry's rate as a multiple of the other's.
func (b *bench) faster(target float64, measure, beside string, s schedule, ours, theirs contender) error {
	times, err := b.medians(s, ours, theirs)
	if err != nil {
		return fmt.Errorf("%s: %w", measure, err)
	}
	printRates(target, measure, beside, times[0], times[1])
	return nil
}

func printRates(target float64, measure, beside string, ours, theirs time.Duration) {
	ratio := float64(theirs) / float64(ours)
	verdict := judged(ratio >= target, "at least %vx", target)
	printRow(measure, perSecond(ours), beside, perSecond(theirs), fmt.Sprintf("%.2fx", ratio), verdict)
}

func perSecond(each time.Duration) string {
	if each > 50*time.Millisecond {
		return fmt.Sprintf("%.2f/s", 1/each.Seconds())
	}
	return fmt.Sprintf("%.0f/s", 1/each.Seconds())
}

func ms(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// judged words a target, and marks one that was not met.
func judged(met bool, format string, args ...any) string {
	if !met {
		format += ": MISSED"
	}
	return fmt.Sprintf(format, args...)
}

// printRow is read by the command in the folder against, which matches the rows of two commits by
// measure and beside. A row that is renamed cannot be compared with earlier ones.
func printRow(measure, ours, beside, theirs, result, target string) {
	fmt.Printf("%-40s %11s  %-24s %11s %10s  %s\n", measure, ours, beside, theirs, result, target)
}
