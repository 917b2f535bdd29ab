package lang_test

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/testenv"
)

// compiler is a language on a slot, with headers in a folder of the test's and no cache of programs.
type compiler struct {
	*testing.T
	*lang.Toolchain
	slot *judge.Slot
	dir  string
}

func newCompiler(t *testing.T, settings, language string) compiler {
	slot := testenv.Slot(t, testenv.Engine(t, testenv.File(t, "languages.yaml", settings)))
	c := compiler{T: t, slot: slot, dir: filepath.Join(t.TempDir(), "headers")}
	c.Toolchain = testenv.Must(slot.Toolchain(t.Context(), language))(t)
	slot.Languages.Programs = nil
	c.openHeaders(unit.GiB)
	return c
}

// openHeaders does what a new process does.
func (c compiler) openHeaders(limit unit.Bytes) {
	c.slot.Languages.Headers = testenv.Must(lang.OpenHeaders(c.dir, limit))(c.T)
}

func (c compiler) compile(source string) lang.Compilation {
	c.Helper()
	return testenv.Must(c.CompileSource(c.Context(), c.slot.Box, source))(c.T)
}

// telltale adds a note to the log of a compilation that is handed a header, and nothing to the program.
const telltale = "\n#if __has_include(\"/tmp/header.h.gch\")\n#pragma message \"has a header\"\n#endif\n"

var telltaleNote = regexp.MustCompile(`(?s)\n?(main.cpp: At global scope:\n)?main.cpp:\d+:\d+: note: .#pragma message: has a header.*?\^~*`)

func (c compiler) hasHeader(opening string) bool {
	c.Helper()
	compiled := c.compile(opening + "int main() {}" + telltale)
	if compiled.Program == nil {
		c.Fatalf("it does not compile: %s", compiled.Log)
	}
	return telltaleNote.MatchString(compiled.Log)
}

func (c compiler) wish() (lang.Wish, bool) { return c.slot.Languages.Headers.MostWished(time.Now()) }

// wishFor compiles a program with an opening that has no header.
func (c compiler) wishFor(opening string) lang.Wish {
	c.Helper()
	c.compile(opening + "int main() {}")
	wish, _ := c.wish()
	if wish.Opening() != opening {
		c.Fatalf("got a wish for %q, want one for %q", wish.Opening(), opening)
	}
	return wish
}

func (c compiler) build(opening string) {
	c.Helper()
	testenv.Check(c.T, c.slot.Languages.Headers.Build(c.Context(), c.slot.Box, c.wishFor(opening)))
}

// wantAsAfresh compares every byte of the program and of the log with what g++ makes of the source alone.
func (c compiler) wantAsAfresh(name, source string, compiles, withHeader bool) {
	c.Helper()
	got := c.compile(source + telltale)
	want := testenv.Must(c.CompileAfresh(c.Context(), c.slot.Box, source+telltale))(c.T)
	if telltaleNote.MatchString(got.Log) != withHeader {
		c.Errorf("%s: want the header to be used: %t; got the log\n%s", name, withHeader, got.Log)
	}
	if log := strings.TrimSpace(telltaleNote.ReplaceAllString(got.Log, "")); log != want.Log {
		c.Errorf("%s: got the log\n%s\nwant\n%s", name, log, want.Log)
	}
	if (got.Program != nil) != compiles || (want.Program != nil) != compiles {
		c.Errorf("%s: want it to compile both ways: %t; got the logs\n%s\n%s", name, compiles, got.Log, want.Log)
	} else if compiles && !maps.EqualFunc(got.Program.Files(), want.Program.Files(), bytes.Equal) {
		c.Errorf("%s: the programs differ", name)
	}
}

// everyday has library code to inline, a loop to vectorise, and macros that a pragma may or may not define.
const everyday = `
double third = 1, parts[9];
int main() {
    std::vector<int> v(100, __LINE__);
    for (int x : v) third += x / 3.0 + __builtin_popcount(x), v.push_back(x);
    printf("%s %d %d %f", __FILE__, __COUNTER__, v.back(), third);
#if defined __AVX2__ || defined __FAST_MATH__ || defined __OPTIMIZE_SIZE__
    puts("the pragmas define macros");
#endif
}`

func TestAHeaderChangesNoByteOfAProgramOrItsLog(t *testing.T) {
	t.Parallel()
	c := newCompiler(t, "", "cpp14")
	const includes = "#include <cstdio>\n#include <vector>\n"
	const fast = "#pragma GCC optimize(\"Ofast,unroll-loops\")\n#pragma GCC target(\"avx2,popcnt\")\n" + includes
	const unoptimised = "#pragma GCC optimize(\"O0\")\n" + includes
	c.wantAsAfresh("an opening that is new", includes+everyday, true, false)
	c.build(includes)
	c.build(fast)
	c.build(unoptimised)
	windows := "\ufeff/* by\nme */ " + strings.ReplaceAll(includes+everyday, "\n", " // why\r\n\r\n")
	for name, source := range map[string]string{
		"pragmas":                  fast + everyday,
		"pragmas against inlining": unoptimised + everyday,
		"a Windows file":           windows,
		"more includes":            includes + "#include <cassert>\n#define NDEBUG\n#include <cassert>\n" + everyday,
		"a pragma afterwards":      includes + "#pragma GCC target(\"avx2\")\n" + everyday,
		"Windows' formats":         includes + `int main() { printf("%I64d", 1LL); }`,
		"a warning":                includes + "\nint f() {}\nint main() {}",
		"a name of another header": includes + "int cout, queue, y1; int main() {}",
	} {
		c.wantAsAfresh(name, source, true, true)
	}
	for name, source := range map[string]string{
		"a macro first":                  "#define _GLIBCXX_ASSERTIONS\n" + includes + everyday,
		"a library macro after a target": fast + "#define _GLIBCXX_UNUSED\nint main() {}",
		"a warning inside the library":   includes + "std::binder1st<std::less<int>> *deprecated; int main() {}",
	} {
		c.wantAsAfresh(name, source, true, false)
	}
	for name, source := range map[string]string{
		"a forgotten include":             includes + "std::queue<int> q; int main() {}",
		"an include that is spliced away": "#include <cstdio> // \\\n#include <vector>\n" + everyday,
		"an include under #if":            "#include <cstdio>\n#if 0\n#include <vector>\n#endif\n" + everyday,
		"an error inside the library":     fast + "std::vector<int &> v;",
	} {
		c.wantAsAfresh(name, source, false, false)
	}
}

func TestTheToolchainsHeaderChangesNoProgram(t *testing.T) {
	t.Parallel()
	c := newCompiler(t, "", "cpp")
	const library = "#include <bits/stdc++.h>\n"
	c.wantAsAfresh("a pragma afterwards", library+"#pragma GCC optimize(\"Ofast\")\n"+everyday, true, false)
	// The library's own functions need this one, but only by way of other templates.
	const special = "template <> long double std::__detail::__log_gamma(long double) { return 0; }\nint main() {}"
	if compiled := c.compile(library + special); compiled.Program == nil {
		t.Errorf("a specialisation does not compile: %s", compiled.Log)
	}
	if wish, ok := c.wish(); ok {
		t.Errorf("got a wish for %q, which the toolchain has", wish.Opening())
	}
}

func TestAFailureThatTheToolchainsHeaderCouldCauseIsNoCompileError(t *testing.T) {
	t.Parallel()
	c := newCompiler(t, "", "cpp")
	script := c.Compile
	for log, wantCompiled := range map[string]bool{
		"main.cpp:6:1: internal compiler error: in symtab.cc":            true,
		"main.o: error: undefined reference to 'std::string::reserve()'": true,
		"main.o: error: undefined reference to 'solve()'":                false,
	} {
		c.Compile = `test -n "$AFRESH" || { echo "` + log + `"; exit 1; }` + "\n" + script
		if compiled := c.compile("int main() {}"); (compiled.Program != nil) != wantCompiled {
			t.Errorf("after %q got the log %q", log, compiled.Log)
		}
	}
}

const small = "#include <cstdio>\n"

func TestAHeaderThatFailsCostsTheContestantNothing(t *testing.T) {
	t.Parallel()
	c := newCompiler(t, "", "cpp14")
	c.build(small)
	if !c.hasHeader(small) {
		t.Fatal("the header is not used")
	}
	// Its file is whole, but now the compiler refuses it.
	flags := c.Flags
	c.Flags += " -fno-exceptions"
	if c.hasHeader(small) {
		t.Error("a header for other flags was used")
	}
	c.Flags = flags

	for _, path := range testenv.Must(filepath.Glob(c.dir + "/[0-9a-f][0-9a-f][0-9a-f]*"))(t) {
		testenv.Check(t, os.Chmod(path, 0o644))
		testenv.Check(t, os.Truncate(path, 5000))
	}
	if c.hasHeader(small) {
		t.Error("a damaged header was used")
	}
	c.build(small)
	if !c.hasHeader(small) {
		t.Error("the header was not made again")
	}
}

func TestAnOpeningThatAHeaderWouldChangeIsRefusedOnce(t *testing.T) {
	t.Parallel()
	c := newCompiler(t, "", "cpp14")
	const warns = "#pragma GCC optimize(\"no-such-thing\")\n" + small
	c.build(warns)
	c.Precompile = "echo '#define __AVX__ 1' > /tmp/a.h; $HOME_DIR/g++ $FLAGS -o $OUT/header.h.gch /tmp/a.h"
	c.build(small)
	for _, opening := range []string{warns, small} {
		if c.hasHeader(opening) {
			t.Errorf("%q has a header", opening)
		}
		if wish, ok := c.wish(); ok {
			t.Errorf("%q is wished for again", wish.Opening())
		}
	}
}

func TestProcessesShareHeadersAndABuildCanBeStopped(t *testing.T) {
	t.Parallel()
	c := newCompiler(t, "", "cpp14")
	headers := c.slot.Languages.Headers
	wish := c.wishFor(small)
	other := flock.New(c.dir + ".lock")
	testenv.Check(t, other.Lock())
	if err := headers.Build(t.Context(), c.slot.Box, wish); !errors.Is(err, lang.ErrBuilding) {
		t.Errorf("while another process builds: got %v", err)
	}
	testenv.Check(t, other.Close())
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := headers.Build(stopped, c.slot.Box, wish); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped build: got %v", err)
	}
	if _, ok := c.wish(); !ok {
		t.Error("the wish was forgotten before it was granted")
	}

	c.openHeaders(unit.GiB)
	c.build(small)
	c.Precompile = "exit 1"
	testenv.Check(t, headers.Build(t.Context(), c.slot.Box, wish)) // finds the other process's
	c.slot.Languages.Headers = headers
	if !c.hasHeader(small) {
		t.Error("the other process's header is not used")
	}
	newer := testenv.Must(c.slot.Toolchain(t.Context(), "cpp17"))(t)
	c.Toolchain = newer
	c.wishFor(small) // another toolchain wants its own
}

func TestHeadersStayWithinTheirLimit(t *testing.T) {
	t.Parallel()
	c := newCompiler(t, "", "cpp14")
	const limit = 8 * unit.MiB
	c.openHeaders(limit)
	for _, name := range []string{"cstdio", "cctype", "climits", "cstring", "ctime"} {
		opening := "#include <" + name + ">\n"
		c.build(opening)
		if !c.hasHeader(opening) {
			t.Errorf("%s has no header", name)
		}
	}
	var held unit.Bytes
	for _, entry := range testenv.Must(os.ReadDir(c.dir))(t) {
		held += unit.Bytes(testenv.Must(entry.Info())(t).Size())
	}
	if held > limit || c.hasHeader(small) {
		t.Errorf("the cache holds %s; want at most %s, and the first header gone", held, limit)
	}
}
