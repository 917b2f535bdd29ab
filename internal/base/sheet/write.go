package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Number is a decimal that an xlsx holds as a number. A plain string is held as text.
type Number string

// Table is rows of strings, Numbers and ints.
type Table [][]any

// formula has the full-width signs too, which East Asian versions of Excel take for the plain ones.
var formula = regexp.MustCompile(`^([\t\r\n]|\s*[-=+@＝＋－＠])`)

// Unguard takes off the apostrophe that WriteCSV puts before a formula, and reports whether the text had one.
func Unguard(text string) (plain string, wasGuarded bool) {
	if rest, ok := strings.CutPrefix(text, "'"); ok && formula.MatchString(rest) {
		return rest, true
	}
	return text, false
}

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
	// The second to fifth columns are wide, for names and schools.
	if err := out.SetColWidth(2, 5, 20); err != nil {
		return err
	}
	frozenHeader := &excelize.Panes{
		Freeze:      true,
		YSplit:      1,
		TopLeftCell: "A2",
		ActivePane:  "bottomLeft",
	}
	if err := out.SetPanes(frozenHeader); err != nil {
		return err
	}
	for i, row := range t {
		if err := out.SetRow(fmt.Sprint("A", i+1), xlsxCells(row)); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return f.Write(w)
}

func xlsxCells(row []any) []any {
	cells := make([]any, len(row))
	for i, cell := range row {
		cells[i] = cell
		if number, ok := cell.(Number); ok {
			cells[i], _ = strconv.ParseFloat(string(number), 64) // A Number is text that we wrote.
		}
	}
	return cells
}
