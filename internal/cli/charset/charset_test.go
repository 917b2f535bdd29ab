package charset

import (
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/cli/console"
)

const (
	inGBK  = "\xc7\xf3\xba\xcd\r\n" // 求和
	inBig5 = "\xa8\x44\xa9\x4d\r\n" // 求和
	// likeUTF8 is 学校 in GBK, which happens to be valid UTF-8 too.
	likeUTF8 = "\xd1\xa7\xd0\xa3"
)

func named(t *testing.T, name string) (*Flag, *console.Console, *strings.Builder) {
	t.Helper()
	var flag Flag
	if err := flag.Set(name); err != nil {
		t.Fatal(err)
	}
	var notices strings.Builder
	return &flag, &console.Console{Locale: i18n.English, Notices: &notices}, &notices
}

func TestASourceIsConvertedOnlyIfItsEncodingIsNamed(t *testing.T) {
	for _, c := range []struct{ name, raw, want, notice string }{
		{"", "求和\r\n", "求和\r\n", ""},
		{"", "\xff\xfea\x00", "\xff\xfea\x00", ""},
		{"", inGBK, inGBK, "a.c is not Unicode, and was read as gbk. If that is wrong, give --encoding.\n"},
		{"Big5", inBig5, "求和\n", "a.c was read as big5.\n"},
		{"gbk", likeUTF8, "学校", "a.c was read as gbk.\n"},
		{"big5", "ascii\r\n", "ascii\r\n", ""},
		{"big5", "\ufeff求和", "\ufeff求和", ""},
	} {
		flag, out, notices := named(t, c.name)
		got, err := flag.Source(out, "a.c", []byte(c.raw))
		if err != nil || string(got) != c.want || notices.String() != c.notice {
			t.Errorf("%q as %q: got %q, %v and the notice %q; want %q and %q", c.raw, c.name, got, err, notices, c.want, c.notice)
		}
	}
}

func TestDataInUnicodeIgnoresTheNamedEncoding(t *testing.T) {
	for raw, notice := range map[string]string{"求和\r\n": "", inBig5: "1.in was read as big5.\n"} {
		flag, out, notices := named(t, "big5")
		got, err := flag.Data(out, "1.in", []byte(raw))
		if err != nil || got != "求和\n" || notices.String() != notice {
			t.Errorf("%q: got %q, %v and the notice %q; want 求和 and %q", raw, got, err, notices, notice)
		}
	}
}

func TestAnUnknownEncodingIsRefusedWithTheUsualOnes(t *testing.T) {
	if err := new(Flag).Set("klingon"); err == nil || !strings.Contains(err.Error(), "shift_jis") {
		t.Errorf("got %v, want a list of encodings", err)
	}
}
