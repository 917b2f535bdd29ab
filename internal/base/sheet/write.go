package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Number is a decimal that an xlsx holds as a number. A plain string is held as text.
type Number string

// Rows calls write for each row of a spreadsheet, until that fails. A row has strings, Numbers, ints and bools.
// write does not keep it.
type Rows func(write func(row []any) error) error

// Table is rows that are all in memory.
type Table [][]any

// Rows is the table as Rows.
func (t Table) Rows(write func(row []any) error) error {
	for _, row := range t {
		if err := write(row); err != nil {
			return err
		}
	}
	return nil
}

// isFormula knows the full-width signs too, which East Asian versions of Excel take for the plain ones.
func isFormula(text string) bool {
	if text == "" {
		return false
	}
	if text[0] == '\t' || text[0] == '\r' || text[0] == '\n' {
		return true
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \t\n\f\r"))
	return strings.ContainsRune("-=+@＝＋－＠", first)
}

// Unguard takes off the apostrophe that WriteCSV puts before a formula, and reports whether the text had one.
func Unguard(text string) (plain string, wasGuarded bool) {
	if rest, ok := strings.CutPrefix(text, "'"); ok && isFormula(rest) {
		return rest, true
	}
	return text, false
}

// WriteCSV starts with the byte-order mark by which Excel knows UTF-8. Text that Excel would take
// for a formula gets an apostrophe before it.
func WriteCSV(w io.Writer, rows Rows) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	var cells []string
	err := rows(func(row []any) error {
		cells = cells[:0]
		for _, cell := range row {
			cells = append(cells, csvText(cell))
		}
		return out.Write(cells)
	})
	if err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

func csvText(cell any) string {
	switch cell := cell.(type) {
	case string:
		if isFormula(cell) {
			return "'" + cell
		}
		return cell
	case Number:
		return string(cell)
	case int:
		return strconv.Itoa(cell)
	case bool:
		return strconv.FormatBool(cell)
	default:
		return fmt.Sprint(cell)
	}
}
