// Package sheet reads and writes spreadsheets, as CSV and as xlsx.
package sheet

import (
	"bytes"
	"errors"
	"slices"
	"strings"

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
}

// Reading is a sheet of an xlsx, which has a name, or one way to cut a text into cells.
type Reading struct {
	Name string
	Rows []Row
}

const (
	maxColumns = 100

	zipMagic = "PK\x03\x04"
	// compoundMagic starts an xls, and an xlsx that has a password.
	compoundMagic = "\xd0\xcf\x11\xe0"
)

// Read returns the visible sheets of an xlsx, or a text cut at each likely separator. A cell is as its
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

func appendUnlessEmpty(rows []Row, line int, cells []string) []Row {
	if strings.TrimSpace(strings.Join(cells, "")) == "" {
		return rows
	}
	// The copy lets go of the memory of a very wide row.
	kept := slices.Clone(cells[:min(len(cells), maxColumns)])
	return append(rows, Row{Line: line, Cells: kept})
}
