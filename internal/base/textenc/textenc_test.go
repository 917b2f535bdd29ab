package textenc

import (
	"bytes"
	"strings"
	"testing"

	"quarry/internal/base/i18n"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func encode(t *testing.T, e encoding.Encoding, text string) []byte {
	t.Helper()
	raw, err := e.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

func TestSourcesAsPeopleSaveThem(t *testing.T) {
	// In GBK the second byte of 淺 is a backslash, which would splice the next line into the comment.
	const clean = "// 搜索深淺\nint main() { puts(\"你好\"); }\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "GBK": simplifiedchinese.GBK,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE unmarked": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE unmarked": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32":            utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			if got := Decode(encode(t, e, strings.ReplaceAll(clean, "\n", end)+"\x1a")); got != clean {
				t.Errorf("%s with %q: got %q, want %q", name, end, got, clean)
			}
		}
	}
	if got, want := Decode(encode(t, charmap.Windows1252, "# café\n")), "# café\n"; got != want {
		t.Errorf("Windows-1252: got %q, want %q", got, want)
	}
}

func TestCopyData(t *testing.T) {
	long := strings.Repeat("x", 64<<10-1)
	for _, c := range []struct{ in, want, changes string }{
		{"", "", ""},
		{"1 2\n\xff\n", "1 2\n\xff\n", ""},
		{"1\r\n2", "1\n2\n", "line ends changed to LF, final newline added"},
		{long + "\r\ny\r\n", long + "\ny\n", "line ends changed to LF"},
		{"3\r\n\x1a", "3\n", "Ctrl-Z at the end removed, line ends changed to LF"},
		{"3\x1a\x1a\x00\n", "3\n", "Ctrl-Z at the end removed, final newline added"},
		{"a\x1ab\n", "a\x1ab\n", ""},
		{long + "\x1a\n", long + "\n", "Ctrl-Z at the end removed, final newline added"},
		{long[:chunkSize-heldBack-1] + "\r\r\n" + long, long[:chunkSize-heldBack-1] + "\n" + long + "\n", "line ends changed to LF, final newline added"},
		{"\xff\xfe1\x00\n\x00", "1\n", "converted to UTF-8, byte-order mark removed"},
	} {
		var out bytes.Buffer
		changes, err := CopyData(&out, strings.NewReader(c.in))
		if got := i18n.Join(", ", changes...).String(); err != nil || out.String() != c.want || got != c.changes {
			t.Errorf("%.20q: got %.20q, %q, %v; want %.20q, %q", c.in, out.String(), got, err, c.want, c.changes)
		}
	}
}

func TestExcerptKeepsBothEndsHoweverItIsWritten(t *testing.T) {
	for text, want := range map[string]string{
		"a\x00\xff":          "a\ufffd\ufffd",
		"12345678":           "12345678",
		"1234--------xy5678": "1234\n[... 10 bytes left out ...]\n5678",
	} {
		for step := 1; step <= len(text); step++ {
			e := Excerpt{Keep: 4}
			for i := 0; i < len(text); i += step {
				_, _ = e.Write([]byte(text[i:min(i+step, len(text))]))
			}
			if got := e.String(); got != want {
				t.Errorf("%q in steps of %d: got %q, want %q", text, step, got, want)
			}
		}
	}
}
