package testenv

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/settings"
	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// OnlyLanguages writes a settings file that turns the other languages off, to start workers faster.
func OnlyLanguages(t testing.TB, ids ...string) string {
	var text strings.Builder
	for _, id := range Must(lang.LoadTable(""))(t).IDs() {
		fmt.Fprintf(&text, "- {id: %s, disabled: %t}\n", id, !slices.Contains(ids, id))
	}
	return File(t, "languages.yaml", text.String())
}

// Engine shares the host's prepared toolchains, and starts with no test data, programs or headers. The file
// of language settings may be "".
func Engine(t testing.TB, languagesFile string) *judge.Engine {
	t.Helper()
	config := Must(settings.Engine())(t)
	config.LanguagesFile = languagesFile
	engine := Must(judge.Open(t.Context(), config))(t)
	t.Cleanup(engine.Close)
	engine.Data = Must(blob.Open(t.TempDir(), config.CacheLimit))(t)
	engine.Languages.Programs = Must(blob.Open(t.TempDir(), config.CacheLimit))(t)
	engine.Languages.Headers = Must(lang.OpenHeaders(filepath.Join(t.TempDir(), "headers"), config.CacheLimit))(t)
	return engine
}

// Slot is held until the test ends.
func Slot(t testing.TB, engine *judge.Engine) *judge.Slot {
	t.Helper()
	slot := Must(engine.Acquire(t.Context()))(t)
	t.Cleanup(slot.Release)
	return slot
}

// Problem has a test for each pair of an input and an answer.
func Problem(t testing.TB, data *blob.Cache, pairs ...string) *problem.Problem {
	t.Helper()
	put := func(text string) blob.ID { return Must(data.PutText(text))(t) }
	limits := problem.Limits{
		Time:   10 * time.Second,
		Memory: 256 * unit.MiB,
		Output: 8 * unit.MiB,
		Source: 128 * unit.KiB,
	}
	p := &problem.Problem{Facts: problem.Facts{Weight: 1, Limits: limits}}
	for i := 0; i < len(pairs); i += 2 {
		test := problem.Test{Name: fmt.Sprint("secret/", i/2+1), Input: put(pairs[i]), Answer: put(pairs[i+1])}
		p.Tests = append(p.Tests, test)
	}
	return p
}

// Files is a package in memory.
func Files(files map[string]string) fs.FS {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

// Build loads and builds a package.
func Build(t testing.TB, slot *judge.Slot, files fs.FS) (*problem.Problem, result.Findings, error) {
	pkg, err := problem.Load(files)
	if err != nil {
		return nil, nil, err
	}
	return reference.Build(t.Context(), slot, pkg, reference.Quietly)
}

// Testlib stands in for testlib.h: it has that library's arguments and exit statuses, and little else.
const Testlib = `#include <stdio.h>
#include <stdlib.h>
enum { _ok, _wa, _pe, _fail, _points = 7 };
[[noreturn]] inline void quit(int status, const char *message) { fprintf(stderr, "%s\n", message); exit(status); }
struct Stream {
    FILE *file;
    int readInt() { int n; if (fscanf(file, "%d", &n) != 1) quit(_pe, "want an integer"); return n; }
} inf, ouf, ans;
FILE *tout;
inline void registerValidation() { inf = {stdin}; }
inline void registerTestlibCmd(int, char **argv) {
	inf = {fopen(argv[1], "r")}, ouf = {fopen(argv[2], "r")}, ans = {fopen(argv[3], "r")};
}
inline void registerInteraction(int, char **argv) {
	inf = {fopen(argv[1], "r")}, ouf = {stdin}, tout = fopen(argv[2], "w");
}
`
