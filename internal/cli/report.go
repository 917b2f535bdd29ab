package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
)

func printJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// tame keeps a program's output from steering the terminal.
func tame(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (r < ' ' || 0x7f <= r && r < 0xa0) {
			return '\ufffd'
		}
		return r
	}, text)
}

func section(w io.Writer, title, text string) {
	if text != "" {
		fmt.Fprintf(w, "%s:\n%s\n\n", title, tame(strings.TrimRight(text, "\n")))
	}
}

func stars(n int) string { return strings.Repeat("★", n) + strings.Repeat("☆", 3-n) }

func (j judged) print(w io.Writer) {
	section(w, "Compiler messages", j.CompileLog)
	if j.puzzle != nil {
		printCases(w, j.puzzle, j.Report)
	} else {
		printTests(w, j.Tests)
	}
	for _, g := range j.Groups {
		fmt.Fprintf(w, "%s: %v of %v, %s\n", tame(g.Name), g.Score, g.MaxScore, g.Verdict)
	}
	if len(j.Groups) > 0 {
		fmt.Fprintf(w, "Score: %v\n\n", j.Score)
	}
	if s := j.Stress; s != nil && s.Found {
		section(w, fmt.Sprintf("A small input with %s (size %d, seed %d)", s.Verdict, s.Size, s.Seed), s.Input)
		section(w, "Expected", s.Expected)
		section(w, "Yours", s.Actual)
		section(w, "Standard error", s.Stderr)
	} else if s != nil {
		fmt.Fprintf(w, "No small failing input was found among %d. The fault may need a large one.\n\n", s.InputsTried)
	}
	if j.Verdict != result.Accepted {
		if j.Verdict != result.CompileError { // whose messages end with it
			section(w, "Advice", j.Advice.String())
		}
		fmt.Fprintln(w, j.Verdict)
		return
	}
	fmt.Fprintf(w, "%s %s  %d points, size %d", j.Verdict, stars(j.Rating), j.Points, j.Size)
	if j.Par > 0 {
		fmt.Fprintf(w, ", par %d", j.Par)
	}
	if j.NextStar > 0 {
		fmt.Fprintf(w, "; size %d earns the next star", j.NextStar)
	}
	fmt.Fprintln(w)
}

func printTests(w io.Writer, tests []result.TestResult) {
	if len(tests) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, t := range tests {
		fmt.Fprintf(table, "%s\t%s\t%5d ms\t%7.1f MiB\n", tame(t.Name), t.Verdict, t.TimeMS, float64(t.MemoryKB)/1024)
	}
	table.Flush()
	fmt.Fprintln(w)
	for _, t := range tests {
		if t.Verdict != result.Accepted {
			fmt.Fprintf(w, "On %s the program %s.\n", tame(t.Name), t.Outcome)
			section(w, "Output", t.Output)
			section(w, "Standard error", t.Stderr)
			section(w, "The checker says", strings.TrimSpace(t.Message+"\n"+t.TeamMessage))
			section(w, "Advice", t.Advice.String())
			return
		}
	}
}

func printCases(w io.Writer, spec *puzzle.Spec, r result.Report) {
	for _, c := range r.Cases {
		expected := c.Show("expected", spec.Returns, c.Expected)
		if c.Match {
			fmt.Fprintln(w, tame(fmt.Sprintf("✓ %s = %s", spec.Call(c.Row), expected)))
			continue
		}
		lines := []string{"✗ " + spec.Call(c.Row), "expected  " + expected, "failed    " + c.Error}
		if c.Error == "" {
			lines[2] = "yours     " + c.Show("actual", spec.Returns, c.Actual)
		}
		if c.WrongType {
			lines = append(lines, "That is not of the type "+string(spec.Returns)+".")
		}
		if d := c.First; d != nil {
			lines = append(lines, fmt.Sprintf("They first differ at %s: expected %s, yours %s.", d.Place(), d.Side(spec, d.Expected), d.Side(spec, d.Actual)))
		}
		if c.NeedsEarlierCalls {
			lines = append(lines, "It is right as the first call of a process, and fails after earlier ones. Reset your global state.")
		}
		if c.Printed != "" {
			lines = append(lines, "printed   "+strings.ReplaceAll(c.Printed, "\n", "\n              "))
		}
		fmt.Fprintln(w, tame(strings.Join(lines, "\n    ")))
	}
	for _, failure := range r.SecretFailures {
		fmt.Fprintln(w, "warning: an input was dropped, since the secret", tame(failure))
	}
	if len(r.Tests) > 0 {
		fmt.Fprintf(w, "\nInputs tried: %d, in %d ms.\n", r.InputsTried, r.Tests[0].TimeMS)
	}
}
