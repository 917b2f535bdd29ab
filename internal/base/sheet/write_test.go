package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestAWorkbookHasEachCellAsItsOwnTypeAndText(t *testing.T) {
	type cell struct {
		value any
		kind  excelize.CellType
		text  string
	}
	cells := []cell{
		{7, excelize.CellTypeUnset, "7"},
		{Number("-0.25"), excelize.CellTypeUnset, "-0.25"},
		{true, excelize.CellTypeBool, "TRUE"},
		{false, excelize.CellTypeBool, "FALSE"},
		{"bad\x00\xff\ufffe", excelize.CellTypeInlineString, "bad\ufffd\ufffd\ufffd"},
		{strings.Repeat("😀", 20_000), excelize.CellTypeInlineString, strings.Repeat("😀", 16_383)},
	}
	for _, text := range []string{
		"", "0012", "=1+1", " 张三\t", "a\r\nb", `<a href="x">&amp;'</t>]]>`, "_x0041_", "_x005F_x0041_", "a_b_x",
	} {
		cells = append(cells, cell{text, excelize.CellTypeInlineString, text})
	}
	var table Table
	for i, c := range cells { // Each is in a later column than the last, up to those with two letters.
		row := make([]any, 3*i)
		for column := range row {
			row[column] = ""
		}
		table = append(table, append(row, c.value))
	}
	var file bytes.Buffer
	if err := WriteXLSX(&file, table.Rows); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range cells {
		address := fmt.Sprint(ColumnName(3*i), i+1)
		text, textErr := book.GetCellValue("Sheet1", address)
		kind, kindErr := book.GetCellType("Sheet1", address)
		if err := errors.Join(textErr, kindErr); text != want.text || kind != want.kind || err != nil {
			t.Errorf("%s: got %.40q of type %d and %v, want %.40q of type %d", address, text, kind, err, want.text, want.kind)
		}
	}
	panes, panesErr := book.GetPanes("Sheet1")
	width, widthErr := book.GetColWidth("Sheet1", "B")
	if err := errors.Join(panesErr, widthErr); !panes.Freeze || panes.YSplit != 1 || width != 20 || err != nil {
		t.Errorf("got the panes %+v, the width %v and %v", panes, width, err)
	}
}

func TestACSVGuardsFormulasAndNothingElse(t *testing.T) {
	var file strings.Builder
	table := Table{{"=1", " \f+1", "\tx", "＠a", "a=1", " ", "", "\xff", Number("-1.5"), -2, true}}
	const want = "\ufeff'=1,' \f+1,'\tx,'＠a,a=1,\" \",,\xff,-1.5,-2,true\r\n"
	if err := WriteCSV(&file, table.Rows); file.String() != want || err != nil {
		t.Errorf("got %q and %v, want %q", file.String(), err, want)
	}
}

func TestAWorkbookWhoseRowsFailCannotBeOpened(t *testing.T) {
	want := errors.New("the database is down")
	var file bytes.Buffer
	err := WriteXLSX(&file, func(write func([]any) error) error {
		for i := range 50_000 {
			if err := write([]any{i, "ann"}); err != nil {
				return err
			}
		}
		return want
	})
	if !errors.Is(err, want) || file.Len() == 0 {
		t.Fatalf("got %d bytes and %v, want some and %v", file.Len(), err, want)
	}
	if _, err := excelize.OpenReader(&file); err == nil {
		t.Error("what was written is a workbook")
	}
}

type closed struct{}

func (closed) Write(data []byte) (int, error) {
	if string(data) == "\ufeff" {
		return len(data), nil
	}
	return 0, io.ErrClosedPipe
}

func TestWritingStopsAskingForRowsWhenNobodyReads(t *testing.T) {
	const most = 500_000
	for name, writeAll := range map[string]func(io.Writer, Rows) error{"csv": WriteCSV, "xlsx": WriteXLSX} {
		asked := 0
		err := writeAll(closed{}, func(write func([]any) error) error {
			for ; asked < most; asked++ {
				if err := write([]any{asked}); err != nil {
					return err
				}
			}
			return nil
		})
		if !errors.Is(err, io.ErrClosedPipe) || asked > most/10 {
			t.Errorf("%s: got %v after %d rows", name, err, asked)
		}
	}
}
