package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quarry/internal/cli/client"
	"quarry/internal/contest"
)

// nameWidth keeps one long name from pushing everyone's figures off the screen.
const nameWidth = 32

func boardCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "board [CONTEST]", Short: "Show the practice board, or a contest's", Args: arguments(0, 1), ValidArgsFunction: firstArgument(suggest(contestSlugs)),
		Long:    "Show the top of the practice board, or of a contest's. Your own row is marked with > and always shown.",
		Example: "  quarry board\n  quarry board demo --top 50\n  quarry board demo --top 0 --json",
	}
	top := c.Flags().IntP("top", "n", 20, "how many rows to show; 0 shows all")
	return remoteCommand(c, func(ctx context.Context, r *remote, args []string) error {
		if *top < 0 {
			return r.fail("usage", r.Say("cli.bad_top"))
		} else if err := r.connect(ctx, anyone); err != nil {
			return err
		} else if len(args) == 0 {
			board, err := r.Leaderboard(ctx, *top, r.user)
			if err != nil {
				return err
			}
			return r.finish(board, nil, func() { r.printLeaderboard(board) })
		}
		event, err := r.Contest(ctx, args[0])
		if err != nil {
			return err
		}
		board, err := r.Board(ctx, args[0], *top)
		if err != nil {
			return err
		}
		return r.finish(board, nil, func() { r.printBoard(event, board) })
	})
}

// ranking makes a row of each item, and adds the user's own after a gap if it is not among them.
func ranking[T any](items []T, own *T, user func(T) string, cells func(T) []cell) (rows table) {
	isOwn := func(item T) bool { return own != nil && user(item) == user(*own) }
	add := func(item T) {
		row := append([]cell{{}}, cells(item)...)
		if isOwn(item) {
			row[0].text, row[0].style, row[1].style, row[2].style = ">", bold, bold, bold
		}
		rows.add(row...)
	}
	for _, item := range items {
		add(item)
	}
	if own != nil && !slices.ContainsFunc(items, isOwn) {
		if len(rows) > 0 {
			rows.add(cell{}, figure("…"))
		}
		add(*own)
	}
	return rows
}

func (r *remote) printLeaderboard(board client.Leaderboard) {
	rows := ranking(board.Items, board.Own, func(s client.Standing) string { return s.User }, func(s client.Standing) []cell {
		return []cell{figure(s.Rank), word(clip(inline(s.User), nameWidth)), figure(s.Points), figure(s.Solved), figure(s.Stars)}
	})
	if len(rows) == 0 {
		r.println(r.Say("leaderboard.empty"))
		return
	}
	r.printTable(rows.headed("", r.Say("label.rank"), r.Say("label.user"), r.Say("label.points"), r.Say("label.solved"), r.Say("label.stars")))
}

// printContest heads what is said of a contest with its title and its clock.
func (r *remote) printContest(c client.Contest) {
	phase := r.Say("phase.ended")
	if !c.Started() {
		phase = r.Say("cli.starts", "Time", c.StartsAt.Local().Format("2006-01-02 15:04 MST"))
	} else if left := c.EndsAt.Sub(c.Now); left > 48*time.Hour {
		phase = r.Say("cli.ends", "Time", c.EndsAt.Local().Format("2006-01-02 15:04 MST"))
	} else if !c.Ended() {
		phase = r.Say("cli.time_left", "Time", fmt.Sprintf("%d:%02d:%02d", int(left.Hours()), int(left.Minutes())%60, int(left.Seconds())%60))
	}
	r.println(r.paint(bold, c.Title), phase)
	r.println()
}

func (r *remote) printBoard(c client.Contest, board client.Board) {
	r.printContest(c)
	rows := r.boardTable(c, board, c.Tasks())
	if len(rows) == 1 {
		r.println(r.Say("contest.nobody"))
		return
	}
	legend := r.Say("legend." + string(c.Format))
	if r.width > 0 && rows.width() > r.width {
		rows, legend = r.boardTable(c, board, nil), r.Say("cli.too_narrow", "Width", rows.width())
	}
	r.printTable(rows)
	r.println()
	r.println(r.paint(faint, legend))
	if slices.ContainsFunc(board.Items, func(l client.Line) bool { return l.Qualified || !l.Official }) || board.Own != nil && !board.Own.Official {
		r.println(r.paint(faint, r.Say("legend.ranks")))
	}
	if board.Total > len(board.Items) {
		r.println(r.Say("cli.more_rows", "Shown", len(board.Items), "Total", board.Total))
	}
	if board.Frozen {
		r.println(r.paint(yellow, r.Say("cli.frozen")))
	}
}

func (r *remote) boardTable(c client.Contest, board client.Board, tasks []client.Task) table {
	titles := []string{"", r.Say("label.rank"), r.Say("label.user"), "", r.Say("label.points"), ""}
	if c.Format == contest.ICPC {
		titles[4], titles[5] = r.Say("label.solved"), r.Say("label.penalty")
	}
	for _, task := range tasks {
		titles = append(titles, task.Label)
	}
	return ranking(board.Items, board.Own, func(l client.Line) string { return l.User }, func(l client.Line) []cell {
		name := l.User
		if l.Name != "" {
			name = l.Name + " (" + l.User + ")"
		}
		row := []cell{figure(l.Rank), word(clip(inline(name), nameWidth)), {}, figure(l.Points), {}}
		if !l.Official {
			row[0].text = "*" + row[0].text
		} else if l.Qualified {
			row[2] = cell{text: "Q", style: green}
		}
		if c.Format == contest.ICPC {
			row[4] = figure(l.Penalty)
		}
		for _, p := range l.Problems[:min(len(l.Problems), len(tasks))] {
			row = append(row, boardCell(c.Format, p.Cell))
		}
		return row
	}).headed(titles...)
}

func boardCell(format contest.Format, c contest.Cell) cell {
	out := cell{text: ".", style: faint, right: true}
	switch {
	case format == contest.IOI && c.Tries > 0:
		out.text, out.style = c.Points.String(), plain
	case c.Solved && format == contest.Hunt:
		out.text = starsOf(c.Stars)
	case c.Solved:
		out.text = fmt.Sprintf("%d/%d", c.Tries, c.Minute)
	case c.Tries > 0:
		out.text, out.style = fmt.Sprint(-c.Tries), red
	}
	if c.Solved {
		out.style = green
	}
	if c.Pending > 0 {
		out.text, out.style = fmt.Sprint(strings.TrimPrefix(out.text, "."), "?", c.Pending), yellow
	}
	return out
}
