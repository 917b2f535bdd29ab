// Package roster reads a list of people from a spreadsheet, as a registrar sends it.
//
// A file is cut into tables, one under each header. A header's layout says which field each column has, and how many
// people a row lists. What the reader cannot be sure of, it hands to the user: every column with what it was read
// as, every sheet that was not read, and a fault or a doubt on each row that does not look like the others.
package roster

import (
	"errors"
	"slices"
	"strings"

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
	"quarry/internal/site/refusal"
)

// MaxPeople is the most that one file may list.
const MaxPeople = 20_000

// maxRows leaves room for titles, and for sheets of something else.
const maxRows = 2 * MaxPeople

// ErrNoHeader means that no row names a column of usernames or student numbers.
var ErrNoHeader = errors.New("no header")

// Options are what the user has said of a file.
type Options struct {
	Encoding string // a label such as "big5", or ""
	// Columns has fields by the keys of columns, in place of what their headings say.
	Columns map[string]Field
	// Headerless says that the first row is a person, in a file that has no header that we know.
	Headerless bool
	// FillDown gives a row that has no school or no class those of the row above.
	FillDown bool
	// LeaveOut has usernames whose rows are to be skipped.
	LeaveOut []string
}

// Roster is what a file says.
type Roster struct {
	People   []Person
	Columns  []Column
	Encoding string // in which it was read, or "" if it was Unicode or a workbook
	// Samples show a cell of it in each encoding that the user may choose, if there is a choice.
	Samples []Sample
	// UnreadSheets are hidden, or have no header.
	UnreadSheets []string
	// Titles are the rows above a header, which are not read either.
	Titles []Title
	// HasHeader says that some row names a column of usernames or student numbers.
	HasHeader bool
	// HasGaps says that FillDown makes a difference.
	HasGaps bool
}

// Title is a row above a header.
type Title struct {
	Sheet string // as in Person
	Line  int
	Text  string
}

// Has reports whether some column is read as a field.
func (r Roster) Has(field Field) bool {
	return slices.ContainsFunc(r.Columns, func(c Column) bool { return c.Field == field })
}

// NamesTeams reports whether some column has the heading of one of teams, which ReadTeams reads.
func (r Roster) NamesTeams() bool {
	return slices.ContainsFunc(r.Columns, func(c Column) bool {
		return slices.Contains(teamHeadings, asHeading(c.Heading))
	})
}

// HasUsernames is false if nobody can be read until the user names a column.
func (r Roster) HasUsernames() bool { return r.Has(Username) || r.Has(StudentNumber) }

// Read returns the people on every visible sheet of an xlsx that has a header, or in a text. Its errors are refusals.
func Read(data []byte, options Options) (Roster, error) {
	readings, used, err := sheet.Read(data, options.Encoding, maxRows)
	if err != nil {
		return Roster{}, explain(err)
	}
	tables := findTables(readings)
	r := Roster{Encoding: used, HasHeader: len(tables) > 0}
	if !r.HasHeader {
		t, found := unnamedTable(readings, options.Headerless)
		if !found {
			return Roster{}, explain(ErrNoHeader)
		}
		tables = []table{t}
	}
	r.UnreadSheets = unreadSheets(readings, tables)
	if tables[0].sheet == tables[len(tables)-1].sheet {
		for i := range tables {
			tables[i].sheet = ""
		}
	}
	if err := r.readTables(tables, options); err != nil {
		return Roster{}, err
	}
	doubtPeople(r.People)
	if used != "" {
		doubtEncoding(r.People, used, options.Encoding != "")
	}
	leaveOut(r.People, options.LeaveOut)
	if used != "" || options.Encoding != "" {
		r.Samples = sampleEncodings(data)
	}
	return r, checkChoices(options.Columns, r.Columns)
}

func (r *Roster) readTables(tables []table, options Options) error {
	groups := groupByHeader(tables)
	if len(groups) > maxHeaders {
		return refusal.TooLarge("too_many_headers", "Max", maxHeaders)
	}
	layouts := map[string]layout{}
	for i, group := range groups {
		l, err := newLayout(group, i+1, options.Columns)
		if err != nil {
			return err
		}
		layouts[group[0].headerKey()] = l
		r.Columns = append(r.Columns, l.columns...)
	}
	for _, t := range tables {
		for _, row := range t.titles {
			text := shorten(clean(strings.Join(row.Cells, " ")))
			r.Titles = append(r.Titles, Title{Sheet: t.sheet, Line: row.Line, Text: text})
		}
		l := layouts[t.headerKey()]
		for _, block := range l.blocks {
			people := l.people(t, block)
			r.HasGaps = fillGaps(people, options.FillDown) || r.HasGaps
			r.People = append(r.People, people...)
			if len(r.People) > MaxPeople {
				return explain(sheet.ErrTooLong)
			}
		}
	}
	return nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, textenc.ErrUnknownEncoding):
		return refusal.Invalid("unknown_encoding")
	case errors.Is(err, ErrNoHeader):
		return refusal.Invalid("no_header")
	case errors.Is(err, sheet.ErrTooLong):
		return refusal.TooLarge("too_many_rows", "Max", MaxPeople)
	default:
		return refusal.Invalid("bad_sheet")
	}
}
