package access

import "testing"

func TestAUsernameIsStoredInOneFormAndKeepsItsCase(t *testing.T) {
	for typed, want := range map[string]string{
		"Ann":          "Ann",
		"\tAnn\r\n":    "Ann",
		"\u3000张三":     "张三",
		"Ａｎｎ０１":        "Ann01",
		"e\u0301mile":  "\u00e9mile",
		"an\x00n\xff_": "an\ufffdn\ufffd_",
	} {
		if got := CleanUsername(typed); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestCaseAndWidthDoNotTellUsernamesApart(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"ann", "ANN", true},
		{"ann", " Ａｎｎ ", true},
		{"ｱﾝ", "アン", true},
		{"straße", "STRASSE", true},
		{"οδος", "ΟΔΟΣ", true},
		{"emile", "émile", false},
		{"a.b", "a_b", false},
		{"0012", "12", false},
	} {
		if got := UsernameKey(c.a) == UsernameKey(c.b); got != c.want {
			t.Errorf("%q and %q: got the same key %t, want %t", c.a, c.b, got, c.want)
		}
	}
}
