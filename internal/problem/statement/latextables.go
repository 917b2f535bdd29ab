package statement

import (
	"regexp"
	"strconv"
	"strings"
)

// tableArguments says how many arguments each kind of table has before its columns.
var tableArguments = map[string]int{
	"tabular": 0, "longtable": 0, "tabu": 0, "tblr": 0, "tabular*": 1, "tabularx": 1, "tabulary": 1,
}

const maxSpan = 100

// plainColumns reduces a table's columns to the letters l, c and r, and the bars between them.
func plainColumns(columns string) string {
	var plain strings.Builder
	for in := newScanner(columns); !in.atEnd() && plain.Len() < 2*maxSpan; {
		switch letter := in.argument(); letter {
		case "l", "c", "r", "|":
			plain.WriteString(letter)
		case "@", "!", "<", ">":
			in.argument()
		case "*":
			times := spanOf(in.argument())
			in.rest = strings.Repeat(strings.ReplaceAll(in.argument(), "*", ""), times) + in.rest
			in.rest = in.rest[:min(len(in.rest), maxMath)]
		default:
			if len(letter) == 1 && isLetter(letter[0]) {
				plain.WriteString(alignmentOfColumn(letter, in))
			}
		}
	}
	return plain.String()
}

// alignmentOfColumn is for p{2cm}, X and the kinds that authors define, which they often call C and R.
func alignmentOfColumn(letter string, in *scanner) string {
	if in.groupFollows() {
		in.argument()
	}
	if letter == "C" || letter == "R" {
		return strings.ToLower(letter)
	}
	return "l"
}

func spanOf(number string) int {
	span, _ := strconv.Atoi(strings.TrimSpace(number)) // A malformed span is 0, and becomes 1.
	return min(max(span, 1), maxSpan)
}

var horizontalRules = regexp.MustCompile(`^(\s*\\(hline|(top|mid|bottom)rule(\[\w*\])?|addlinespace|end(first)?head|` +
	`end(last)?foot|(cline|hhline|cmidrule(\(\w*\))?)\{[^}]*\}))*\s*`)

// tableLayout is what a row needs to know of its table.
type tableLayout struct {
	alignments string // a letter for each column
	// covered says, by column, how many more rows lie beneath a \multirow.
	covered map[int]int
}

func alignmentsOf(columns string) string { return strings.ReplaceAll(plainColumns(columns), "|", "") }

func (c *converter) table(name string, body *scanner) string {
	body.skipArguments(tableArguments[name])
	layout := tableLayout{alignments: alignmentsOf(body.argument()), covered: map[int]int{}}
	body.rest = strings.ReplaceAll(body.rest, `\tabularnewline`, `\\`)
	var rows strings.Builder
	body.skipMatch(horizontalRules)
	for !body.atEnd() {
		rows.WriteString(c.tableRow(newScanner(body.until(`\\`)), layout))
		body.skipMatch(extraSpace)
		body.skipMatch(horizontalRules)
	}
	return block(wrap("table", wrap("tbody", rows.String())))
}

func (c *converter) tableRow(row *scanner, layout tableLayout) string {
	var cells strings.Builder
	// The added sign ends the last cell, which may be empty.
	row.rest += " &"
	for column := 0; !row.atEnd(); {
		cell := readCell(row.until("&"))
		if cell.alignment == "" && column < len(layout.alignments) {
			cell.alignment = layout.alignments[column : column+1]
		}
		content := c.compact(cell.source)
		if layout.covered[column] > 0 && content == "" {
			layout.covered[column]--
		} else {
			layout.covered[column] = cell.rows - 1
			cells.WriteString(wrap(cell.tag(), content))
		}
		column += cell.columns
	}
	return wrap("tr", cells.String())
}

type tableCell struct {
	source        string
	alignment     string
	columns, rows int
}

func readCell(source string) tableCell {
	cell := tableCell{columns: 1, rows: 1}
	in := newScanner(strings.TrimSpace(source))
	if in.take(`\multicolumn`) {
		cell.columns = spanOf(in.argument())
		cell.alignment = alignmentsOf(in.argument())
		in.rest = strings.TrimSpace(in.argument()) + in.rest
	}
	if in.take(`\multirow`) {
		in.option()
		cell.rows = spanOf(in.argument())
		in.skipArguments(1)
		in.option()
	}
	cell.source = in.all()
	return cell
}

func (cell tableCell) tag() string {
	tag := "td"
	if cell.columns > 1 {
		tag += attribute("colspan", strconv.Itoa(cell.columns))
	}
	if cell.rows > 1 {
		tag += attribute("rowspan", strconv.Itoa(cell.rows))
	}
	switch cell.alignment {
	case "c":
		tag += attribute("align", "center")
	case "r":
		tag += attribute("align", "right")
	}
	return tag
}
