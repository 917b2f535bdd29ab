// Package sheet reads and writes spreadsheets, as CSV and as xlsx.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Number is a cell that is one. Any other cell is written as text.
type Number string

// Table is rows of strings, Numbers and ints.
type Table [][]any

// formula has the full-width signs too, which East Asian versions of Excel take for the plain ones.
var formula = regexp.MustCompile(`^([\t\r\n]|\s*[-=+@＝＋－＠])`)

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
			if text, isText := cell.(string); isText && formula.MatchString(text) {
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
