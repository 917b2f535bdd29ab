package textenc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
)

// CopyData copies test data as UTF-8 with LF line ends and a final newline, in constant memory,
// and says what it had to change. Other bytes are kept, since a test may be about them.
func CopyData(w io.Writer, r io.Reader) (changes []string, err error) {
	note := func(change string) {
		if !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	in := bufio.NewReaderSize(r, 64<<10)
	head, err := in.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if wide := wideEncoding(head); wide != nil {
		note("converted to UTF-8")
		in = bufio.NewReaderSize(wide.NewDecoder().Reader(in), 64<<10)
	}
	if head, _ := in.Peek(len(byteOrderMark)); string(head) == byteOrderMark {
		note("byte-order mark removed")
		_, _ = in.Discard(len(head)) // they are buffered
	}
	last := byte('\n')
	for {
		chunk, err := in.Peek(in.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if len(chunk) == 0 {
			break
		}
		if err == nil { // the LF may be in the next chunk
			chunk = bytes.TrimSuffix(chunk, []byte("\r"))
		}
		used := len(chunk)
		if bytes.IndexByte(chunk, '\r') >= 0 {
			note("line ends changed to LF")
			chunk = []byte(lineEnds.Replace(string(chunk)))
		}
		if _, err := w.Write(chunk); err != nil {
			return nil, err
		}
		last = chunk[len(chunk)-1]
		_, _ = in.Discard(used) // they are buffered
	}
	if last != '\n' {
		note("final newline added")
		_, err = w.Write([]byte("\n"))
		return changes, err
	}
	return changes, nil
}
