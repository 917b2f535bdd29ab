package cli

import (
	"fmt"
	"slices"
	"strings"

	"quarry/internal/cli/client"
	"quarry/internal/contest"
	"quarry/internal/result"
)

// verdict has a sign and words, which say all that its colour does.
func (c *console) verdict(v result.Verdict) cell {
	if v == result.Accepted {
		return cell{text: "✓ " + c.Say("verdict.accepted"), style: green}
	}
	return cell{text: "✗ " + c.Say("verdict."+string(v)), style: red}
}

func (c *console) painted(cell cell) string { return c.paint(cell.style, cell.text) }

// printReport ends with the verdict, which a long log then cannot push off the screen.
func (r *remote) printReport(e entry, s client.Submission) {
	p := e.problem
	r.println()
	r.printCompileLog(s.CompileLog, s.Advice)
	failed := slices.IndexFunc(s.Tests, func(t result.TestResult) bool { return t.Verdict != result.Accepted })
	if p.Puzzle != nil && s.Verdict != result.Accepted {
		r.printMismatches(p.Puzzle, s.Cases)
	} else if p.Puzzle == nil && failed >= 0 {
		r.printFailedTest(p, s.Tests[failed], failed)
	}
	if len(s.Groups) > 0 {
		var rows table
		for _, g := range s.Groups {
			rows.add(word(g.Name), figure(g.Score.String()+" / "+g.MaxScore.String()), r.verdict(g.Verdict))
		}
		r.printTable(rows.headed(r.Say("cli.group"), r.Say("label.score"), r.Say("label.verdict")))
		r.println()
	}
	r.printAdvice(s.Advice)
	r.printOutcome(e, s.Report)
}

func (r *remote) printCompileLog(log string, advice result.Message) {
	if log = result.WithoutAdvice(log, advice); log != "" {
		r.block(r.Say("submission.compile_log"), log)
		r.println()
	}
}

func (r *remote) printAdvice(advice result.Message) {
	if !advice.IsZero() {
		r.println(r.paint(yellow, tame(advice.In(r.locale))))
	}
}

func (r *remote) printOutcome(e entry, report *result.Report) {
	headline := []string{r.painted(r.verdict(report.Verdict))}
	if report.Rating > 0 {
		headline = append(headline, r.paint(yellow, starsOf(report.Rating)))
	}
	r.println(headline...)
	if facts := r.figures(e, report); len(facts) > 0 {
		r.println(strings.Join(facts, " · "))
	}
	if report.NextStar > 0 {
		r.println(r.Say("submission.next_star", "Size", report.NextStar))
	} else if report.Verdict == result.JudgeError {
		r.println(r.Say("cli.judge_error"))
		r.block(r.Say("cli.cause"), report.Error.String())
	}
}

func (r *remote) figures(e entry, report *result.Report) (facts []string) {
	p := e.problem
	add := func(given bool, name string, value any) {
		if given {
			facts = append(facts, r.Say("cli.fact", "Name", name, "Value", value))
		}
	}
	score := report.Score.String()
	if report.MaxScore > 0 {
		score += " / " + report.MaxScore.String()
	}
	add(report.MaxScore > 0 || len(report.Groups) > 0, r.Say("label.score"), score)
	add(report.Rating > 0 && (p.Contest == "" || e.format == contest.Hunt), r.Say("label.points"), report.Points) // other contests count no stars
	add(report.Rating > 0, r.Say("label.size"), report.Size)
	add(report.Rating > 0 && report.Par > 0, r.Say("label.par"), report.Par)
	add(report.InputsTried > 0, r.Say("puzzle.tried"), report.InputsTried)
	var passed int
	var worst result.TestResult
	for _, t := range report.Tests {
		if worst.TimeMS, worst.MemoryKB = max(worst.TimeMS, t.TimeMS), max(worst.MemoryKB, t.MemoryKB); t.Verdict == result.Accepted {
			passed++
		}
	}
	// A running contest tells only of samples, whose figures would pass for those of all the tests.
	secrets := slices.ContainsFunc(report.Tests, func(t result.TestResult) bool { return !t.Sample })
	if p.Puzzle == nil && len(report.Tests) > 0 && (secrets || p.Contest == "") {
		add(true, r.Say("cli.passed"), fmt.Sprint(passed, " / ", report.TestCount))
		facts = append(facts, timeOf(worst), memoryOf(worst))
	}
	return facts
}

func timeOf(t result.TestResult) string { return fmt.Sprint(t.TimeMS, " ms") }

func memoryOf(t result.TestResult) string { return fmt.Sprintf("%.1f MiB", float64(t.MemoryKB)/1024) }

func (r *remote) printFailedTest(p client.Problem, t result.TestResult, index int) {
	tried, name := result.TriedTest{TestResult: t}, r.Say("cli.secret_test", "N", index+1)
	if t.Name != "" {
		name = t.Name
	}
	for i, sample := range p.Samples {
		if sample.Name == t.Name {
			name, tried.Input, tried.Expected = r.Say("problem.sample", "N", i+1), sample.Input, sample.Output
		}
	}
	r.println(r.paint(bold, name), r.painted(r.verdict(t.Verdict)))
	r.printTest(p, tried)
	r.println()
}

// printTest shows what a program read and wrote, as far as the site has told.
func (r *remote) printTest(p client.Problem, t result.TriedTest) {
	r.block(r.Say("label.input"), r.abridge(t.Input))
	r.block(r.Say("cli.expected"), r.abridge(t.Expected))
	switch {
	case t.Output == "" && !t.Outcome.IsZero() && !p.Interactive: // an interactor takes the output
		r.println(r.Say("cli.no_output"))
	case t.Verdict == "": // seeing it was the purpose
		r.block(r.Say("cli.output"), t.Output)
	default:
		r.block(r.Say("cli.output"), r.abridge(t.Output))
	}
	if line, want, got := firstDifference(t.Expected, t.Output); t.Verdict == result.WrongAnswer && line > 0 {
		r.println(r.Say("cli.first_difference", "Line", line, "Expected", want, "Actual", got))
	}
	r.block(r.Say("submission.stderr"), t.Stderr)
	r.block(r.Say("cli.checker"), strings.TrimSpace(t.Message+"\n"+t.TeamMessage))
	if t.Verdict == result.RuntimeError && !t.Outcome.IsZero() {
		r.println(r.Say("cli.outcome", "Outcome", t.Outcome.String()))
	}
	r.printAdvice(t.Advice)
}

// abridge keeps the start of a long text.
func (r *remote) abridge(text string) string {
	const most = 20
	if all := lines(text); len(all) > most+1 {
		return strings.Join(append(all[:most:most], r.Say("cli.more_lines", "N", len(all)-most)), "\n")
	}
	return text
}

// cutMark is where the site has left out the middle of a long text. Line numbers mean nothing after it.
const cutMark = " bytes left out ...]\n"

// firstDifference finds the first line, counted from 1, whose words differ. It gives 0 if there is
// none, or if each text is one line, so that the eye finds it at once.
func firstDifference(expected, actual string) (line int, want, got string) {
	wants, gots := lines(expected), lines(actual)
	if expected == "" || actual == "" || len(wants) == 1 && len(gots) == 1 {
		return 0, "", ""
	}
	words := func(all []string, i int) string {
		if i >= len(all) {
			return ""
		}
		return strings.Join(strings.Fields(all[i]), " ")
	}
	end := max(len(wants), len(gots))
	for _, text := range []string{expected, actual} {
		if head, _, cut := strings.Cut(text, cutMark); cut {
			end = min(end, strings.Count(head, "\n")-1)
		}
	}
	for i := range end {
		if want, got = words(wants, i), words(gots, i); want != got {
			return i + 1, clip(want, 60), clip(got, 60)
		}
	}
	return 0, "", ""
}
