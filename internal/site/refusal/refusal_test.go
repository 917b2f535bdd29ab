package refusal

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"quarry/internal/base/i18n"
)

func TestEachSortOfRefusalHasItsKindAndKeepsItsCodeAndValues(t *testing.T) {
	for kind, refuse := range map[Kind]func(string, ...any) *Error{
		KindMalformed:       Malformed,
		KindInvalid:         Invalid,
		KindUnauthenticated: Unauthenticated,
		KindForbidden:       Forbidden,
		KindNotFound:        NotFound,
		KindConflict:        Conflict,
		KindTooLarge:        TooLarge,
		KindTooMany:         TooMany,
		KindUnavailable:     Unavailable,
	} {
		const code, want = "missing_field", "The field title is missing."
		if got := refuse(code, "Name", "title"); got.Kind != kind || got.Code != code || got.Error() != want {
			t.Errorf("got kind %d, %s, %q; want kind %d, %s, %q", got.Kind, got.Code, got, kind, code, want)
		}
	}
}

func TestARefusalIsWordedInItsReadersLanguage(t *testing.T) {
	for locale, want := range map[i18n.Locale]string{
		i18n.English: "entry must be one of: open, invitation.",
		i18n.Chinese: "entry 必须是以下之一：open, invitation。",
	} {
		if got := BadChoice("entry", "open", "invitation").In(locale); got != want {
			t.Errorf("%s: got %q, want %q", locale, got, want)
		}
	}
}

func TestARefusalIsKnownByItsKindEvenWhenWrapped(t *testing.T) {
	for _, c := range []struct {
		err  error
		want bool
	}{
		{MissingField("title"), true},
		{fmt.Errorf("save the contest: %w", MissingField("title")), true},
		{Forbidden("ended"), false},
		{errors.New("the database is down"), false},
		{nil, false},
	} {
		if got := Is(c.err, KindInvalid); got != c.want {
			t.Errorf("%v: got invalid %t, want %t", c.err, got, c.want)
		}
	}
}

func TestQuotedTextIsShortAndPrintable(t *testing.T) {
	most := strings.Repeat("a", 64)
	for text, want := range map[string]string{
		"":              `""`,
		"a\x00b\xff":    "\"a\ufffdb\ufffd\"",
		most:            `"` + most + `"`,
		most + "b":      `"` + most + `…"`,
		most[:63] + "张": `"` + most[:63] + "\ufffd…\"",
	} {
		if got := Quote(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
