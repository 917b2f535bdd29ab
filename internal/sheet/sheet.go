// Package sheet reads and writes spreadsheets, as CSV and as xlsx.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"quarry/internal/textenc"
)

// Number is a cell that is one. Any other cell is written as text.
type Number string

// Table is rows of strings, Numbers and ints.
type Table [][]any

// WriteCSV starts with the byte-order mark by which Excel knows UTF-8. Text that Excel would take
// for a formula gets an apostrophe before it.
func (t Table) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	for _, row := range t {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = fmt.Sprint(cell)
			if text, isText := cell.(string); isText && text != "" && strings.ContainsAny(text[:1], "=+-@\t\r") {
				cells[i] = "'" + text
			}
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// WriteXLSX keeps the first row in view.
func (t Table) WriteXLSX(w io.Writer) error {
	f := excelize.NewFile()
	defer f.Close()
	out, err := f.NewStreamWriter(f.GetSheetName(0))
	if err != nil {
		return err
	}
	err = errors.Join(out.SetColWidth(2, 5, 20), out.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	for i := 0; i < len(t) && err == nil; i++ {
		cells := make([]any, len(t[i]))
		for k, cell := range t[i] {
			if cells[k] = cell; isNumber(cell) {
				cells[k], _ = strconv.ParseFloat(fmt.Sprint(cell), 64) // our own text
			}
		}
		err = out.SetRow(fmt.Sprint("A", i+1), cells)
	}
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	return f.Write(w)
}

func isNumber(cell any) bool {
	_, ok := cell.(Number)
	return ok
}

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

const (
	maxColumns  = 100
	maxUnpacked = 64 << 20
)

// Read returns each way to read a file: the sheets of an xlsx, or a text cut at each likely separator.
// A cell is as its author saw it, so a number that is shown with leading zeros keeps them.
func Read(data []byte, maxRows int) (readings [][]Row, err error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) { // xls, or an xlsx with a password
		return nil, ErrUnreadable
	} else if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return readXLSX(data, maxRows)
	}
	text := textenc.Decode(data)
	for _, separator := range ",;\t，|" {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.LazyQuotes, r.FieldsPerRecord = separator, true, -1
		var rows []Row
		for cells, err := r.Read(); err == nil; cells, err = r.Read() {
			line, _ := r.FieldPos(0)
			if rows = keep(rows, line, cells); len(rows) > maxRows {
				return nil, ErrTooLong
			}
		}
		readings = append(readings, rows)
	}
	return readings, nil
}

func keep(rows []Row, line int, cells []string) []Row {
	if strings.TrimSpace(strings.Join(cells, "")) == "" {
		return rows
	}
	return append(rows, Row{line, append([]string(nil), cells[:min(len(cells), maxColumns)]...)})
}

func readXLSX(data []byte, maxRows int) (sheets [][]Row, err error) {
	defer func() {
		if recover() != nil { // the library trusts indexes that the file gives
			sheets, err = nil, ErrUnreadable
		}
	}()
	f, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, ErrUnreadable
	}
	defer f.Close()
	for _, name := range f.GetSheetList()[:min(f.SheetCount, 20)] {
		shown, shownErr := f.Rows(name)
		raw, rawErr := f.Rows(name)
		if shownErr != nil || rawErr != nil {
			continue // a chart
		}
		var rows []Row
		for line := 1; shown.Next() && raw.Next() && line <= excelize.TotalRows; line++ {
			cells, shownErr := shown.Columns()
			values, rawErr := raw.Columns(excelize.Options{RawCellValue: true})
			if shownErr != nil || rawErr != nil {
				return nil, ErrUnreadable
			}
			for i := range min(len(cells), len(values)) { // a long number is shown as 2.02E+11, but is all there
				if x, err := strconv.ParseFloat(values[i], 64); err == nil && strings.Contains(cells[i], "E+") && x < 1e15 && cells[i] != values[i] {
					cells[i] = strconv.FormatFloat(x, 'f', -1, 64)
				}
			}
			if rows = keep(rows, line, cells); len(rows) > maxRows {
				return nil, ErrTooLong
			}
		}
		sheets = append(sheets, rows)
	}
	return sheets, nil
}
