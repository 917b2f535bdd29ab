package sheet

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	maxSheets   = 200
	maxUnpacked = 64 << 20
	// exactBelow is where a spreadsheet starts to lose a number's digits: it keeps fifteen.
	exactBelow = 1e15
)

func readXLSX(data []byte, maxRows int) (sheets []Reading, err error) {
	// The library trusts indexes that the file gives, so a damaged file can make it panic.
	defer func() {
		if recover() != nil {
			sheets = nil
			err = ErrUnreadable
		}
	}()
	limits := excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil {
		return nil, ErrUnreadable
	}
	defer book.Close()
	if book.SheetCount > maxSheets {
		return nil, ErrUnreadable
	}
	parts := sheetParts(book)
	for _, name := range book.GetSheetList() {
		cursor, ok := openSheet(book, name)
		if !ok {
			sheets = append(sheets, Reading{Name: name, Hidden: true})
			continue
		}
		rows, err := cursor.readAll(maxRows)
		if err != nil {
			return nil, err
		}
		merges, err := readMerges(parts[name])
		if err != nil {
			return nil, err
		}
		noteMerges(rows, merges)
		sheets = append(sheets, Reading{Name: name, Rows: rows})
		maxRows -= len(rows)
	}
	return sheets, nil
}

// sheetCursor goes through a sheet twice in step, since the library gives each row in one form only.
type sheetCursor struct {
	shown  *excelize.Rows
	stored *excelize.Rows
}

// openSheet reports false for a sheet that is hidden, or is a chart.
func openSheet(book *excelize.File, name string) (sheetCursor, bool) {
	visible, err := book.GetSheetVisible(name)
	if err != nil || !visible {
		return sheetCursor{}, false
	}
	shown, err := book.Rows(name)
	if err != nil {
		return sheetCursor{}, false
	}
	stored, err := book.Rows(name)
	if err != nil {
		return sheetCursor{}, false
	}
	return sheetCursor{shown: shown, stored: stored}, true
}

func (c sheetCursor) readAll(maxRows int) ([]Row, error) {
	var rows []Row
	for line := 1; c.shown.Next() && c.stored.Next() && line <= excelize.TotalRows; line++ {
		isHidden := c.shown.GetRowOpts().Hidden // Reading the cells moves this on to the next row.
		cells, err := c.shown.Columns()
		if err != nil {
			return nil, ErrUnreadable
		}
		values, err := c.stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, ErrUnreadable
		}
		for i := range min(len(cells), len(values)) {
			cells[i] = withAllDigits(cells[i], values[i])
		}
		rows = appendUnlessEmpty(rows, Row{Line: line, Cells: cells, Hidden: isHidden})
		if len(rows) > maxRows {
			return nil, ErrTooLong
		}
	}
	return rows, nil
}

// withAllDigits writes out a long number that is shown as 2.02E+11, if the file still has all of it.
func withAllDigits(shown, stored string) string {
	if shown == stored || !strings.Contains(shown, "E+") {
		return shown
	}
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil || math.IsNaN(number) || number >= exactBelow {
		return shown
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
