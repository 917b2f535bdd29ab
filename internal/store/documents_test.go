package store

import (
	"encoding/json"
	"testing"

	"quarry/internal/base/i18n"
)

func TestFindingsAreReadWhetherStoredAsProseOrAsCodes(t *testing.T) {
	const document = `{"errors": [
		{"file": "problem.yaml", "message": "there is no uuid"},
		{"file": "data", "message": {"code": "problem.too_many_tests", "args": {"limit": "9"}}}]}`
	var stored storedVerification
	if err := json.Unmarshal([]byte(document), &stored); err != nil {
		t.Fatal(err)
	}
	for locale, want := range map[i18n.Locale]string{
		i18n.English: "problem.yaml: there is no uuid\ndata: there are more than 9 tests",
		i18n.Chinese: "problem.yaml: 没有 uuid\ndata: 测试点超过 9 个",
	} {
		if got := stored.load().Errors.Message().In(locale); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
