package cli

import (
	"cmp"
	"slices"

	"quarry/internal/cli/client"
	"quarry/internal/problem/puzzle"
)

// rowCells has the arguments and then the expected result, and rowTitles their names.
func rowCells(z *client.Puzzle, row puzzle.Row) []cell {
	cells := make([]cell, len(z.Params))
	for i, p := range z.Params[:min(len(z.Params), len(row.Args))] {
		cells[i] = word(row.Show(p.Name, p.Type, row.Args[i]))
	}
	return append(cells, word(row.Show("expected", z.Returns, row.Expected)))
}

func (c *console) rowTitles(z *client.Puzzle) (titles []string) {
	for _, p := range z.Params {
		titles = append(titles, p.Name)
	}
	return append(titles, c.Say("puzzle.expected"))
}

func (c *console) rowsTable(z *client.Puzzle, known []puzzle.Row) table {
	var rows table
	for _, row := range known {
		rows.add(rowCells(z, row)...)
	}
	return rows.headed(c.rowTitles(z)...)
}

// printMismatches prints a puzzle's table. If that is too wide, each case gets a line per value.
func (c *console) printMismatches(z *client.Puzzle, cases []puzzle.Case) {
	if len(cases) == 0 {
		return
	}
	var rows table
	for _, one := range cases {
		mark, yours := cell{text: "✓", style: green}, word(one.Show("actual", z.Returns, one.Actual))
		if one.ErrorKind != "" {
			yours.text = c.Say("failure." + string(one.ErrorKind))
		}
		if !one.Match {
			mark, yours.style = cell{text: "✗", style: red}, red
		}
		rows.add(slices.Concat([]cell{mark}, rowCells(z, one.Row), []cell{yours})...)
	}
	rows = rows.headed(slices.Concat([]string{""}, c.rowTitles(z), []string{c.Say("puzzle.yours")})...)
	laidOut, fits := c.layOut(rows), rows.width() <= cmp.Or(c.width, 100)
	if fits {
		c.println(laidOut[0])
	}
	for i, one := range cases {
		if fits {
			c.println(laidOut[i+1])
		} else {
			c.printTable(stacked(rows[0], rows[i+1]))
		}
		for _, note := range c.caseNotes(z, one) {
			c.println("", "", c.paint(faint, note))
		}
	}
	c.println()
}

// stacked turns a row that starts with a mark into a column.
func stacked(titles, row []cell) (rows table) {
	for i := 1; i < len(row); i++ {
		rows.add(cell{}, titles[i], row[i])
	}
	rows[0][0] = row[0]
	return rows
}

func (c *console) caseNotes(z *client.Puzzle, one puzzle.Case) (notes []string) {
	if one.Error != "" {
		notes = lines(one.Error)
	}
	if one.WrongType {
		notes = append(notes, c.Say("puzzle.wrong_type", "Type", z.Returns))
	}
	if d, spec := one.First, (&puzzle.Spec{Returns: z.Returns}); d != nil {
		notes = append(notes, c.Say("puzzle.first_difference", "Place", d.Place(), "Expected", d.Side(spec, d.Expected), "Actual", d.Side(spec, d.Actual)))
	}
	if one.NeedsEarlierCalls {
		notes = append(notes, c.Say("puzzle.earlier_calls"))
	}
	if one.Printed != "" {
		for _, line := range lines(one.Printed) {
			notes = append(notes, c.Say("cli.printed", "Text", line))
		}
	}
	return notes
}
