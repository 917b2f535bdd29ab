package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/reference"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
)

func verifyCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "verify PACKAGE", Short: "Build a package and check all its solutions", Args: cobra.ExactArgs(1),
		Long:    "Build a package and check all its solutions.\n\nExits 0 if it is sound, 1 if faults were found, and 2 if it could not be checked.",
		Example: "  quarry verify ./my-problem\n  quarry verify bop0002 --mutants",
	}
	asJSON := c.Flags().Bool("json", false, "print the report as JSON")
	mutants := c.Flags().Bool("mutants", false, "also list small changes to the Go solver that no test catches")
	changes := addChangeFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		progress, erase := progressBar(os.Stderr)
		report, err := verifyPackage(c.Context(), args[0], changes, *mutants, progress)
		erase()
		if err != nil {
			report = result.NewVerification(result.Findings{{File: ".", Message: i18n.Prose(err.Error())}}, nil)
		}
		if *asJSON {
			err = errors.Join(err, printJSON(c.OutOrStdout(), report.Served(i18n.English)))
		} else if err == nil {
			printVerification(c.OutOrStdout(), report)
		}
		if err == nil && !report.Sound {
			return exitError(1)
		}
		return err
	}
	return c
}

// progressBar draws only on a terminal.
func progressBar(f *os.File) (progress reference.Progress, erase func()) {
	columns, _, err := term.GetSize(int(f.Fd()))
	if err != nil {
		return func(int, int, result.Message) {}, func() {}
	}
	const width = 24
	return func(done, total int, step result.Message) {
		filled := width * done / max(total, 1)
		fmt.Fprintf(f, "\r\x1b[K[%s%s] %.*s", strings.Repeat("#", filled), strings.Repeat(".", width-filled), max(0, columns-width-4), tame(step.String()))
	}, func() { fmt.Fprint(f, "\r\x1b[K") }
}

func verifyPackage(ctx context.Context, name string, flags changeFlags, mutants bool, progress reference.Progress) (report result.Verification, err error) {
	engine, err := openEngine(ctx)
	if err != nil {
		return report, err
	}
	defer engine.Close()
	var pkg *problem.Package
	changes, err := flags.read(engine.Data)
	if err == nil {
		pkg, err = loadPackage(ctx, engine.Data, name, changes)
	}
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return result.NewVerification(fault.Faults, nil), nil
	} else if err != nil {
		return report, err
	}
	slot, err := engine.Acquire(ctx)
	if err != nil {
		return report, err
	}
	defer slot.Release()
	p, report, err := verify.Package(ctx, slot, pkg, progress)
	if err != nil || p == nil || !mutants {
		return report, err
	}
	report.Mutants, err = verify.Mutate(ctx, slot, pkg, p, progress)
	return report, err
}

// gridWidth is the most columns that the grid has. With more tests, each shows the worst of several.
const gridWidth = 100

func gridRow(s result.Solution) string {
	row := []byte(strings.Repeat(".", min(len(s.Cells), gridWidth)))
	for i, cell := range s.Cells {
		if column := &row[i*len(row)/len(s.Cells)]; cell.Verdict == result.Accepted {
			*column = max(*column, '0'+byte(min(9, 10*cell.TimeMS/s.TimeLimitMS)))
		} else if cell.Verdict != "" {
			*column = strings.ToUpper(string(cell.Verdict))[0]
		}
	}
	return string(row)
}

func printVerification(w io.Writer, r result.Verification) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, s := range r.Solutions {
		rated := ""
		if s.Rating > 0 {
			rated = fmt.Sprintf("%s size %d", stars(s.Rating), s.Size)
		}
		fmt.Fprintf(table, "%s %s\t%s\t%v\t%5d/%d ms\t%s\t%s\n", map[bool]string{true: "✓", false: "✗"}[s.AsPromised],
			tame(strings.TrimPrefix(s.Path, "submissions/")), s.Verdict, s.Score, s.Slowest(), s.TimeLimitMS, gridRow(s), rated)
	}
	if len(r.Solutions) > 0 && len(r.Tests) > 1 {
		fmt.Fprintf(table, "\nThe grid has %d tests in order. 0 to 9: accepted, in that many tenths of the limit. W, T, M, O, R: the verdict. Dot: not run.\n", len(r.Tests))
	}
	fmt.Fprintln(table)
	for _, syntax := range rating.Syntaxes() {
		if par, ok := r.Pars[syntax]; ok {
			fmt.Fprintf(table, "par in %s\t%d\t%s\n", syntax, par.Size, par.Origin)
		}
	}
	table.Flush()
	if m := r.Mutants; m != nil {
		fmt.Fprintf(w, "\n%d of %d mutants were caught.\n", m.Caught, m.Tried)
		for _, s := range m.Survivors {
			fmt.Fprintf(w, "%s:%d:%d: still accepted when %s\n", tame(m.File), s.Line, s.Column, tame(s.Change.String()))
		}
	}
	fmt.Fprintln(w)
	for _, note := range r.Warnings {
		fmt.Fprintln(w, "warning:", tame(note.String()))
	}
	for _, note := range r.Errors {
		fmt.Fprintln(w, "error:", tame(note.String()))
	}
	if r.Sound {
		fmt.Fprintln(w, "The package is sound.")
	} else {
		fmt.Fprintf(w, "Faults found: %d.\n", len(r.Errors))
	}
}
