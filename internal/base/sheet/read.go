package sheet

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strconv"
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
}

const (
	maxColumns  = 100
	maxSheets   = 200
	maxUnpacked = 64 << 20
)

// Reading is a sheet of an xlsx, which has a name, or one way to cut a text into cells.
type Reading struct {
	Name string
	Rows []Row
}

// Read returns the visible sheets of an xlsx, or a text cut at each likely separator. A cell is as its
// author saw it, so a number that is shown with leading zeros keeps them.
func Read(data []byte, maxRows int) (readings []Reading, err error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) { // xls, or an xlsx with a password
		return nil, ErrUnreadable
	} else if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return readXLSX(data, maxRows)
	}
	text := textenc.Decode(data)
	for _, separator := range ",;\t，；|" {
		rows := cut(text, separator, maxRows)
		if len(rows) > maxRows {
			return nil, ErrTooLong
		}
		readings = append(readings, Reading{Rows: rows})
	}
	return readings, nil
}

// cut stops once it has more than maxRows. A line whose quotes do not pair is read on its own, since a
// lenient reader would take all the lines after it for one cell.
func cut(text string, separator rune, maxRows int) (rows []Row) {
	buffer := bufio.NewReader(nil) // a file may need a new reader for every line
	reader := func(text string, lenient bool) *csv.Reader {
		buffer.Reset(strings.NewReader(text))
		r := csv.NewReader(buffer)
		r.Comma, r.LazyQuotes, r.FieldsPerRecord, r.TrimLeadingSpace = separator, lenient, -1, separator != '\t'
		return r
	}
	for r, linesBefore := reader(text, false), 0; len(rows) <= maxRows; {
		from := r.InputOffset()
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err == nil {
			line, _ := r.FieldPos(0)
			rows = keep(rows, linesBefore+line, cells)
			continue
		}
		rest := strings.TrimLeft(text[from:], "\n")
		linesBefore += strings.Count(text[:len(text)-len(rest)], "\n") + 1
		var line string
		line, text, _ = strings.Cut(rest, "\n")
		cells, _ = reader(line, true).Read() // which takes any line
		rows, r = keep(rows, linesBefore, cells), reader(text, false)
	}
	return rows
}

func keep(rows []Row, line int, cells []string) []Row {
	if strings.TrimSpace(strings.Join(cells, "")) == "" {
		return rows
	}
	return append(rows, Row{line, append([]string(nil), cells[:min(len(cells), maxColumns)]...)})
}

func readXLSX(data []byte, maxRows int) (sheets []Reading, err error) {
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
	if f.SheetCount > maxSheets {
		return nil, ErrUnreadable
	}
	for _, name := range f.GetSheetList() {
		if visible, _ := f.GetSheetVisible(name); !visible {
			continue
		}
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
		sheets, maxRows = append(sheets, Reading{name, rows}), maxRows-len(rows)
	}
	return sheets, nil
}
