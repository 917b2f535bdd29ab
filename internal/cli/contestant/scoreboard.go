package contestant

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/cli/client"
	"quarry/internal/cli/console"
	"quarry/internal/cli/remote"
	"quarry/internal/contest"
	"quarry/internal/web/wire"
)

func showScoreboard(ctx context.Context, s *remote.Session, slug string, top int) error {
	c, err := s.Client.Contest(ctx, slug)
	if err != nil {
		return err
	}
	readBoard := s.Client.Board
	if isInVirtualRun(c) {
		readBoard = s.Client.VirtualBoard
	}
	board, err := readBoard(ctx, slug, top)
	if err != nil {
		return err
	}
	return s.PrintResult(board, func() { printScoreboard(s.Console, c, board) })
}

func printScoreboard(out *console.Console, c wire.Contest, board client.Board) {
	printContestHeading(out, c)
	if len(board.Items) == 0 && board.Own == nil {
		out.Println(out.Say("contest.nobody"))
		return
	}
	rows := scoreboardTable(out, c.Format, board, columnsOf(c))
	legend := out.Say("legend." + string(c.Format))
	if out.Width > 0 && rows.Width() > out.Width {
		legend = out.Say("cli.too_narrow", "Width", rows.Width())
		rows = scoreboardTable(out, c.Format, board, nil)
	}
	out.PrintTable(rows)
	out.Println()
	out.Println(out.Paint(console.Faint, legend))
	if c.Upsolve && !c.Now.Before(c.OverAt) {
		out.Println(out.Paint(console.Faint, out.Say("legend.upsolves")))
	}
	if needsRankLegend(board) {
		out.Println(out.Paint(console.Faint, out.Say("legend.ranks")))
	}
	if board.Total > len(board.Items) {
		out.Println(out.Say("cli.more_rows", "Shown", len(board.Items), "Total", board.Total))
	}
	if board.Sealed {
		out.Println(out.Paint(console.Yellow, out.Say("clocks.sealed")))
	}
	if isInVirtualRun(c) {
		out.Println(out.Paint(console.Yellow, out.Say("clocks.virtual_now")))
	}
	if board.Frozen {
		out.Println(out.Paint(console.Yellow, out.Say("cli.frozen")))
	}
}

func needsRankLegend(board client.Board) bool {
	if board.Own != nil && !board.Own.Official {
		return true
	}
	return slices.ContainsFunc(board.Items, func(line wire.Line) bool { return line.Qualified || !line.Official })
}

// scoreboardTable has the totals, and a cell for each of the columns.
func scoreboardTable(out *console.Console, format contest.Format, board client.Board, columns []column) console.Table {
	// The columns with no title are for the mark of the user's own row, and for a medal and that of a qualifier.
	titles := []string{"", out.Say("label.rank"), out.Say("label.user"), ""}
	if format.Traits().Penalty {
		titles = append(titles, out.Say("label.solved"), out.Say("label.penalty"))
	} else {
		titles = append(titles, out.Say("label.points"))
	}
	for _, column := range columns {
		titles = append(titles, column.label)
	}
	rows := rankingTable(board.Items, board.Own, func(line wire.Line) rankedRow {
		return scoreboardRow(out, format, line, len(columns))
	})
	return rows.WithTitles(titles...)
}

func scoreboardRow(out *console.Console, format contest.Format, line wire.Line, columnCount int) rankedRow {
	row := rankedRow{user: line.User, rank: console.Figure(line.Rank), name: line.User}
	if line.Name != "" {
		row.name = line.Name + " (" + line.User + ")"
	}
	if len(line.Members) > 0 {
		row.name += " (" + strings.Join(line.Members, ", ") + ")"
	}
	var qualifier console.Cell
	switch {
	case !line.Official:
		row.rank.Text = "*" + row.rank.Text
	case line.Qualified:
		qualifier = console.Styled(console.Green, "Q")
	}
	if line.Medal != "" {
		qualifier.Text = strings.TrimSpace(out.Say("medal."+string(line.Medal)) + " " + qualifier.Text)
	}
	row.rest = []console.Cell{qualifier, console.Figure(line.Points)}
	if format.Traits().Penalty {
		row.rest = append(row.rest, console.Figure(line.Penalty))
	}
	for _, cell := range line.Problems[:min(len(line.Problems), columnCount)] {
		row.rest = append(row.rest, scoreboardCell(format.View(cell.ContestCell())))
	}
	return row
}

func scoreboardCell(view contest.CellView) console.Cell {
	cell := console.Cell{Text: figureOf(view), AlignRight: true}
	switch {
	case view.Pending > 0:
		cell.Text += fmt.Sprint("?", view.Pending)
		cell.Style = console.Yellow
	case view.Solved:
		cell.Style = console.Green
	case view.Figure == contest.WrongTriesFigure:
		cell.Style = console.Red
	case view.Figure == contest.NoFigure:
		cell.Text = "."
		cell.Style = console.Faint
	}
	if view.Upsolve.Score > 0 {
		cell.Text += "(" + view.Upsolve.Score.String() + ")"
	} else if view.Upsolve.Solved {
		cell.Text += "(+)"
	}
	return cell
}

func figureOf(view contest.CellView) string {
	switch view.Figure {
	case contest.StarsFigure:
		return console.Stars(view.Stars)
	case contest.SolveTimeFigure:
		return fmt.Sprintf("%d/%d", view.Tries, view.Minute)
	case contest.WrongTriesFigure:
		return fmt.Sprint(-view.Tries)
	case contest.ScoreFigure:
		return view.Points.String()
	default:
		return ""
	}
}
