// Package roster reads a list of people from a spreadsheet, as a registrar sends it.
package roster

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
)

// MaxPeople is the most that one file may list.
const MaxPeople = 20_000

// maxRows leaves room for titles, and for sheets of something else.
const maxRows = 2 * MaxPeople

// ErrNoHeader means that no row names a column of usernames or student numbers.
var ErrNoHeader = errors.New("no header")

// Person is a row. If it gives no username, the student number is the username.
type Person struct {
	Sheet         string // "" unless the people are on several sheets
	Line          int
	Username      string
	Name          string
	School        string
	StudentNumber string
	Password      string
	// Mangled says that a spreadsheet has turned the student number into something like 2.02E+11.
	Mangled bool
}

// Read returns the people on every sheet of an xlsx that has a header, or in a text.
//
// For a text, encoding is "" or a label that the user gave, and used names the encoding that was
// used, or is "" if the file was Unicode. Besides ErrNoHeader, the errors are sheet.ErrUnreadable,
// sheet.ErrTooLong and textenc.ErrUnknownEncoding.
func Read(data []byte, encoding string) (people []Person, used string, err error) {
	readings, used, err := sheet.Read(data, encoding, maxRows)
	if err != nil {
		return nil, "", err
	}
	tables := findTables(readings)
	if len(tables) == 0 {
		return nil, "", ErrNoHeader
	}
	if len(tables) == 1 {
		tables[0].sheet = ""
	}
	people = []Person{}
	for _, t := range tables {
		for _, row := range t.rows {
			// A list made for printing repeats its header on each page.
			if !slices.Equal(row.Cells, t.header.Cells) {
				people = append(people, t.person(row))
			}
		}
	}
	return people, used, nil
}

var scientific = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)

func (t table) person(row sheet.Row) Person {
	number := norm.NFKC.String(t.cell(row, studentNumberField))
	username := cmp.Or(t.cell(row, usernameField), number)
	return Person{
		Sheet:         t.sheet,
		Line:          row.Line,
		Username:      username,
		Name:          t.cell(row, nameField),
		School:        t.cell(row, schoolField),
		StudentNumber: number,
		Password:      t.cell(row, passwordField),
		Mangled:       scientific.MatchString(number) || scientific.MatchString(username),
	}
}

func (t table) cell(row sheet.Row, f field) string {
	column, ok := t.columns[f]
	if !ok || column >= len(row.Cells) {
		return ""
	}
	return clean(row.Cells[column])
}

var invisible = strings.NewReplacer("\u200b", "", "\ufeff", "", "\x00", "")

// clean removes stray space, and the marks by which people make a spreadsheet keep a cell as text.
func clean(cell string) string {
	cell = textenc.Printable(invisible.Replace(cell))
	cell = strings.Join(strings.Fields(cell), " ")
	if inner, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(cell, "'")
}
