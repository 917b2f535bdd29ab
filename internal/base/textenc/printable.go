package textenc

import (
	"fmt"
	"strings"
)

// Printable replaces what Postgres would refuse: NUL and invalid UTF-8.
func Printable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
}

// Excerpt is a writer that keeps the start and the end of what it is given, Keep bytes of each.
type Excerpt struct {
	Keep  int
	head  []byte
	tail  []byte
	total int64
}

// Write never fails.
func (e *Excerpt) Write(p []byte) (int, error) {
	e.total += int64(len(p))
	forHead := min(len(p), e.Keep-len(e.head))
	e.head = append(e.head, p[:forHead]...)
	if len(e.tail) > e.Keep {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-e.Keep:]...)
	}
	tailStart := max(forHead, len(p)-e.Keep)
	e.tail = append(e.tail, p[tailStart:]...)
	return len(p), nil
}

// Total is how many bytes it was given.
func (e *Excerpt) Total() int64 { return e.total }

// CutMark ends the note that stands for the middle of a long text. Line numbers mean nothing after it.
const CutMark = " bytes left out ...]\n"

// String is printable, and says how much is missing from its middle.
func (e *Excerpt) String() string {
	tail := e.tail[max(0, len(e.tail)-e.Keep):]
	var gap string
	if missing := e.total - int64(len(e.head)+len(tail)); missing > 0 {
		gap = fmt.Sprintf("\n[... %d%s", missing, CutMark)
	}
	return Printable(string(e.head) + gap + string(tail))
}
