package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

const separators = ",;\t，；|"

func readText(text string, maxRows int) ([]Reading, error) {
	var readings []Reading
	for _, separator := range separators {
		c := cutter{separator: separator, buffer: bufio.NewReader(nil)}
		rows := c.cut(text, maxRows)
		if len(rows) > maxRows {
			return nil, ErrTooLong
		}
		readings = append(readings, Reading{Rows: rows})
	}
	return readings, nil
}

// cutter cuts text into cells at one separator.
type cutter struct {
	separator rune
	// buffer is shared by the CSV readers, since a file may need a new one for every line.
	buffer *bufio.Reader
}

// cut stops once it has more than maxRows. A line whose quotes do not pair is read on its own, since a
// lenient reader would take all the lines after it for one cell.
func (c cutter) cut(text string, maxRows int) []Row {
	var rows []Row
	linesBefore := 0 // the lines that have been cut from the front of text
	reader := c.newReader(text)
	for len(rows) <= maxRows {
		rowStart := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			before, badLine, after := cutAroundLine(text, rowStart)
			linesBefore += strings.Count(before, "\n") + 1
			rows = appendUnlessEmpty(rows, Row{Line: linesBefore, Cells: c.cutLeniently(badLine)})
			text = after
			reader = c.newReader(text)
			continue
		}
		line, _ := reader.FieldPos(0)
		rows = appendUnlessEmpty(rows, Row{Line: linesBefore + line, Cells: cells})
	}
	return rows
}

// cutAroundLine cuts a text around its first line from an offset on that is not empty.
func cutAroundLine(text string, offset int64) (before, line, after string) {
	fromLine := strings.TrimLeft(text[offset:], "\n")
	before = text[:len(text)-len(fromLine)]
	line, after, _ = strings.Cut(fromLine, "\n")
	return before, line, after
}

func (c cutter) cutLeniently(line string) []string {
	reader := c.newReader(line)
	reader.LazyQuotes = true
	cells, _ := reader.Read() // With lazy quotes, any line can be read.
	return cells
}

// newReader ends the use of the reader before it.
func (c cutter) newReader(text string) *csv.Reader {
	c.buffer.Reset(strings.NewReader(text))
	reader := csv.NewReader(c.buffer)
	reader.Comma = c.separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = c.separator != '\t'
	return reader
}
