package roster

import (
	"fmt"
	"slices"
	"strconv"

	"quarry/internal/base/sheet"
	"quarry/internal/site/refusal"
)

// Column is one that has a heading or some text, and what it was read as.
type Column struct {
	// Key is its letter, as "B". Under a file's second header it is "2B", and so on.
	Key string
	// Sheet and Line are where its header first comes. Sheet is "" unless the people are on several.
	Sheet   string
	Line    int
	Heading string
	Sample  string // its first cell that is not empty, unless it has passwords
	Field   Field

	index int
	// isChosen says that the user has given it its field.
	isChosen bool
}

// layout is how the tables with one header are read.
type layout struct {
	columns []Column
	// blocks has the columns of each person that a row may list. Lists made for printing have two or three.
	blocks []map[Field]int
	width  int // of the header
}

// newLayout takes the number of the header from 1, and the user's fields by the columns' keys.
func newLayout(tables []table, number int, chosen map[string]Field) (layout, error) {
	l := layout{columns: listColumns(tables, number), width: tables[0].header.Width()}
	l.readHeadings(tables[0].rows)
	if err := l.choose(chosen); err != nil {
		return layout{}, err
	}
	l.findBlocks()
	for i, c := range l.columns {
		if m, _ := meaningOf(c.Heading); c.Field == Password || m.field == Password {
			l.columns[i].Sample = ""
		}
	}
	return l, nil
}

func listColumns(tables []table, number int) (columns []Column) {
	header := tables[0].header
	samples := make([]string, header.Width())
	for _, t := range tables {
		for _, row := range t.rows {
			samples = append(samples, make([]string, max(0, len(row.Cells)-len(samples)))...)
			for index, cell := range row.Cells {
				if samples[index] == "" && cell != "" {
					samples[index] = clean(cell)
				}
			}
		}
	}
	for index, sample := range samples {
		c := Column{
			Key:     sheet.ColumnName(index),
			Sheet:   tables[0].sheet,
			Line:    header.Line,
			Heading: shorten(clean(header.Cell(index))),
			Sample:  shorten(sample),
			Field:   Ignored,
			index:   index,
		}
		if number > 1 {
			c.Key = fmt.Sprint(number, c.Key)
		}
		if c.Heading != "" || c.Sample != "" {
			columns = append(columns, c)
		}
	}
	return columns
}

func shorten(text string) string {
	const longest = 100
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}

// readHeadings gives each field to the columns that have the best heading for it.
func (l *layout) readHeadings(rows []sheet.Row) {
	best := map[Field]int{}
	for _, c := range l.columns {
		if m, ok := meaningOf(c.Heading); ok {
			if rank, isNamed := best[m.field]; !isNamed || m.rank < rank {
				best[m.field] = m.rank
			}
		}
	}
	_, hasUsernames := best[Username]
	for i, c := range l.columns {
		m, ok := meaningOf(c.Heading)
		isCount := hasUsernames && isVague(c.Heading) && countsRows(rows, c.index)
		if ok && m.rank == best[m.field] && !isCount {
			l.columns[i].Field = m.field
		}
	}
}

// countsRows reports whether a column begins 1, 2, 3.
func countsRows(rows []sheet.Row, column int) bool {
	for i, row := range rows[:min(len(rows), 3)] {
		if clean(row.Cell(column)) != strconv.Itoa(i+1) {
			return false
		}
	}
	return len(rows) > 0
}

// choose moves a field to the column that the user names. Columns with one heading may share it, as blocks do.
func (l *layout) choose(chosen map[string]Field) error {
	for i, c := range l.columns {
		if field, ok := chosen[c.Key]; ok {
			l.columns[i].Field = field
			l.columns[i].isChosen = true
		}
	}
	for _, c := range l.columns {
		if !c.isChosen || c.Field == Ignored {
			continue
		}
		for i, other := range l.columns {
			if other.Field != c.Field || other.Heading == c.Heading {
				continue
			}
			if other.isChosen {
				return refusal.Invalid("field_twice", "First", c.Key, "Second", other.Key)
			}
			l.columns[i].Field = Ignored
		}
	}
	return nil
}

func (l *layout) count(field Field) (n int) {
	for _, c := range l.columns {
		if c.Field == field {
			n++
		}
	}
	return n
}

// findBlocks begins a block where a field comes again, if there are usernames for it. A lone column of schools or of
// classes is about all the people in a row.
func (l *layout) findBlocks() {
	most := max(l.count(Username), l.count(StudentNumber))
	if most == 0 {
		return
	}
	shared := map[Field]int{}
	l.blocks = []map[Field]int{{}}
	for i, c := range l.columns {
		_, comesAgain := l.blocks[len(l.blocks)-1][c.Field]
		switch {
		case c.Field == Ignored:
		case (c.Field == School || c.Field == Class) && l.count(c.Field) == 1:
			shared[c.Field] = c.index
		case !comesAgain:
			l.blocks[len(l.blocks)-1][c.Field] = c.index
		case len(l.blocks) < most:
			l.blocks = append(l.blocks, map[Field]int{c.Field: c.index})
		default:
			l.columns[i].Field = Ignored
		}
	}
	for _, block := range l.blocks {
		for field, index := range shared {
			if _, hasOwn := block[field]; !hasOwn {
				block[field] = index
			}
		}
	}
}

// checkChoices refuses a key that no column has, and a field that there is not.
func checkChoices(chosen map[string]Field, columns []Column) error {
	exists := map[string]bool{}
	for _, c := range columns {
		exists[c.Key] = true
	}
	for key, field := range chosen {
		if !exists[key] {
			return refusal.Invalid("no_column", "Name", refusal.Quote(key))
		}
		if !slices.Contains(Fields, field) {
			return refusal.Invalid("no_field", "Name", refusal.Quote(string(field)), "Fields", fmt.Sprint(Fields))
		}
	}
	return nil
}
