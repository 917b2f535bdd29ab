package i18n

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func catalog(t *testing.T, l Locale) (messages map[string]string) {
	var all []byte // in one document, where an ID given twice is an error
	for _, name := range l.catalogs() {
		text, _ := catalogs.ReadFile(name)
		all = append(all, text...)
	}
	if err := yaml.Unmarshal(all, &messages); err != nil {
		t.Fatal(err)
	}
	return messages
}

func TestEveryMessageIsTranslatedWithTheSameBlanks(t *testing.T) {
	english, chinese := catalog(t, English), catalog(t, Chinese)
	blanks := func(text string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{\{.*?\}\}`).FindAllString(text, -1)))
	}
	for id, text := range english {
		if chinese[id] == "" || !slices.Equal(blanks(text), blanks(chinese[id])) {
			t.Errorf("%s is %q in English and %q in Chinese", id, text, chinese[id])
		}
	}
	if len(chinese) != len(english) {
		t.Errorf("there are %d Chinese messages and %d English ones", len(chinese), len(english))
	}
}

// saysACode matches the making of a Message, whose code is in other catalogs.
var saysACode = regexp.MustCompile(`\bi18n\.Say\(`)

func TestEveryMessageThatIsUsedExists(t *testing.T) {
	english, uses := catalog(t, English), 0
	patterns := map[string]*regexp.Regexp{
		"":       regexp.MustCompile(`(?:\.T |\.T\(|\.Say\(|\.confirm\()"(\w+\.\w+)"`),
		"error.": regexp.MustCompile(`(?:refusal\.(?:New|Malformed|Invalid|Unauthenticated|Forbidden|NotFound|Conflict|TooLarge|TooMany|Unavailable)\((?:refusal\.Kind\w+, )?|BodyError\(\w+, |return Invalid\()"([a-z_]+)"[,)]`),
	}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, ".html") || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		text = saysACode.ReplaceAll(text, nil)
		for prefix, pattern := range patterns {
			for _, match := range pattern.FindAllStringSubmatch(string(text), -1) {
				if uses++; english[prefix+match[1]] == "" {
					t.Errorf("%s uses the unknown message %s%s", path, prefix, match[1])
				}
			}
		}
		return err
	})
	if err != nil || uses < len(english)/2 {
		t.Errorf("found only %d uses (%v)", uses, err)
	}
}

func TestTheFirstSuitablePreferenceWins(t *testing.T) {
	for _, c := range [][3]string{{"", "zh-CN,zh;q=0.9", "zh"}, {"en", "zh-CN", "en"}, {"", "zh-TW", "zh"}, {"", "fr", "en"}, {"<x>", "", "en"}} {
		if got := Match(c[0], c[1]); got != Locale(c[2]) {
			t.Errorf("%q then %q: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
