package roster

import (
	"slices"
	"strings"

	"quarry/internal/base/sheet"
)

// headerWithin is how many rows are tried as the first header, since titles may come first.
const headerWithin = 20

// maxHeaders is the most different ones that a file may have.
const maxHeaders = 200

// table is the rows under a header, which has no cells if the file has none.
type table struct {
	sheet  string // "" in a text
	header sheet.Row
	rows   []sheet.Row
	titles []sheet.Row // above a sheet's first header
}

func (t table) headerKey() string { return strings.Join(t.header.Cells, "\x00") }

// headerScore counts the fields that a row names, or is 0 if none of them could be the username.
func headerScore(row sheet.Row) int {
	fields := fieldsNamed(row)
	if !slices.Contains(fields, Username) && !slices.Contains(fields, StudentNumber) {
		return 0
	}
	return len(fields)
}

func fieldsNamed(row sheet.Row) (fields []Field) {
	for column := range row.Width() {
		if m, ok := meaningOf(row.Cell(column)); ok && !slices.Contains(fields, m.field) {
			fields = append(fields, m.field)
		}
	}
	return fields
}

// start is where a reading's first header is.
type start struct {
	reading sheet.Reading
	row     int
	score   int
}

// findStart takes the first row that names two fields, or else the first that names one.
func findStart(reading sheet.Reading) start {
	best := start{reading: reading}
	for i, row := range reading.Rows[:min(len(reading.Rows), headerWithin)] {
		if score := headerScore(row); score > best.score && best.score < 2 {
			best.row, best.score = i, score
		}
	}
	return best
}

// findTables takes every sheet that has a header or, of the ways to cut a text, the one that makes the best. Sheets
// with just one likely heading are taken for notes, if another has more.
func findTables(readings []sheet.Reading) (tables []table) {
	var starts []start
	bestScore := 0
	for _, reading := range readings {
		found := findStart(reading)
		switch {
		case reading.Name != "" && found.score > 0:
			starts = append(starts, found)
		case reading.Name == "" && found.score > bestScore:
			starts = []start{found}
		}
		bestScore = max(bestScore, found.score)
	}
	for _, s := range starts {
		if s.score > 1 || bestScore == 1 {
			tables = append(tables, cutAtHeaders(s)...)
		}
	}
	return tables
}

// cutAtHeaders begins a table at each header, since a list made for printing repeats it on each page, and lists that
// were pasted together each have their own.
func cutAtHeaders(s start) []table {
	tables := []table{{sheet: s.reading.Name, header: s.reading.Rows[s.row], titles: s.reading.Rows[:s.row]}}
	for _, row := range s.reading.Rows[s.row+1:] {
		last := &tables[len(tables)-1]
		switch {
		case slices.Equal(row.Cells, last.header.Cells):
		case !isAnotherHeader(row):
			last.rows = append(last.rows, row)
		case len(last.rows) > 0:
			tables = append(tables, table{sheet: last.sheet, header: row})
		case headerScore(row) >= headerScore(last.header):
			last.header = row
		}
	}
	return tables
}

// isAnotherHeader is not true of someone called "user1" whose password is "password1".
func isAnotherHeader(row sheet.Row) bool {
	words := sheet.Row{Cells: make([]string, row.Width())}
	for column := range row.Width() {
		if cell := row.Cell(column); !hasDigit(cell) {
			words.Cells[column] = cell
		}
	}
	fields := fieldsNamed(words)
	isLogin := len(fields) == 2 && slices.Contains(fields, Password)
	return len(fields) > 1 && !isLogin && headerScore(words) > 0
}

// unnamedTable is for a file with no header that we know, whose columns the user must name. Of the first rows it
// takes the widest for the header, or for the first person.
func unnamedTable(readings []sheet.Reading, isHeaderless bool) (best table, found bool) {
	widest := 0
	for _, reading := range readings {
		for i, row := range reading.Rows[:min(len(reading.Rows), headerWithin)] {
			if width := countFilled(row); width > widest {
				widest = width
				best = table{sheet: reading.Name, header: row, rows: reading.Rows[i+1:], titles: reading.Rows[:i]}
				if isHeaderless {
					best = table{sheet: reading.Name, rows: reading.Rows}
				}
			}
		}
	}
	return best, widest > 0
}

func countFilled(row sheet.Row) (filled int) {
	for _, cell := range row.Cells {
		if strings.TrimSpace(cell) != "" {
			filled++
		}
	}
	return filled
}

// groupByHeader keeps the order in which the headers first come.
func groupByHeader(tables []table) (groups [][]table) {
	places := map[string]int{}
	for _, t := range tables {
		key := t.headerKey()
		if _, isKnown := places[key]; !isKnown {
			places[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], t)
	}
	return groups
}

// unreadSheets names those that are hidden, or have rows and no table.
func unreadSheets(readings []sheet.Reading, tables []table) (names []string) {
	isRead := map[string]bool{"": true}
	for _, t := range tables {
		isRead[t.sheet] = true
	}
	for _, reading := range readings {
		if !isRead[reading.Name] && (reading.Hidden || len(reading.Rows) > 0) {
			names = append(names, reading.Name)
		}
	}
	return names
}
