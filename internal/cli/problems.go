package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"quarry/internal/cli/client"
	"quarry/internal/contest"
	"quarry/internal/result"
)

// listed is a problem with how the user stands on it.
type listed struct {
	client.Summary
	Solved bool `json:"solved"`
	// The rest is for a contest.
	Label  string `json:"label,omitempty"`
	Sector string `json:"sector,omitempty"`
	Tried  bool   `json:"tried,omitempty"`
	Locked bool   `json:"locked,omitempty"`
}

func problemsCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "problems", Short: "List the problems, with your stars", Args: arguments(0, 0), ValidArgsFunction: cobra.NoFileCompletions,
		Long:    "List the problems that are open for practice, or those of a contest.\n\n✓ marks those that you have solved. In a contest, ✗ marks those that you have only tried.",
		Example: "  quarry problems\n  quarry problems --search ring\n  quarry problems --contest demo --json",
	}
	search := c.Flags().StringP("search", "s", "", "only those with this `TEXT` in their slug or title")
	slug := c.Flags().StringP("contest", "c", "", "those of this `CONTEST`")
	complete(c, "contest", suggest(contestSlugs))
	return remoteCommand(c, func(ctx context.Context, r *remote, _ []string) error {
		if err := r.connect(ctx, anyone); err != nil {
			return err
		} else if *slug != "" {
			return r.listContest(ctx, *slug, *search)
		}
		summaries, err := r.Problems(ctx, *search)
		if err != nil {
			return err
		}
		items := []listed{}
		for _, s := range summaries {
			items = append(items, listed{Summary: s, Solved: s.Rating > 0})
		}
		return r.finish(map[string]any{"items": items}, nil, func() { r.printProblems(items, true, "") })
	})
}

func (r *remote) listContest(ctx context.Context, slug, search string) error {
	c, err := r.Contest(ctx, slug)
	if err != nil {
		return err
	}
	items, err := r.readTasks(ctx, c)
	if err == nil && r.user != "" {
		err = r.markTasks(ctx, c, items)
	}
	if err != nil {
		return err
	}
	items = slices.DeleteFunc(items, func(p listed) bool {
		return !strings.Contains(strings.ToLower(p.Slug+"\n"+p.Title), strings.ToLower(search))
	})
	return r.finish(map[string]any{"items": items}, nil, func() {
		if r.printContest(c); len(c.Sectors) > 0 {
			r.printProblems(items, c.Format == contest.Hunt, " --contest "+c.Slug)
		}
		if c.Entry == nil && !c.Ended() {
			r.println(r.Say("cli.join", "URL", r.Page("contests", c.Slug)))
		}
	})
}

// readTasks asks for each problem, as a contest gives only their slugs.
func (r *remote) readTasks(ctx context.Context, c client.Contest) ([]listed, error) {
	tasks := c.Tasks()
	items := make([]listed, len(tasks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for i, task := range tasks {
		items[i] = listed{Summary: client.Summary{Slug: task.Slug}, Label: task.Label, Sector: task.Sector, Locked: true}
		if task.Slug == "" {
			continue
		}
		group.Go(func() error {
			p, err := r.Problem(ctx, task.Slug, c.Slug)
			if slices.Contains([]string{"sector_locked", "not_entered", "disqualified", "sign_in"}, client.Code(err)) {
				return nil
			}
			p.Rating = 0 // which is that of practice
			items[i].Summary, items[i].Locked = p.Summary, false
			return err
		})
	}
	return items, group.Wait()
}

// markTasks goes by the user's submissions, which unlike the board are never frozen.
func (r *remote) markTasks(ctx context.Context, c client.Contest, items []listed) error {
	submissions, err := r.Submissions(ctx, c.Slug, 0)
	for _, s := range submissions {
		if i := slices.IndexFunc(items, func(p listed) bool { return p.Slug == s.Problem }); i >= 0 && s.Report != nil {
			p := &items[i]
			p.Tried, p.Solved, p.Rating = true, p.Solved || s.Verdict == result.Accepted, max(p.Rating, s.Rating)
		}
	}
	return err
}

func (r *remote) printProblems(items []listed, starred bool, getFlags string) {
	if len(items) == 0 {
		r.println(r.Say("cli.no_problems"))
		return
	}
	var rows table
	var solved int
	var next *listed // in practice the easiest that is left, and in a contest the first
	for _, p := range items {
		mark, title, kind := word(""), word(clip(inline(p.Title), 40)), word(r.Say("kind."+string(p.Kind)))
		earned, worth := cell{text: starsOf(p.Rating), style: faint}, figure(p.Weight)
		switch {
		case p.Solved:
			mark, earned.style = cell{text: "✓", style: green}, yellow
			solved++
		case p.Locked:
			title, kind, earned.text, worth.text = cell{text: r.Say("contest.locked"), style: faint}, word(""), "", ""
		case p.Tried:
			mark = cell{text: "✗", style: red}
		}
		if !p.Solved && !p.Locked && (next == nil || p.Label == "" && p.Weight < next.Weight) {
			next = &p
		}
		if rows.add(mark, word(p.Label), word(p.Slug), title, kind); starred {
			rows[len(rows)-1] = append(rows[len(rows)-1], earned, worth)
		}
	}
	titles := []string{"", "", r.Say("label.problem"), r.Say("label.title"), r.Say("label.kind"), r.Say("label.stars"), r.Say("cli.weight")}
	r.printTable(rows.headed(titles[:len(rows[0])]...))
	if r.println(); r.user != "" {
		r.println(r.Say("cli.solved", "Solved", solved, "Count", len(items)))
	}
	if next != nil {
		r.println(r.Say("cli.next", "Command", "quarry get "+next.Slug+getFlags))
	}
}
