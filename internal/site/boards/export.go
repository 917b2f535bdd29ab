package boards

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/sheet"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/download"
)

// Export is the whole scoreboard as the actor may see it. The public one has no student numbers, even for
// an organiser, since it is made to be passed on.
func (s *Service) Export(
	ctx context.Context, c access.Contest, extension string, asPublic bool,
) (download.File, error) {
	if err := c.CheckReadBoard(); err != nil {
		return download.File{}, err
	}
	lines, err := s.Whole(ctx, c, c.Audience(asPublic))
	if err != nil {
		return download.File{}, err
	}
	header := []any{
		"rank", "user", "name", "school", "student_number", "official", "points", "solved", "penalty", "qualified",
	}
	hasTeams := slices.ContainsFunc(lines, func(line contest.Line) bool { return line.IsTeam })
	if hasTeams {
		header = append(header, MemberHeadings...)
	}
	hasMedals := c.Medals != contest.Medals{}
	if hasMedals {
		header = append(header, "medal")
	}
	if c.ShowsProblems() {
		for _, p := range c.Problems {
			header = append(header, p.Slug)
		}
	}
	if c.OffersUpsolving() {
		header = append(header, "upsolved")
	}
	table := sheet.Table{header}
	for _, line := range lines {
		if asPublic {
			line.StudentNumber = ""
		}
		row := []any{
			line.Rank, line.User, line.Name, line.School, line.StudentNumber, line.Official,
			sheet.Number(line.Points.String()), line.Solved, line.Penalty, line.Qualifies,
		}
		if hasTeams {
			row = append(row, MemberCells(line)...)
		}
		if hasMedals {
			row = append(row, string(line.Medal))
		}
		for _, cell := range line.Cells {
			row = append(row, exportCell(c.Format.View(cell)))
		}
		if c.OffersUpsolving() {
			row = append(row, line.Upsolved())
		}
		table = append(table, row)
	}
	return download.Spreadsheet(c.Slug+"-leaderboard", extension, table), nil
}

// MemberHeadings are those of MemberCells.
var MemberHeadings = []any{"members", "member_names"}

// MemberCells list a team's members in a spreadsheet.
func MemberCells(line contest.Line) []any {
	return []any{strings.Join(line.Usernames, ", "), strings.Join(line.MemberNames, ", ")}
}

// exportCell has words where it has no single number, since Excel would take 2/45 for a date.
func exportCell(cell contest.CellView) any {
	var parts []string
	switch {
	case cell.HasPoints && cell.Pending == 0:
		return sheet.Number(cell.Points.String())
	case cell.HasPoints:
		parts = append(parts, cell.Points.String())
	case cell.Figure == contest.SolveTimeFigure:
		parts = append(parts, fmt.Sprintf("try %d at %d min", cell.Tries, cell.Minute))
	case cell.Figure == contest.WrongTriesFigure:
		parts = append(parts, fmt.Sprint(cell.Tries, " wrong"))
	}
	if cell.Pending > 0 {
		parts = append(parts, fmt.Sprint(cell.Pending, " pending"))
	}
	return strings.Join(parts, ", ")
}
