//go:build linux

package setter

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"quarry/internal/cli/console"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
	"quarry/internal/web/wire"
)

func printJudgement(w io.Writer, j judgement) {
	printSection(w, "Compiler messages", j.CompileLog)
	if j.puzzle != nil {
		printPuzzleResults(w, j.puzzle, j.Report)
	} else {
		printTests(w, j.Tests)
	}
	printGroups(w, j.Report)
	if j.Stress != nil {
		printStress(w, *j.Stress)
	}
	printVerdict(w, j.Report)
}

// printSection prints nothing if there is no text.
func printSection(w io.Writer, title, text string) {
	if text != "" {
		fmt.Fprintf(w, "%s:\n%s\n\n", title, console.Sanitize(strings.TrimRight(text, "\n")))
	}
}

// printTests lists the tests, and shows the first that failed in full.
func printTests(w io.Writer, tests []wire.TestResult) {
	if len(tests) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, test := range tests {
		if test.File != "" {
			fmt.Fprintf(table, "%s\t%s\t%s\n", console.Sanitize(test.Name), test.Verdict, console.Sanitize(test.File))
			continue
		}
		fmt.Fprintf(table, "%s\t%s\t%5d ms\t%7.1f MiB\n",
			console.Sanitize(test.Name), test.Verdict, test.TimeMS, float64(test.MemoryKB)/1024)
	}
	table.Flush()
	fmt.Fprintln(w)

	i := slices.IndexFunc(tests, func(test wire.TestResult) bool { return test.Verdict != result.Accepted })
	if i < 0 {
		return
	}
	failed := tests[i]
	if failed.File == "" {
		fmt.Fprintf(w, "On %s the program %s.\n", console.Sanitize(failed.Name), failed.Outcome)
	}
	printSection(w, "Output", failed.Output)
	printSection(w, "Standard error", failed.Stderr)
	printSection(w, "The checker says", strings.TrimSpace(failed.Message+"\n"+failed.TeamMessage))
	printSection(w, "Advice", failed.Advice)
}

func printPuzzleResults(w io.Writer, spec *puzzle.Spec, report wire.Report) {
	for _, c := range report.Cases {
		fmt.Fprintln(w, console.Sanitize(describeCase(spec, c)))
	}
	for _, failure := range report.SecretFailures {
		fmt.Fprintln(w, "warning: an input was dropped, since the secret", console.Sanitize(failure))
	}
	if len(report.Tests) > 0 {
		fmt.Fprintf(w, "\nInputs tried: %d, in %d ms.\n", report.InputsTried, report.Tests[0].TimeMS)
	}
}

func describeCase(spec *puzzle.Spec, c puzzle.Case) string {
	call := spec.Call(c.Row)
	expected := c.Show("expected", spec.Returns, c.Expected)
	if c.Match {
		return "✓ " + call + " = " + expected
	}

	lines := []string{"✗ " + call, "expected  " + expected}
	if c.Error != "" {
		lines = append(lines, "failed    "+c.Error)
	} else {
		lines = append(lines, "yours     "+c.Show("actual", spec.Returns, c.Actual))
	}
	if c.WrongType {
		lines = append(lines, "That is not of the type "+string(spec.Returns)+".")
	}
	if first := c.First; first != nil {
		lines = append(lines, fmt.Sprintf("They first differ at %s: expected %s, yours %s.",
			first.Place(), first.Side(spec, first.Expected), first.Side(spec, first.Actual)))
	}
	if c.NeedsEarlierCalls {
		lines = append(lines,
			"It is right as the first call of a process, and fails after earlier ones. Reset your global state.")
	}
	if c.Printed != "" {
		lines = append(lines, "printed   "+strings.ReplaceAll(c.Printed, "\n", "\n              "))
	}
	return strings.Join(lines, "\n    ")
}

func printGroups(w io.Writer, report wire.Report) {
	if len(report.Groups) == 0 {
		return
	}
	for _, group := range report.Groups {
		fmt.Fprintf(w, "%s: %v of %v, %s\n", console.Sanitize(group.Name), group.Score, group.MaxScore, group.Verdict)
	}
	fmt.Fprintf(w, "Score: %v\n\n", report.Score)
}

func printStress(w io.Writer, stress wire.Stress) {
	if !stress.Found {
		fmt.Fprintf(w, "No small failing input was found among %d. The fault may need a large one.\n\n",
			stress.InputsTried)
		return
	}
	title := fmt.Sprintf("A small input with %s (size %d, seed %d)", stress.Verdict, stress.Size, stress.Seed)
	printSection(w, title, stress.Input)
	printSection(w, "Expected", stress.Expected)
	printSection(w, "Yours", stress.Actual)
	printSection(w, "Standard error", stress.Stderr)
}

func printVerdict(w io.Writer, report wire.Report) {
	if report.Verdict != result.Accepted {
		// After a compile error, the compiler's messages have ended with the advice already.
		if report.Verdict != result.CompileError {
			printSection(w, "Advice", report.Advice)
		}
		fmt.Fprintln(w, report.Verdict)
		return
	}
	printSection(w, "Size", report.SizeNote)
	stars := console.Stars(report.Rating)
	fmt.Fprintf(w, "%s %s  %d points, size %d", report.Verdict, stars, report.Points, report.Size)
	if report.Par > 0 {
		fmt.Fprintf(w, ", par %d", report.Par)
	}
	if report.NextStar > 0 {
		fmt.Fprintf(w, "; size %d earns the next star", report.NextStar)
	}
	fmt.Fprintln(w)
}
