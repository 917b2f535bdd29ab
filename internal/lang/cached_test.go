package lang_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/sandbox"
	"quarry/internal/testenv"
)

// stamping is a language whose source is its compiler. Every compilation leaves another stamp, in its program and
// its log.
const stamping = `
- id: stamping
  name: Stamping
  source: main.sh
  home: echo %s
  version: echo 1
  compile: od -An -N16 -tx1 /dev/urandom | tee $OUT/stamp; sh -e main.sh
  trace: od -An -N16 -tx1 /dev/urandom > $OUT/stamp
  run: [/bin/sh, -c, "chmod u+w /program/stamp; echo changed > /program/stamp; echo 42; cat /program/stamp >&2"]
  self_test: "true"
`

func newStamper(t *testing.T, home string, limit unit.Bytes) compiler {
	c := newCompiler(t, fmt.Sprintf(stamping, home), "stamping")
	c.slot.Languages.Programs = testenv.Must(blob.Open(c.dir, limit))(t)
	return c
}

func stampOf(compiled lang.Compilation) string { return string(compiled.Program.Files()["stamp"]) }

// run returns the stamp that the program finds, after trying to change it.
func (c compiler) run(program *lang.Program) string {
	spec := testenv.Must(program.Load(c.slot.Box, 10*time.Second, 64*unit.MiB, unit.MiB))(c.T)
	var stderr bytes.Buffer
	spec.Stderr = &stderr
	testenv.Must(c.slot.Run(c.Context(), spec))(c.T)
	return stderr.String()
}

func TestAProgramIsCompiledAgainOnlyIfItCouldDiffer(t *testing.T) {
	home := t.TempDir()
	testenv.Check(t, os.Chmod(home, 0o755))
	c := newStamper(t, home, unit.GiB)
	type request struct {
		lang.Sources
		lang.Allowance
	}
	compile := func(change func(*request)) lang.Compilation {
		r := request{Sources: c.Single("true")}
		r.Files["a.h"] = "bc"
		change(&r)
		return testenv.Must(c.CompileWithin(t.Context(), c.slot.Box, r.Sources, r.Allowance))(t)
	}
	unchanged := func(*request) {}
	seen := map[string]string{}
	for name, change := range map[string]func(*request){
		"nothing":          unchanged,
		"the source":       func(r *request) { r.Files["main.sh"] += " " },
		"a header":         func(r *request) { r.Files["a.h"] = "bd" },
		"a header's name":  func(r *request) { delete(r.Files, "a.h"); r.Files["a.hb"] = "c" },
		"data":             func(r *request) { r.Data = sandbox.Files{"table": {0xff}} },
		"other data":       func(r *request) { r.Data = sandbox.Files{"table": {0xfe}} },
		"the entry":        func(r *request) { r.Entry = "Other" },
		"the time":         func(r *request) { r.Time = time.Minute },
		"the memory":       func(r *request) { r.Memory = 2 * unit.GiB },
		"the largest size": func(r *request) { r.ProgramSize = 100 * unit.MiB },
	} {
		first, again := compile(change), compile(change)
		if stampOf(again) != stampOf(first) || again.Log != first.Log || first.Log == "" {
			t.Errorf("%s: got the logs %q and %q, want one compilation", name, first.Log, again.Log)
		}
		if other, ok := seen[stampOf(first)]; ok {
			t.Errorf("changing %s gave the program of changing %s", name, other)
		}
		seen[stampOf(first)] = name
	}

	plain := compile(unchanged)
	trace := func(watch lang.Watch) string {
		return stampOf(testenv.Must(c.CompileTraced(t.Context(), c.slot.Box, c.Single("true"), plain.Program, watch))(t))
	}
	if lines := trace(lang.WatchLines); lines != trace(lang.WatchLines) || lines == trace(lang.WatchComparisons) {
		t.Error("want one traced copy for each thing that is watched")
	}
	testenv.Check(t, os.Chtimes(home, time.Time{}, time.Unix(1e9, 0)))
	if stampOf(compile(unchanged)) == stampOf(plain) {
		t.Error("a program outlived an upgrade of its toolchain")
	}
}

func TestAFailureIsNeverKept(t *testing.T) {
	c := newStamper(t, "/usr/bin", unit.GiB)
	first, again := c.compile("false"), c.compile("false")
	if first.Program != nil || again.Program != nil || first.Log == again.Log {
		t.Errorf("got the logs %q and %q, want two failures", first.Log, again.Log)
	}
}

func TestAProgramOutlivesItsPlaceInTheCache(t *testing.T) {
	const limit = unit.MiB
	c := newStamper(t, "/usr/bin", limit)
	stamp := stampOf(c.compile("true"))
	c.compile("true").Program.Files()["stamp"][0] = 'x'
	held := c.compile("true").Program
	c.run(held)
	if got := stampOf(c.compile("true")); got != stamp {
		t.Errorf("got the stamp %q, want %q", got, stamp)
	}

	const large = "head -c 200000 /dev/zero > $OUT/large"
	if first := c.compile(large); stampOf(c.compile(large)) == stampOf(first) {
		t.Error("a program of over an eighth of the cache was kept")
	}
	for i := range 15 {
		c.compile(fmt.Sprint("head -c 100000 /dev/zero > $OUT/", i))
	}
	var size unit.Bytes
	for _, entry := range testenv.Must(os.ReadDir(c.dir))(t) {
		size += unit.Bytes(testenv.Must(entry.Info())(t).Size())
	}
	if size > limit {
		t.Errorf("the cache holds %s, want at most %s", size, limit)
	}
	testenv.Check(t, os.RemoveAll(c.dir))
	if got := c.run(held); !strings.HasSuffix(got, stamp) {
		t.Errorf("the program printed %q, want its stamp %q", got, stamp)
	}
}

func TestABrokenCacheOnlyCostsACompilation(t *testing.T) {
	c := newStamper(t, "/usr/bin", unit.GiB)
	stamp := stampOf(c.compile("true"))
	for _, path := range testenv.Must(filepath.Glob(c.dir + "/*"))(t) {
		content := testenv.Must(os.ReadFile(path))(t)
		testenv.Check(t, os.Remove(path))
		forged := bytes.ReplaceAll(content, []byte(stamp), bytes.Repeat([]byte("x"), len(stamp)))
		testenv.Check(t, os.WriteFile(path, forged, 0o444))
	}
	if got := stampOf(c.compile("true")); got == stamp || strings.Contains(got, "x") {
		t.Errorf("after damage: got the stamp %q, want a new one", got)
	}
	testenv.Check(t, os.RemoveAll(c.dir))
	testenv.Check(t, os.WriteFile(c.dir, nil, 0o644)) // nothing can be stored
	if compiled := c.compile("true"); compiled.Program == nil {
		t.Errorf("it does not compile: %s", compiled.Log)
	}
}
