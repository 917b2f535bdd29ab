package cli

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"
)

type cell struct {
	text  string
	style style
	right bool
}

func word(text string) cell { return cell{text: text} }

func figure(n any) cell { return cell{text: fmt.Sprint(n), right: true} }

// table lines its columns up by their width on the screen, where a Chinese character takes two
// places. text/tabwriter counts it as one.
type table [][]cell

func (t *table) add(cells ...cell) { *t = append(*t, cells) }

const gutter = 2

func (t table) widths() (widths []int) {
	for _, row := range t {
		for i, c := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(inline(c.text)))
		}
	}
	return widths
}

func (t table) width() int {
	total := -gutter
	for _, w := range t.widths() {
		if w > 0 {
			total += w + gutter
		}
	}
	return total
}

// headed puts titles above the rows, each aligned as its column is. An empty column gets none.
func (t table) headed(titles ...string) table {
	head, widths := make([]cell, len(titles)), t.widths()
	for i, title := range titles {
		if i < len(widths) && widths[i] == 0 {
			continue
		}
		head[i] = cell{title, faint, len(t) > 0 && i < len(t[0]) && t[0][i].right}
	}
	return append(table{head}, t...)
}

// layOut gives a line for each row. A column with nothing in it takes no room.
func (c *console) layOut(t table) (lines []string) {
	widths := t.widths()
	for _, row := range t {
		var parts []string
		for i, cell := range row {
			text, padding := c.paint(cell.style, cell.text), strings.Repeat(" ", widths[i]-uniseg.StringWidth(inline(cell.text)))
			if widths[i] > 0 && cell.right {
				parts = append(parts, padding+text)
			} else if widths[i] > 0 {
				parts = append(parts, text+padding)
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(parts, strings.Repeat(" ", gutter)), " "))
	}
	return lines
}

func (c *console) printTable(t table) {
	for _, line := range c.layOut(t) {
		c.println(line)
	}
}
