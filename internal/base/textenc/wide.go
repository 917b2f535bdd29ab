package textenc

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	byteOrderMark = "\ufeff"
	// headSize is how much of a stream is shown to wideEncoding.
	headSize = 512
)

var (
	utf16Little = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16Big    = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// wideEncoding recognises UTF-16 and UTF-32 from a file's first bytes, or returns nil. The encoding
// leaves a byte-order mark in the text.
func wideEncoding(head []byte) encoding.Encoding {
	if marked := wideEncodingByMark(head); marked != nil {
		return marked
	}
	if len(head)%2 == 1 {
		return nil
	}
	// In UTF-16 with no mark, ASCII shows as a zero in every other byte.
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	even, odd := zeros[0], zeros[1]
	enough := len(head) / 6
	switch {
	case odd > enough && odd > 8*even:
		return utf16Little
	case even > enough && even > 8*odd:
		return utf16Big
	}
	return nil
}

func wideEncodingByMark(head []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return utf16Little
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return utf16Big
	}
	return nil
}

func hasByteOrderMark(head []byte) bool {
	return bytes.HasPrefix(head, []byte(byteOrderMark)) || wideEncodingByMark(head) != nil
}
