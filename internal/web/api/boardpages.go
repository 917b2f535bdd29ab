package api

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/boards"
	"quarry/internal/site/download"
	"quarry/internal/site/pacing"
	"quarry/internal/site/paging"
	"quarry/internal/web/wire"
)

// mostCellsAtOnce is about a megabyte of JSON. A page of a scoreboard that has more is sent as an export is.
const mostCellsAtOnce = 10_000

// sendBoard answers with a wire.Board.
func (s server) sendBoard(r request, c access.Contest, page boards.Page) *huma.StreamResponse {
	send := func(out io.Writer) error { return newEncoder(out).Encode(newBoard(c, page)) }
	if len(page.Items)*len(c.Problems) > mostCellsAtOnce {
		file := download.File{Write: func(out io.Writer) error { return writeBoardByLine(out, c, page) }}
		send = s.site.Exports.Paced(r.ctx, c.Actor, pacing.KindIn(c), file).Write
	}
	return streamed(func() {
		r.Header("Content-Type", "application/json")
		// Once it has begun it can fail only to arrive, and part of it is no JSON.
		if err := send(r.Writer); err != nil && !r.Writer.Written() {
			r.Writer.Header().Del("Content-Type")
			Fail(r.Context, err)
		}
	})
}

// newEncoder writes as huma does.
func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}

func newBoard(c access.Contest, page boards.Page) wire.Board {
	convert := lineConverter(c)
	board := wire.Board{List: pageOf(page.Page, convert), Total: page.Total, Frozen: page.Frozen, Sealed: page.Sealed}
	if page.Own != nil {
		board.Own = new(convert(*page.Own))
	}
	return board
}

// writeBoardByLine has one line in memory at a time.
func writeBoardByLine(out io.Writer, c access.Contest, page boards.Page) error {
	lines := page.Items
	page.Page = paging.Page[contest.Line]{Next: page.Next}
	var frame bytes.Buffer
	if err := newEncoder(&frame).Encode(newBoard(c, page)); err != nil {
		return err
	}
	// The items are its first field.
	if _, err := out.Write(frame.Next(bytes.IndexByte(frame.Bytes(), '[') + 1)); err != nil {
		return err
	}
	encoder := newEncoder(out)
	cells := make([]wire.ProblemCell, len(c.Problems))
	for i, line := range lines {
		if i > 0 {
			if _, err := io.WriteString(out, ","); err != nil {
				return err
			}
		}
		if err := encoder.Encode(newLine(c, line, cells[:len(line.Cells)])); err != nil {
			return err
		}
	}
	_, err := frame.WriteTo(out)
	return err
}

func lineConverter(c access.Contest) func(contest.Line) wire.Line {
	return func(line contest.Line) wire.Line { return newLine(c, line, make([]wire.ProblemCell, len(line.Cells))) }
}

// newLine fills in some cells, and names each by the contest's problem in its column.
func newLine(c access.Contest, line contest.Line, cells []wire.ProblemCell) wire.Line {
	for i, cell := range line.Cells {
		cells[i] = wire.ProblemCell{Slug: c.Problems[i].Slug, BoardCell: wire.NewCell(cell)}
	}
	return wire.Line{
		Rank:          line.Rank,
		User:          line.User,
		Members:       line.Usernames,
		Name:          line.Name,
		School:        line.School,
		StudentNumber: line.StudentNumber,
		Official:      line.Official,
		Points:        line.Points,
		Solved:        line.Solved,
		Penalty:       line.Penalty,
		Qualified:     line.Qualifies,
		Virtual:       line.Virtual,
		Medal:         line.Medal,
		Problems:      cells,
	}
}
