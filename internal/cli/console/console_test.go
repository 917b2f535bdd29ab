package console

import "testing"

func TestTheLocaleIsThatOfTheFirstVariableSet(t *testing.T) {
	for _, c := range [][4]string{
		{"", "", "zh_CN.UTF-8", "zh"}, {"C", "zh_CN", "zh_CN", "en"}, {"", "zh_TW.Big5", "en_US", "zh"}, {"zh", "en", "en", "zh"}, {"", "", "fr_FR@euro", "en"},
	} {
		for i, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
			t.Setenv(name, c[i])
		}
		if got := UserLocale(); string(got) != c[3] {
			t.Errorf("%q: got %s, want %s", c[:3], got, c[3])
		}
	}
}

func TestClipCountsPlacesOnTheScreen(t *testing.T) {
	for text, want := range map[string]string{"abcde": "abcde", "abcdef": "abcd…", "魔戒": "魔戒", "魔戒再现": "魔戒…", "a魔戒再": "a魔…"} {
		if got := Clip(text, 5); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
