package setter

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"quarry/internal/base/i18n"
	"quarry/internal/cli/console"
	"quarry/internal/rating"
	"quarry/internal/result"
	"quarry/internal/web/wire"
)

// failedVerification has an error as its only fault.
func failedVerification(err error) wire.Verification {
	faults := result.Findings{{File: ".", Message: i18n.Prose(err.Error())}}
	return wire.NewVerification(result.NewVerification(faults, nil), i18n.English)
}

func printVerification(w io.Writer, v wire.Verification) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, solution := range v.Solutions {
		printSolution(table, solution)
	}
	if len(v.Solutions) > 0 && len(v.Tests) > 1 {
		fmt.Fprintf(table, "\nThe grid has %d tests in order. %s\n", len(v.Tests), gridLegend)
	}
	fmt.Fprintln(table)
	for _, syntax := range rating.Syntaxes() {
		if par, ok := v.Pars[syntax]; ok {
			fmt.Fprintf(table, "par in %s\t%d\t%s\n", syntax, par.Size, par.Origin)
		}
	}
	table.Flush()

	if v.Mutants != nil {
		printMutants(w, *v.Mutants)
	}
	fmt.Fprintln(w)
	printNotes(w, "warning", v.Warnings)
	printNotes(w, "error", v.Errors)
	if v.Sound {
		fmt.Fprintln(w, "The package is sound.")
	} else {
		fmt.Fprintf(w, "Faults found: %d.\n", len(v.Errors))
	}
}

func printSolution(table io.Writer, solution wire.Solution) {
	mark := "✗"
	if solution.AsPromised {
		mark = "✓"
	}
	name := console.Sanitize(strings.TrimPrefix(solution.Path, "submissions/"))
	slowestMS, limitMS := nearestToLimit(solution)
	rated := ""
	if solution.Rating > 0 {
		rated = fmt.Sprintf("%s size %d", console.Stars(solution.Rating), solution.Size)
	}
	fmt.Fprintf(table, "%s %s\t%s\t%v\t%5d/%d ms\t%s\t%s\n",
		mark, name, solution.Verdict, solution.Score, slowestMS, limitMS, gridRow(solution), rated)
}

// nearestToLimit is for the test on which a solution used the greatest share of its time.
func nearestToLimit(solution wire.Solution) (tookMS, limitMS int64) {
	limitMS = solution.TimeLimitMS
	for _, cell := range solution.Cells {
		own := cmp.Or(cell.TimeLimitMS, solution.TimeLimitMS)
		if cell.TimeMS*limitMS > tookMS*own {
			tookMS, limitMS = cell.TimeMS, own
		}
	}
	return tookMS, limitMS
}

// gridWidth is the most columns that the grid has. With more tests, each shows the worst of several.
const gridWidth = 100

const gridLegend = "0 to 9: accepted, in that many tenths of the limit. W, T, M, O, R: the verdict. Dot: not run."

func gridRow(solution wire.Solution) string {
	row := []byte(strings.Repeat(".", min(len(solution.Cells), gridWidth)))
	for i, cell := range solution.Cells {
		column := i * len(row) / len(solution.Cells)
		switch cell.Verdict {
		case "":
		case result.Accepted:
			// In ASCII a dot comes before the digits, and they before the letters, so max keeps the worse.
			tenths := min(9, 10*cell.TimeMS/cmp.Or(cell.TimeLimitMS, solution.TimeLimitMS, 1))
			row[column] = max(row[column], '0'+byte(tenths))
		default:
			row[column] = strings.ToUpper(string(cell.Verdict))[0]
		}
	}
	return string(row)
}

func printMutants(w io.Writer, mutants wire.Mutants) {
	fmt.Fprintf(w, "\n%d of %d mutants were caught.\n", mutants.Caught, mutants.Tried)
	for _, survivor := range mutants.Survivors {
		fmt.Fprintf(w, "%s:%d:%d: still accepted when %s\n",
			console.Sanitize(mutants.File), survivor.Line, survivor.Column, console.Sanitize(survivor.Change))
	}
}

func printNotes(w io.Writer, severity string, notes []wire.Note) {
	for _, note := range notes {
		fmt.Fprintf(w, "%s: %s: %s\n", severity, console.Sanitize(note.File), console.Sanitize(note.Message))
	}
}
