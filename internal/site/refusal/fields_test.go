package refusal

import (
	"errors"
	"strings"
	"testing"
)

// checkField wants no error for a valid value, and otherwise a refusal with some code.
func checkField(t *testing.T, value any, err error, valid bool, code string) {
	t.Helper()
	refused, ok := errors.AsType[*Error](err)
	if valid && err != nil {
		t.Errorf("%#v: got %v, want no error", value, err)
	}
	if !valid && (!ok || refused.Kind != KindInvalid || refused.Code != code) {
		t.Errorf("%#v: got %v, want %s", value, err, code)
	}
}

func TestASlugIsUpToSixtyFourLowerCaseLettersDigitsAndJoiners(t *testing.T) {
	longest := strings.Repeat("a", 64)
	for slug, valid := range map[string]bool{
		"a": true, "2-sum_b": true, longest: true,
		"": false, longest + "a": false, "-a": false, "_a": false, "Ring": false,
		"a b": false, "a/b": false, "a.b": false, "a\n": false, "题": false,
	} {
		checkField(t, slug, CheckSlug(slug), valid, "bad_slug")
	}
}

func TestANumberRunsFromZeroToItsMostInclusive(t *testing.T) {
	for value, valid := range map[int]bool{-1: false, 0: true, 1000: true, 1001: false} {
		checkField(t, value, CheckRange("base", value, 1000), valid, "bad_number")
	}
}

func TestALineIsUpToTwoHundredCharactersOfPlainText(t *testing.T) {
	longest := strings.Repeat("张", 200)
	for text, valid := range map[string]bool{
		"": true, "Round 1": true, longest: true,
		longest + "a": false, "a\nb": false, "a\tb": false, "a\x00": false, "a\xff": false, "\x1b[2J": false,
	} {
		checkField(t, text, CheckLine("title", text), valid, "bad_text")
	}
}

func TestARefusedFieldIsNamedWithItsLimit(t *testing.T) {
	for want, got := range map[string]error{
		"base must be from 0 to 1000.":                        CheckRange("base", -1, 1000),
		"title must be plain text of at most 200 characters.": CheckLine("title", "\n"),
		"The field slug is missing.":                          MissingField("slug"),
	} {
		if got == nil || got.Error() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
