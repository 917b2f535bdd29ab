package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
)

// The library makes a workbook with an empty sheet, and the rows are written into that here. Its own stream writer
// keeps 16 MB of a sheet and the whole packed file in memory, and sends nothing until the last row.

const sheetPart = "xl/worksheets/sheet1.xml"

// emptyBook is a workbook, with the XML of its sheet on either side of where the rows go.
type emptyBook struct {
	parts                 []*zip.File
	beforeRows, afterRows []byte
}

var loadEmptyBook = sync.OnceValues(func() (emptyBook, error) {
	packed, err := packEmptyBook()
	if err != nil {
		return emptyBook{}, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return emptyBook{}, err
	}
	sheet, err := fs.ReadFile(archive, sheetPart)
	if err != nil {
		return emptyBook{}, err
	}
	end := bytes.Index(sheet, []byte("</sheetData>"))
	if end < 0 {
		return emptyBook{}, errors.New("the empty workbook has no place for rows")
	}
	return emptyBook{parts: archive.File, beforeRows: sheet[:end], afterRows: sheet[end:]}, nil
})

func packEmptyBook() ([]byte, error) {
	f := excelize.NewFile()
	defer f.Close()
	out, err := f.NewStreamWriter(f.GetSheetName(0))
	if err != nil {
		return nil, err
	}
	// The second to fifth columns are wide, for names and schools.
	if err := out.SetColWidth(2, 5, 20); err != nil {
		return nil, err
	}
	frozenHeader := &excelize.Panes{
		Freeze:      true,
		YSplit:      1,
		TopLeftCell: "A2",
		ActivePane:  "bottomLeft",
	}
	if err := out.SetPanes(frozenHeader); err != nil {
		return nil, err
	}
	if err := out.Flush(); err != nil {
		return nil, err
	}
	packed, err := f.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

// WriteXLSX keeps the first row in view. It has one row in memory at a time. If rows fails, what has been written is
// no workbook.
func WriteXLSX(w io.Writer, rows Rows) error {
	book, err := loadEmptyBook()
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 3) })
	for _, part := range book.parts {
		if part.Name == sheetPart {
			err = book.writeSheet(archive, rows)
		} else {
			err = archive.Copy(part)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func (b emptyBook) writeSheet(archive *zip.Writer, rows Rows) error {
	out, err := archive.Create(sheetPart)
	if err != nil {
		return err
	}
	if _, err := out.Write(b.beforeRows); err != nil {
		return err
	}
	writer := rowWriter{out: out}
	if err := rows(writer.write); err != nil {
		return err
	}
	_, err = out.Write(b.afterRows)
	return err
}

type rowWriter struct {
	out     io.Writer
	columns []string // their names
	count   int
	number  []byte // of the row, in digits
	xml     bytes.Buffer
}

func (w *rowWriter) write(row []any) error {
	for len(w.columns) < len(row) {
		name, err := excelize.ColumnNumberToName(len(w.columns) + 1)
		if err != nil {
			return err
		}
		w.columns = append(w.columns, name)
	}
	w.count++
	if w.count > excelize.TotalRows {
		return excelize.ErrMaxRows
	}
	w.number = strconv.AppendInt(w.number[:0], int64(w.count), 10)
	w.xml.WriteString(`<row r="`)
	w.xml.Write(w.number)
	w.xml.WriteString(`">`)
	for i, cell := range row {
		w.xml.WriteString(`<c r="`)
		w.xml.WriteString(w.columns[i])
		w.xml.Write(w.number)
		w.addValue(cell)
	}
	w.xml.WriteString(`</row>`)
	_, err := w.xml.WriteTo(w.out)
	return err
}

// addValue ends a cell that has been written up to its address.
func (w *rowWriter) addValue(cell any) {
	switch cell := cell.(type) {
	case Number:
		w.xml.WriteString(`"><v>`)
		w.xml.WriteString(string(cell))
		w.xml.WriteString(`</v></c>`)
	case int:
		w.xml.WriteString(`"><v>`)
		w.xml.Write(strconv.AppendInt(w.xml.AvailableBuffer(), int64(cell), 10))
		w.xml.WriteString(`</v></c>`)
	case bool:
		if cell {
			w.xml.WriteString(`" t="b"><v>1</v></c>`)
		} else {
			w.xml.WriteString(`" t="b"><v>0</v></c>`)
		}
	case string:
		w.addText(cell)
	default:
		w.addText(fmt.Sprint(cell))
	}
}

func (w *rowWriter) addText(text string) {
	text = cutToCell(text)
	w.xml.WriteString(`" t="inlineStr"><is><t`)
	if len(strings.TrimSpace(text)) < len(text) {
		w.xml.WriteString(` xml:space="preserve"`)
	}
	w.xml.WriteByte('>')
	if strings.ContainsFunc(text, mayNeedEscape) {
		_ = xml.EscapeText(&w.xml, []byte(escapeCodes(text))) // a buffer takes everything
	} else {
		w.xml.WriteString(text)
	}
	w.xml.WriteString(`</t></is></c>`)
}

func mayNeedEscape(r rune) bool {
	return r < ' ' || r == '<' || r == '>' || r == '&' || r == '_' || r >= '\ufffd'
}

// code is how a workbook may write a character, as _x0041_ for A.
var code = regexp.MustCompile(`^_x[0-9A-Fa-f]{4}_`)

// escapeCodes keeps text that looks like a code from being read as one.
func escapeCodes(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	var escaped strings.Builder
	for i := range len(text) {
		escaped.WriteByte(text[i])
		if text[i] == '_' && code.MatchString(text[i:]) {
			escaped.WriteString("x005F_")
		}
	}
	return escaped.String()
}

// cutToCell leaves what Excel has room for, since it takes a workbook with more for a damaged one.
func cutToCell(text string) string {
	if len(text) <= excelize.TotalCellChars {
		return text
	}
	units := 0
	for i, r := range text {
		units += utf16.RuneLen(r)
		if units > excelize.TotalCellChars {
			return text[:i]
		}
	}
	return text
}
