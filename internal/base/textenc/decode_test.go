package textenc

import (
	"errors"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

func TestDecodeAsSaysWhichEncodingItUsed(t *testing.T) {
	for _, c := range []struct {
		about, text string
		savedAs     encoding.Encoding
		name, used  string
	}{
		{"UTF-8", "你好", unicode.UTF8, "", ""},
		{"UTF-16", "你好", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", ""},
		{"two characters of GBK", "你好", simplifiedchinese.GBK, "", "gbk"},
		{"Western text", "café\n", charmap.Windows1252, "", "windows-1252"},
		{"Western text that is valid GBK", "Jörg Müller", charmap.Windows1252, "Latin1", "windows-1252"},
		{"GBK that is valid UTF-8", "女", simplifiedchinese.GBK, "GB2312", "gbk"},
		{"Big5", "學號\n", traditionalchinese.Big5, "big5", "big5"},
		{"ASCII with a name", "abc", unicode.UTF8, "big5", ""},
		{"a UTF-8 mark against a name", "你好", unicode.UTF8BOM, "big5", ""},
		{"a UTF-16 mark against a name", "你好", unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "gbk", ""},
	} {
		text, used, err := DecodeAs(encode(t, c.savedAs, c.text), c.name)
		if text != c.text || used != c.used || err != nil {
			t.Errorf("%s: got %q, %q, %v; want %q, %q", c.about, text, used, err, c.text, c.used)
		}
	}
}

func TestEachChoiceIsReportedUnderItsOwnName(t *testing.T) {
	for _, name := range Choices {
		text, used, err := DecodeAs([]byte("\xb0\xa1\r\n"), name)
		if used != name || err != nil || text != Printable(text) || text[len(text)-2] == '\r' {
			t.Errorf("%s: got %q, %q, %v", name, text, used, err)
		}
	}
}

func TestUnknownEncodingsAreRefused(t *testing.T) {
	for _, name := range []string{"klingon", "raw", "iso-2022-kr"} {
		if _, _, err := DecodeAs([]byte("a"), name); !errors.Is(err, ErrUnknownEncoding) {
			t.Errorf("%s: got %v, want ErrUnknownEncoding", name, err)
		}
	}
}
