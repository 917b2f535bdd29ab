package lang

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestAnOpeningEndsAtTheFirstLineThatIsInDoubt(t *testing.T) {
	const (
		a      = "#include <vector>\n"
		b      = "#include <queue>\n"
		pragma = "#pragma GCC optimize(\"O3,unroll-loops\")\n"
		others = "#pragma GCC optimize(2)\n#pragma GCC optimize \"-Ofast\"\n#pragma GCC target(\"avx2\", \"tune=native\")\n"
	)
	for source, want := range map[string]string{
		pragma + a + b + "int x;\n#include <map>\n": pragma + a + b,
		others + a: others + a,
		"\ufeff# include<vector>\r\n\r\n\t#include <queue> // why\r\n":  a + b,
		"/* by me\n#include <map>\n*/ " + a + "// #include <set>\n" + b: a + b,
		"#pragma comment(linker, \"/STACK:1024\")\n" + a:                a,
		"#pragma warning(disable : 4996)\n" + a:                         a,
		"/*/ \n" + a + "*/\n" + b:                                       b,
		"#define _GLIBCXX_DEBUG\n" + a:                                  "",
		a + "#define int long long\n" + b:                               a,
		a + pragma + b:                                                  a,
		"#if 0\n" + a + "#endif\n":                                      "",
		a + "// spliced \\\n" + b:                                       a,
		a + "// spliced \\ \t\r\n" + b:                                  a,
		a + "// spliced ??/\n" + b:                                      a,
		a + "/* *\\\n/ int x; /* */\n" + b:                              a,
		a + "// ended early\r#define NDEBUG\n" + b:                      a,
		a + "#include <queue> /*\n*/ int x;\n":                          a,
		a + "#include <queue>":                                          a,
		a + "/* unfinished\n" + b:                                       a,
		a + "#include \"queue\"\n":                                      a,
		a + "#include <../../program/main.cpp>\n":                       a,
		a + "#include </dev/stdin>\n":                                   a,
		a + "#include_next <queue>\n":                                   a,
		"#pragma GCC optimize(LEVEL)\n" + a:                             "",
		"#pragma GCC optimize(\"O2\") int x;\n" + a:                     "",
		"#pragma GCC poison vector\n" + a:                               "",
		"#pragma pack(1)\n" + a:                                         "",
		strings.Repeat(a, maxIncludes+1):                                strings.Repeat(a, maxIncludes),
		strings.Repeat(pragma, maxPragmas+1) + a:                        strings.Repeat(pragma, maxPragmas),
		a + strings.Repeat("\n", maxOpeningBytes) + b:                   a,
	} {
		if got := readOpening(source).text(); got != want {
			t.Errorf("%.200q: got the opening %q, want %q", source, got, want)
		}
	}
}

func TestOnlyOneSourceOfAnUnchangedCompilerHasAnOpening(t *testing.T) {
	const source = "#include <vector>\n"
	for _, c := range []struct {
		settings, second string
		want             bool
	}{
		{"", "harness.s", true},
		{"", "grader.h", true},
		{"", "grader.cpp", false},
		{"[{id: cpp, flags: -O1}]", "grader.h", true},
		{"[{id: cpp, compile: clang++ $SOURCES}]", "grader.h", false},
	} {
		sources := Sources{Files: map[string]string{"main.cpp": source, c.second: source}}
		if got := load(t, c.settings, "cpp17").openingOf(sources).gainsFromHeader(); got != c.want {
			t.Errorf("with %s and the settings %q: got %t, want %t", c.second, c.settings, got, c.want)
		}
	}
}

func TestTheOpeningThatIsMissedMostComesFirstAmongAnyNumber(t *testing.T) {
	list, err := newWishList()
	if err != nil {
		t.Fatal(err)
	}
	toolchain := Scripts("any")
	common := readOpening("#include <iostream>\n")
	for i := range 3 * maxWishes {
		if i%500 == 0 {
			list.noteMiss(toolchain, common)
		}
		list.noteMiss(toolchain, readOpening(fmt.Sprintf("#pragma GCC optimize(\"%d\")\n#include <set>\n", i)))
	}
	wish, _ := list.MostWished(time.Now())
	if wish.Opening() != common.text() || wish.Misses != 7 || list.wishes.Len() != maxWishes {
		t.Errorf("got %q with %d misses among %d wishes", wish.Opening(), wish.Misses, list.wishes.Len())
	}
	if wish, ok := list.MostWished(time.Now().Add(2 * wishLife)); ok {
		t.Errorf("%q is still wished for, long after its last use", wish.Opening())
	}
}
