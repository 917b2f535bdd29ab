package safeyaml_test

import (
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/safeyaml"
)

func keys(n int, indent string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "%sk%d: 1\n", indent, i)
	}
	return text.String()
}

// decoded notes that the library has begun to decode, which is the part that is not linear.
type decoded bool

func (d *decoded) UnmarshalYAML(*yaml.Node) error {
	*d = true
	return nil
}

func TestATextThatPassesALimitIsNeverDecoded(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		keys(90_000, ""): "too many keys",
		"a: &a\n" + keys(5000, " ") + "b: [*a, *a]": "too many keys",
		strings.Repeat("a: 1\n", 400):               `such as "a" at line 102`,
		strings.Repeat("[1]: 1\n", 400):             "more than once",
		laughs:                                      "aliases",
		"a: &a " + strings.Repeat("x", 1e5) + "\nb: [" + strings.Repeat("*a,", 50) + "]": "aliases",
		"a: &a [*a]": "alias of itself",
		strings.Repeat("[", 5000) + strings.Repeat("]", 5000): "nested",
	} {
		var begun decoded
		for _, err := range []error{safeyaml.Unmarshal([]byte(text), &begun), safeyaml.Check([]byte(text))} {
			if bool(begun) || !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%.30q: got %v (decoded: %v), want %q", text, err, begun, want)
			}
		}
	}
}

func TestOtherTextsAreReadAsTheLibraryReadsThem(t *testing.T) {
	for _, text := range []string{
		"", "# nothing", "?", "{a,b,c}", "a: [", "a: 1\na: 2", "a: 1\n---\nb: [", keys(600, ""),
		"base: &b {time: 1}\ntests: [{<<: *b, memory: 2}, *b]",
	} {
		var got, want any
		gotErr, wantErr := safeyaml.Unmarshal([]byte(text), &got), yaml.Unmarshal([]byte(text), &want)
		if !reflect.DeepEqual(got, want) || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
			t.Errorf("%.30q: got %v and %v, want %v and %v", text, got, gotErr, want, wantErr)
		}
	}
	if err := safeyaml.Check([]byte("limits:\n" + keys(10_000, " "))); err != nil {
		t.Errorf("a key for each test: %v", err)
	}
}

func TestNoOtherCodeHandsUsersYAMLToTheLibrary(t *testing.T) {
	allowed := []string{
		"base/safeyaml/safeyaml.go",
		"base/i18n/i18n.go", "base/i18n/wording.go", "lang/load.go", // our own files, and the operator's
		"problem/yaml.go",              // calls Check
		"site/registration/records.go", // decodes nothing, and follows no alias
	}
	reads := regexp.MustCompile(`\byaml\.(Unmarshal|NewDecoder)\b`)
	files := os.DirFS("../..")
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		code, err := fs.ReadFile(files, name)
		if reads.Match(code) != slices.Contains(allowed, name) {
			t.Errorf("%s must read YAML through this package, or else be listed here", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
