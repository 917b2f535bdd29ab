// Command against runs two builds of the benchmarks turn about, and prints the ratio of each figure.
// scripts/bench-against builds and calls it, and docs/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strings"
)

var (
	oldBench    = flag.String("old", "", "the benchmarks of the commit to compare with")
	newBench    = flag.String("new", "", "the benchmarks of this tree")
	only        = flag.String("run", "", "run only the groups that match this pattern")
	turns       = flag.Int("turns", 2, "how many times each side runs each group")
	isolatePath = flag.String("isolate", "", "the path of isolate, which both sides are given")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench-against:", err)
		os.Exit(1)
	}
}

func run() error {
	if *oldBench == "" || *newBench == "" || *turns < 1 || flag.NArg() > 0 {
		return errors.New("usage: scripts/bench-against COMMIT [-run GROUP] [-turns N] [-isolate PATH]")
	}
	// A Ctrl-C also reaches the benchmarks, which are left to clean up before this command ends.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	groups, err := listGroups()
	if err != nil {
		return err
	}
	var results table
	for _, group := range groups {
		for _, s := range order(*turns) {
			if err := ctx.Err(); err != nil {
				return err
			}
			output, err := runGroup(s, group)
			if err != nil {
				return err
			}
			results.add(s, readFigures(output))
		}
	}
	fmt.Printf("\nThe best of %d turns on each side\n\n", *turns)
	results.print(os.Stdout)
	return results.check()
}

// listGroups asks this tree, since an earlier commit may have no -list.
func listGroups() ([]string, error) {
	cmd := exec.Command(*newBench, "-list", "-run", *only)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("list the groups: %w", err)
	}
	groups := strings.Fields(string(output))
	if len(groups) == 0 {
		return nil, fmt.Errorf("no group matches %q", *only)
	}
	return groups, nil
}

// order is old, new, new, old and so on, so that a machine that drifts favours neither side.
func order(turns int) (sides []side) {
	for turn := range turns {
		if turn%2 == 0 {
			sides = append(sides, oldSide, newSide)
		} else {
			sides = append(sides, newSide, oldSide)
		}
	}
	return sides
}

// runGroup returns what one side prints for a group, and shows it on standard error meanwhile.
func runGroup(s side, group string) (string, error) {
	program := *oldBench
	if s == newSide {
		program = *newBench
	}
	fmt.Fprintf(os.Stderr, "\n== %s, %s\n", group, s)
	var output strings.Builder
	cmd := exec.Command(program, "-run", "^"+regexp.QuoteMeta(group)+"$", "-isolate", *isolatePath)
	cmd.Stdout = io.MultiWriter(&output, os.Stderr)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s, %s: %w", group, s, err)
	}
	return output.String(), nil
}
