// Package textenc reads text as people save it, and makes a program's bytes fit to store and show.
package textenc

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode returns the text of a source or settings file as UTF-8 with LF line ends. It knows UTF-8,
// UTF-16 and UTF-32; anything else is GB18030 (which includes GBK) if it is valid as that, and
// otherwise Windows-1252.
func Decode(raw []byte) string {
	if wide := wideEncoding(raw); wide != nil {
		raw, _ = wide.NewDecoder().Bytes(raw) // these decoders replace what is invalid, and do not fail
	}
	raw = bytes.TrimPrefix(raw, []byte(byteOrderMark))
	if !utf8.Valid(raw) {
		chinese, _ := simplifiedchinese.GB18030.NewDecoder().Bytes(raw)
		if bytes.ContainsRune(chinese, utf8.RuneError) {
			raw, _ = charmap.Windows1252.NewDecoder().Bytes(raw)
		} else {
			raw = chinese
		}
	}
	// Ctrl-Z ends a file from DOS tools.
	return lineEnds.Replace(strings.TrimRight(string(raw), "\x1a\x00"))
}

const (
	byteOrderMark = "\ufeff"
	headSize      = 512 // is enough for wideEncoding
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// wideEncoding recognises UTF-16 and UTF-32 from a file's first bytes, or returns nil.
func wideEncoding(head []byte) encoding.Encoding {
	little, big := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return little
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return big
	}
	// With no mark, ASCII shows as a zero in every other byte.
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch enough := len(head) / 6; {
	case len(head)%2 == 1:
		return nil
	case zeros[1] > enough && zeros[1] > 8*zeros[0]:
		return little
	case zeros[0] > enough && zeros[0] > 8*zeros[1]:
		return big
	}
	return nil
}

// Printable replaces what Postgres would refuse: NUL and invalid UTF-8.
func Printable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
}
