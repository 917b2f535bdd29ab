package harness

import (
	"slices"
	"testing"

	"quarry/internal/problem/puzzle"
)

func TestOnlyWhatJavacRefusesAtTopLevelIsBlanked(t *testing.T) {
	for source, want := range map[string]string{
		"public static class Program {}":                                       "public        class Program {}",
		"static /* { */ final\nclass A {} static class B{}":                    "       /* { */ final\nclass A {}        class B{}",
		"import java.*;\nimport java\n.* ;import java.io.*;":                   "              \n           \n    import java.io.*;",
		"import static java.lang.Math.*; class A {}":                           "",
		"class A { static class B {} }":                                        "",
		"class A { char c = '}'; static class B {} }":                          "",
		`class A { String s = "\"}"; static class B {} }`:                      "",
		"class A { String s = \"\"\"\n\"}\\\"\"\"}\"\"\"; static class B {} }": "",
		"class A { // }\n static class B {} }":                                 "",
		"// static class A\n/* import java.*; */":                              "",
		"/* static class": "",
	} {
		if want == "" {
			want = source
		}
		if got := withoutCodeHuntisms(source); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestEverySyntaxOfPuzzlesHasADialect(t *testing.T) {
	syntaxes := puzzle.Syntaxes()
	lacksDialect := func(syntax string) bool { return !Supports(syntax) }
	if len(syntaxes) != len(dialects) || slices.ContainsFunc(syntaxes, lacksDialect) {
		t.Errorf("puzzle.Syntaxes gives %v, which are not the %d dialects", syntaxes, len(dialects))
	}
}
