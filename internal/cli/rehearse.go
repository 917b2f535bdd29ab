package cli

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"quarry/internal/cli/client"
	"quarry/internal/ops/rehearse"
)

const maxRehearsalTime = 6 * time.Hour

func rehearseCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "rehearse [FILE...]", Short: "Simulate a contest against your own site, as its admin", Args: arguments(0, 100),
		Long: "Make a contest with made-up contestants who sign in, read, watch the board and keep trying a problem.\n" +
			"Then report waits, errors and the judging slots needed, and remove all that was made.\n\n" +
			"They submit the FILEs in turn, or else the problem's starter code, which is a wrong guess.\n\n" +
			"Exits 0 if nothing failed and every verdict came in time, 1 if not, and 2 if it could not rehearse.",
		Example: "  quarry rehearse --contestants 300\n  quarry rehearse --contestants 3000 --problem bop0002 right.cpp wrong.py\n  quarry rehearse --contestants 3000 --burst 10s",
	}
	var plan rehearse.Plan
	c.Flags().IntVarP(&plan.Contestants, "contestants", "n", 100, "how many take part")
	c.Flags().StringVarP(&plan.Problem, "problem", "p", "tutorial1", "the `PROBLEM` that they try")
	c.Flags().DurationVar(&plan.Arrival, "arrival", time.Minute, "the time over which they sign in")
	c.Flags().DurationVar(&plan.Interval, "interval", 30*time.Second, "how often each tries")
	c.Flags().DurationVar(&plan.Duration, "duration", 2*time.Minute, "how long they go on")
	c.Flags().DurationVar(&plan.Patience, "patience", 10*time.Minute, "how long to wait for the last verdicts")
	burst := c.Flags().Duration("burst", 0, "have each submit just once, all within this time")
	language := c.Flags().StringP("lang", "l", "cpp", "the `LANGUAGE` of the starter code")
	clean := c.Flags().Bool("clean", false, "only remove what a rehearsal that was killed has left")
	return remoteCommand(c, func(ctx context.Context, r *remote, files []string) (err error) {
		if *burst != 0 {
			plan.Interval, plan.Duration = *burst, *burst
		}
		times := []time.Duration{plan.Arrival, plan.Interval, plan.Duration, plan.Patience}
		if slices.Min(times) < 0 || slices.Max(times) > maxRehearsalTime || min(plan.Interval, plan.Duration) < time.Second {
			return r.fail("usage", r.Say("rehearse.bad_times"))
		} else if err := r.connect(ctx, member); err != nil {
			return err
		} else if *clean {
			if err := r.EndRehearsals(ctx, ""); err != nil {
				return err
			}
			return r.finish(struct{}{}, nil, func() { r.println(r.Say("rehearse.removed")) })
		}
		if plan.Programs, err = r.rehearsalPrograms(ctx, plan.Problem, *language, files); err != nil {
			return err
		}
		report, err := rehearse.Run(ctx, &r.Client, plan, func(connected, sent, judged int) {
			r.progress(r.Say("rehearse.progress", "Connected", connected, "Sent", sent, "Judged", judged), judged, sent)
		})
		if err != nil {
			return err
		}
		return r.finish(report, exitIf(!report.Sound()), func() { r.printRehearsal(plan, report) })
	})
}

func (r *remote) rehearsalPrograms(ctx context.Context, slug, language string, files []string) (programs []client.Draft, err error) {
	for _, path := range files {
		e, err := r.prepareEntry(ctx, path, target{problem: slug})
		if err == nil {
			e.source, err = r.readFile(path)
		}
		if programs = append(programs, e.draft()); err != nil {
			return nil, err
		}
	}
	if len(programs) > 0 {
		return programs, nil
	}
	p, err := r.Problem(ctx, slug, "")
	if err != nil {
		return nil, err
	}
	languages, _, err := r.rulesFor(ctx, p)
	if err != nil {
		return nil, err
	}
	l, err := r.namedLanguage(languages, language)
	return []client.Draft{{Language: l.ID, Source: []byte(p.Starters[l.Syntax])}}, err
}

func (r *remote) printRehearsal(plan rehearse.Plan, report rehearse.Report) {
	r.println(r.Say("rehearse.summary", "Connected", report.Connected, "Contestants", report.Contestants, "Sent", report.Acknowledged,
		"Span", (time.Duration(report.SpanMS) * time.Millisecond).Round(100*time.Millisecond), "Lost", report.Lost, "Unjudged", report.Unjudged))
	for _, verdict := range slices.Sorted(maps.Keys(report.Verdicts)) {
		r.println(" ", r.Say("cli.fact", "Name", r.Say("verdict."+string(verdict)), "Value", report.Verdicts[verdict]))
	}
	var rows table
	for _, w := range report.Waits {
		rows.add(word(r.Say("wait."+w.Kind)), figure(w.Count), figure(w.MedianMS), figure(w.P99MS), figure(w.MaxMS))
	}
	r.println()
	r.printTable(rows.headed(r.Say("rehearse.waits"), r.Say("rehearse.count"), r.Say("rehearse.median"), "99%", r.Say("rehearse.longest")))
	if r.println(); len(report.Errors) == 0 {
		r.println(r.Say("rehearse.no_errors"))
	}
	for _, text := range slices.Sorted(maps.Keys(report.Errors)) {
		r.println(r.paint(red, r.Say("rehearse.error", "Count", report.Errors[text], "Cause", text)))
	}
	if report.SlotsNeeded > 0 {
		r.println(r.Say("rehearse.slots", "Interval", plan.Interval, "Needed", report.SlotsNeeded, "Slots", report.Slots))
	}
	r.println(r.Say("rehearse.removed"))
}
