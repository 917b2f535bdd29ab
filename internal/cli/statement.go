package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/unit"
	"quarry/internal/cli/client"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
)

// sampleMarks place the samples in a setter's text. Here they always follow it.
var sampleMarks = strings.NewReplacer("{{nextsample}}", "", "{{remainingsamples}}", "")

// statement is Markdown that reads well as plain text too. The language may be none.
func (r *remote) statement(p client.Problem, l client.Language, rows []puzzle.Row) string {
	page := r.Page("problems", p.Slug)
	if p.Contest != "" {
		page += "?contest=" + p.Contest
	}
	parts := []string{"# " + inline(p.Title), "<" + page + ">", r.facts(p, l)}
	switch p.Document.Format {
	case problem.Markdown:
		parts = append(parts, strings.TrimSpace(sampleMarks.Replace(p.Statement)))
	case problem.LaTeX:
		parts = append(parts, r.Say("cli.see_file", "Name", "statement.tex"))
	case problem.PDF:
		_, name, _ := strings.Cut(p.Document.PDF, "/files/")
		parts = append(parts, r.Say("cli.see_file", "Name", name))
	}
	if z := p.Puzzle; z != nil {
		known := newConsole(nil, nil).layOut(r.rowsTable(z, rows))
		parts = append(parts, fenced(z.Signature), cmp.Or(z.Clue, r.Say("puzzle.how")), r.bounds(z), "## "+r.Say("puzzle.known"), fenced(strings.Join(known, "\n")))
	}
	for i, s := range p.Samples {
		if parts = append(parts, "## "+r.Say("problem.sample", "N", i+1)); s.Interaction != "" {
			parts = append(parts, r.Say("cli.dialogue"), fenced(s.Interaction))
		} else {
			parts = append(parts, r.Say("label.input"), fenced(s.Input), r.Say("label.output"), fenced(s.Output))
		}
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(lines(strings.Join(parts, "\n\n")), "\n") + "\n" // it will be shown with cat
}

func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

func (r *remote) bullet(name string, value any) string {
	return "- " + r.Say("cli.fact", "Name", name, "Value", value)
}

func (r *remote) facts(p client.Problem, l client.Language) string {
	factor := cmp.Or(p.TimeFactors[l.ID], 1)
	seconds := func(ms int64) string { return fmt.Sprintf("%.6g s", float64(ms)*factor/1000) }
	facts := []string{r.bullet(r.Say("label.time"), seconds(p.TimeLimitMS))}
	if z := p.Puzzle; z != nil {
		facts = []string{r.bullet(r.Say("puzzle.per_call"), seconds(p.TimeLimitMS)), r.bullet(r.Say("puzzle.budget"), seconds(z.BudgetMS))}
		if z.Returns.Scalar() == puzzle.Double {
			facts = append(facts, r.bullet(r.Say("puzzle.tolerance"), z.Tolerance))
		}
	}
	facts = append(facts, r.bullet(r.Say("label.memory"), unit.Bytes(p.MemoryLimitKB)*unit.KiB), r.bullet(r.Say("cli.weight"), p.Weight))
	if l.ID != "" {
		facts = append(facts, r.bullet(r.Say("label.language"), l.Name))
	}
	if par := rating.ParFor(p.Pars, l.Syntax).Size; par > 0 {
		facts = append(facts, r.bullet(r.Say("label.par"), par))
	}
	return strings.Join(facts, "\n")
}

func (r *remote) bounds(z *client.Puzzle) string {
	var bullets []string
	for _, p := range z.Params {
		var parts []string
		if p.Length != nil {
			parts = append(parts, r.Say("puzzle.length", "From", p.Length[0], "To", p.Length[1]))
		}
		if p.InnerLength != nil {
			parts = append(parts, r.Say("puzzle.inner_length", "From", p.InnerLength[0], "To", p.InnerLength[1]))
		}
		if p.Range != nil {
			parts = append(parts, r.Say("puzzle.range", "From", puzzle.Format(p.Type, p.Range[0]), "To", puzzle.Format(p.Type, p.Range[1])))
		}
		if p.Alphabet == puzzle.Printable {
			parts = append(parts, r.Say("puzzle.printable"))
		} else if p.Alphabet != "" {
			parts = append(parts, r.Say("puzzle.alphabet", "Characters", p.Alphabet))
		}
		if len(parts) > 0 {
			bullets = append(bullets, r.bullet("`"+p.Name+"`", strings.Join(parts, " · ")))
		}
	}
	return strings.Join(bullets, "\n")
}
