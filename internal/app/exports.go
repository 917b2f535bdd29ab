package app

import (
	"context"
	"fmt"
	"strings"

	"quarry/internal/base/sheet"
	"quarry/internal/contest"
)

// spreadsheet takes the extension csv or xlsx.
func spreadsheet(name, extension string, table sheet.Table) Download {
	if extension == "xlsx" {
		return Download{name + ".xlsx", table.WriteXLSX}
	}
	return Download{name + ".csv", table.WriteCSV}
}

// ExportBoard is the whole board as the caller may see it.
func (a *App) ExportBoard(ctx context.Context, caller Caller, slug, extension string, asPublic bool) (Download, error) {
	c, err := a.Contest(ctx, caller, slug)
	if err != nil {
		return Download{}, err
	}
	lines, err := a.wholeBoard(ctx, c, asPublic)
	table := sheet.Table{{"rank", "user", "name", "school", "student_number", "official", "points", "solved", "penalty", "qualified"}}
	for i := 0; i < len(c.Problems) && c.ShowsProblems(); i++ {
		table[0] = append(table[0], c.Problems[i].Slug)
	}
	for _, l := range lines {
		if asPublic {
			l.StudentNumber = ""
		}
		row := []any{l.Rank, l.User, l.Name, l.School, l.StudentNumber, l.Official, sheet.Number(l.Points.String()), l.Solved, l.Penalty, l.Qualifies}
		for _, cell := range l.Cells {
			row = append(row, exportCell(c.Format, cell))
		}
		table = append(table, row)
	}
	return spreadsheet(c.Slug+"-leaderboard", extension, table), err
}

// exportCell has words for ICPC, since Excel would take 2/45 for a date.
func exportCell(format contest.Format, c contest.Cell) any {
	var parts []string
	switch {
	case format == contest.ICPC && c.Solved:
		parts = append(parts, fmt.Sprintf("try %d at %d min", c.Tries, c.Minute))
	case format == contest.ICPC && c.Tries > 0:
		parts = append(parts, fmt.Sprint(c.Tries, " wrong"))
	case c.Tries > 0 && c.Pending == 0:
		return sheet.Number(c.Points.String())
	case c.Tries > 0:
		parts = append(parts, c.Points.String())
	}
	if c.Pending > 0 {
		parts = append(parts, fmt.Sprint(c.Pending, " pending"))
	}
	return strings.Join(parts, ", ")
}

// ExportQualifiers lists, once each, those of some finalised rounds and of the rounds that they exclude.
func (a *App) ExportQualifiers(ctx context.Context, caller Caller, slugs []string, extension string) (Download, error) {
	table := sheet.Table{{"contest", "rank", "user", "name", "school", "student_number"}}
	visited, listed := map[string]bool{}, map[int64]bool{}
	var add func(slugs []string) error
	add = func(slugs []string) error {
		for _, slug := range slugs {
			if visited[slug] {
				continue
			}
			visited[slug] = true
			c, err := a.adminContest(ctx, caller, slug)
			if err != nil {
				return err
			} else if !c.Finalised {
				return Refuse(Conflict, "not_finalised", "Slug", quote(slug))
			}
			lines, err := a.wholeBoard(ctx, c, false)
			if err == nil {
				err = add(c.Excludes)
			}
			for _, l := range lines {
				if l.Qualifies && !listed[l.ID] {
					listed[l.ID], table = true, append(table, []any{c.Slug, l.Rank, l.User, l.Name, l.School, l.StudentNumber})
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	err := add(slugs)
	return spreadsheet("qualifiers", extension, table), a.audit(ctx, caller, err, "qualifiers", strings.Join(slugs, " "), "")
}
