// Package sheet reads and writes spreadsheets, as CSV and as xlsx.
package sheet

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"quarry/internal/base/textenc"
)

// Reasons why a file cannot be read.
var (
	ErrUnreadable = errors.New("not a CSV or xlsx file")
	ErrTooLong    = errors.New("too many rows")
)

// Row is a row that is not empty, with its number from 1.
type Row struct {
	Line  int
	Cells []string
	// Hidden says that a filter, or its author, has put it out of sight.
	Hidden bool
	// merged has the text of each cell that is merged down over this row.
	merged []string
}

// Cell is what a column shows beside the row, which may be a merged cell that begins further up.
func (r Row) Cell(column int) string {
	switch {
	case column < 0:
		return ""
	case column < len(r.merged) && r.merged[column] != "":
		return r.merged[column]
	case column < len(r.Cells):
		return r.Cells[column]
	}
	return ""
}

// Width counts the columns up to the last that Cell has text for.
func (r Row) Width() int { return max(len(r.Cells), len(r.merged)) }

// ColumnName is A for column 0.
func ColumnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // No row that we keep is too wide for it.
	return name
}

// Reading is a sheet of an xlsx, which has a name, or one way to cut a text into cells. A sheet that is hidden, or
// is a chart, has no rows.
type Reading struct {
	Name   string
	Hidden bool
	Rows   []Row
}

const (
	maxColumns = 100

	zipMagic = "PK\x03\x04"
	// compoundMagic starts an xls, and an xlsx that has a password.
	compoundMagic = "\xd0\xcf\x11\xe0"
)

// Read returns the sheets of an xlsx, or a text cut at each likely separator. A cell is as its
// author saw it, so a number that is shown with leading zeros keeps them.
//
// For a text, encoding and used are as in textenc.DecodeAs, whose error it passes on. An xlsx is always Unicode.
func Read(data []byte, encoding string, maxRows int) (readings []Reading, used string, err error) {
	if bytes.HasPrefix(data, []byte(compoundMagic)) {
		return nil, "", ErrUnreadable
	}
	if bytes.HasPrefix(data, []byte(zipMagic)) {
		readings, err = readXLSX(data, maxRows)
		return readings, "", err
	}
	text, used, err := textenc.DecodeAs(data, encoding)
	if err != nil {
		return nil, "", err
	}
	readings, err = readText(text, maxRows)
	if err != nil {
		return nil, "", err
	}
	return readings, used, nil
}

func appendUnlessEmpty(rows []Row, row Row) []Row {
	if strings.TrimSpace(strings.Join(row.Cells, "")) == "" {
		return rows
	}
	// The copy lets go of the memory of a very wide row.
	row.Cells = slices.Clone(row.Cells[:min(len(row.Cells), maxColumns)])
	return append(rows, row)
}
