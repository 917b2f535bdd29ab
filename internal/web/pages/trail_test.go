package pages

import (
	"strings"
	"testing"
	"unicode"

	"quarry/internal/base/i18n"
	"quarry/internal/site/problems"
	bundled "quarry/problems"
)

func TestTheNextPuzzleFollowsTheOneJustSolved(t *testing.T) {
	trail := []sector{
		{Levels: []level{{Path: "a", Solved: true}, {Path: "skipped"}, {Path: "c", Solved: true}}},
		{Levels: []level{{Note: "being built"}, {Path: "d"}, {Path: "last", Solved: true}}},
	}
	for after, want := range map[string]string{"": "skipped", "c": "d", "last": "skipped", "elsewhere": "skipped"} {
		if got := nextUnsolved(trail, after); got == nil || got.Path != want {
			t.Errorf("after %q: got %+v, want %s", after, got, want)
		}
	}
	if got := nextUnsolved([]sector{{Levels: []level{{Path: "a", Solved: true}, {}}}}, "a"); got != nil {
		t.Errorf("with nothing left to play: got %+v", got)
	}
}

func TestEveryBundledSectorIsNamedInBothLanguages(t *testing.T) {
	for _, s := range bundled.Sectors {
		english, chinese := problems.SectorName(i18n.English, s.Name), problems.SectorName(i18n.Chinese, s.Name)
		if english != s.Name || !strings.ContainsFunc(chinese, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s is %q in English and %q in Chinese", s.Name, english, chinese)
		}
	}
	if got := problems.SectorName(i18n.Chinese, "Week 1"); got != "Week 1" {
		t.Errorf("an admin's own name became %q", got)
	}
}
