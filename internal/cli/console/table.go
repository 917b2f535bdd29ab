package console

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"
)

// gutter is the number of spaces between columns.
const gutter = 2

// Cell is a table's. Its text need not be safe.
type Cell struct {
	Text       string
	Style      Style
	AlignRight bool
}

// Word is a plain cell, aligned left.
func Word(text string) Cell { return Cell{Text: text} }

// Styled is a cell with a style, aligned left.
func Styled(style Style, text string) Cell { return Cell{Text: text, Style: style} }

// Figure is a plain cell, aligned right.
func Figure(value any) Cell { return Cell{Text: fmt.Sprint(value), AlignRight: true} }

func (c Cell) width() int { return uniseg.StringWidth(Inline(c.Text)) }

// Table lines its columns up by their width on the screen, where a Chinese character takes two
// places. text/tabwriter would count it as one. A column with nothing in it takes no room.
type Table [][]Cell

// Add appends a row.
func (t *Table) Add(cells ...Cell) { *t = append(*t, cells) }

func (t Table) columnWidths() []int {
	var widths []int
	for _, row := range t {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cell.width())
		}
	}
	return widths
}

// Width is how many places the table takes on the screen.
func (t Table) Width() int {
	total := -gutter
	for _, width := range t.columnWidths() {
		if width > 0 {
			total += width + gutter
		}
	}
	return total
}

// WithTitles puts titles above the rows, each aligned as its column is. An empty column gets none.
func (t Table) WithTitles(titles ...string) Table {
	widths := t.columnWidths()
	head := make([]Cell, len(titles))
	for i, title := range titles {
		if i < len(widths) && widths[i] == 0 {
			continue
		}
		head[i] = Styled(Faint, title)
		if len(t) > 0 && i < len(t[0]) {
			head[i].AlignRight = t[0][i].AlignRight
		}
	}
	return append(Table{head}, t...)
}

// PaintCell is Paint for a cell's text and style.
func (c *Console) PaintCell(cell Cell) string { return c.Paint(cell.Style, cell.Text) }

// LayOut gives a safe line for each row.
func (c *Console) LayOut(t Table) []string {
	widths := t.columnWidths()
	var lines []string
	for _, row := range t {
		var parts []string
		for i, cell := range row {
			if widths[i] > 0 {
				parts = append(parts, c.pad(cell, widths[i]))
			}
		}
		line := strings.Join(parts, strings.Repeat(" ", gutter))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}

func (c *Console) pad(cell Cell, width int) string {
	padding := strings.Repeat(" ", width-cell.width())
	if cell.AlignRight {
		return padding + c.PaintCell(cell)
	}
	return c.PaintCell(cell) + padding
}

// PrintTable prints a table as part of the result.
func (c *Console) PrintTable(t Table) {
	for _, line := range c.LayOut(t) {
		c.Println(line)
	}
}
