package textenc

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"

	"quarry/internal/base/i18n"
)

const (
	chunkSize = 64 << 10
	// heldBack is left for the next chunk, so that the last one has all of a file's end.
	heldBack = 1 << 10
	// ctrlZ ends a file from DOS tools.
	ctrlZ = 0x1a
)

// CopyData copies test data as UTF-8 with LF line ends and a final newline, in constant memory,
// and says what it had to change. Other bytes are kept, since a test may be about them.
func CopyData(w io.Writer, r io.Reader) (changes []i18n.Message, err error) {
	return CopyDataFrom(w, r, nil)
}

// CopyDataFrom is CopyData for a file in an encoding that cannot be told from its first bytes.
func CopyDataFrom(w io.Writer, r io.Reader, from encoding.Encoding) (changes []i18n.Message, err error) {
	c := &dataCopier{out: w, in: bufio.NewReaderSize(r, chunkSize), lastWritten: '\n'}
	if err := c.startDecoding(from); err != nil {
		return nil, err
	}
	if err := c.copyLines(); err != nil {
		return nil, err
	}
	if c.lastWritten != '\n' {
		c.note(i18n.Say("textenc.final_newline_added"))
		if _, err := io.WriteString(w, "\n"); err != nil {
			return nil, err
		}
	}
	return c.changes, nil
}

type dataCopier struct {
	out         io.Writer
	in          *bufio.Reader
	lastWritten byte
	sawCR       bool
	changes     []i18n.Message
}

func (c *dataCopier) note(change i18n.Message) {
	c.changes = append(c.changes, change)
}

// startDecoding makes c.in give UTF-8 with no byte-order mark.
func (c *dataCopier) startDecoding(from encoding.Encoding) error {
	head, err := c.in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if wide := wideEncoding(head); wide != nil {
		c.note(i18n.Say("textenc.converted_to_utf8"))
		from = wide
	}
	if from != nil {
		c.in = bufio.NewReaderSize(from.NewDecoder().Reader(c.in), chunkSize)
	}
	head, _ = c.in.Peek(len(byteOrderMark)) // A failure to read comes again in copyLines.
	if string(head) == byteOrderMark {
		c.note(i18n.Say("textenc.byte_order_mark_removed"))
		_, _ = c.in.Discard(len(head)) // Bytes that were peeked at can always be discarded.
	}
	return nil
}

func (c *dataCopier) copyLines() error {
	for {
		chunk, err := c.in.Peek(chunkSize)
		if errors.Is(err, io.EOF) {
			return c.write(c.withoutEndMark(chunk))
		}
		if err != nil {
			return err
		}
		chunk = chunk[:chunkSize-heldBack]
		// A line end has up to two CRs, and they must stay with an LF that may start the next chunk.
		for range 2 {
			chunk = bytes.TrimSuffix(chunk, []byte("\r"))
		}
		if err := c.write(chunk); err != nil {
			return err
		}
		_, _ = c.in.Discard(len(chunk)) // Bytes that were peeked at can always be discarded.
	}
}

// withoutEndMark removes a Ctrl-Z that has only padding and line ends after it.
func (c *dataCopier) withoutEndMark(end []byte) []byte {
	text := bytes.TrimRight(end, "\x1a\x00\r\n")
	mark := bytes.IndexByte(end[len(text):], ctrlZ)
	if mark < 0 {
		return end
	}
	c.note(i18n.Say("textenc.ctrl_z_removed"))
	return end[:len(text)+mark]
}

func (c *dataCopier) write(chunk []byte) error {
	if len(chunk) == 0 {
		return nil
	}
	if bytes.IndexByte(chunk, '\r') >= 0 {
		if !c.sawCR {
			c.sawCR = true
			c.note(i18n.Say("textenc.line_ends_changed"))
		}
		chunk = []byte(lineEnds.Replace(string(chunk)))
	}
	c.lastWritten = chunk[len(chunk)-1]
	_, err := c.out.Write(chunk)
	return err
}
