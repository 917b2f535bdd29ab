package sheet

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// merge is a cell that covers the rows from its own to the last, in a column that is counted from 0.
type merge struct {
	column, first, last int
}

// sheetParts has each sheet's XML by its name. The library's own list of merged cells loads a whole sheet and
// compares every two of them, so a small file could hold the site up.
func sheetParts(book *excelize.File) map[string][]byte {
	part := func(name string) []byte {
		stored, _ := book.Pkg.Load(name)
		content, _ := stored.([]byte)
		return content
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	_ = xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &links) // The library has read it.
	targets := map[string]string{}
	for _, link := range links.Relationship {
		target, isAbsolute := strings.CutPrefix(link.Target, "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		targets[link.ID] = target
	}
	parts := map[string][]byte{}
	for _, listed := range book.WorkBook.Sheets.Sheet {
		parts[listed.Name] = part(targets[listed.ID])
	}
	return parts
}

// readMerges returns those of a sheet that cover several rows, from the top down.
func readMerges(part []byte) ([]merge, error) {
	// They come after the cells, which need not be parsed again.
	const endOfCells = "sheetData>"
	end := bytes.LastIndex(part, []byte(endOfCells))
	if end < 0 {
		return nil, nil
	}
	var merges []merge
	decoder := xml.NewDecoder(bytes.NewReader(part[end+len(endOfCells):]))
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, ErrUnreadable
		}
		if element, ok := token.(xml.StartElement); ok && element.Name.Local == "mergeCell" {
			if m, ok := parseMerge(element); ok {
				merges = append(merges, m)
			}
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.first, b.first) })
	return merges, nil
}

func parseMerge(element xml.StartElement) (merge, bool) {
	ref := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == "ref" })
	if ref < 0 {
		return merge{}, false
	}
	from, to, _ := strings.Cut(element.Attr[ref].Value, ":")
	column, first, fromErr := excelize.CellNameToCoordinates(from)
	_, last, toErr := excelize.CellNameToCoordinates(to)
	isUseful := fromErr == nil && toErr == nil && column <= maxColumns && last > first
	return merge{column: column - 1, first: first, last: last}, isUseful
}

// noteMerges tells each row what the merged cells above it say.
func noteMerges(rows []Row, merges []merge) {
	type cover struct {
		text string
		last int
	}
	var covers [maxColumns]cover
	for i := range rows {
		row := &rows[i]
		for column, c := range covers {
			if row.Line <= c.last {
				row.merged = append(row.merged, make([]string, column-len(row.merged))...)
				row.merged = append(row.merged, c.text)
			}
		}
		for ; len(merges) > 0 && merges[0].first <= row.Line; merges = merges[1:] {
			if m := merges[0]; m.first == row.Line {
				covers[m.column] = cover{text: row.Cell(m.column), last: m.last}
			}
		}
	}
}
