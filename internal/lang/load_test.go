package lang

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, settings, id string) *Language {
	t.Helper()
	table, err := LoadTable(write(t, t.TempDir()+"/languages.yaml", settings))
	if err != nil {
		t.Fatal(err)
	}
	l, ok := table.Find(id)
	if !ok {
		t.Fatalf("there is no %s among %v", id, table.IDs())
	}
	return l
}

func TestADialectHasWhatItsBaseEndsUpWith(t *testing.T) {
	const settings = `
- {id: cpp23, extends: cpp17, flags: -std=gnu++23}
- {id: cpp, flags: -O3, extra_memory_mb: 7, disabled: true}
`
	base := load(t, "", "cpp")
	for id, want := range map[string][2]string{"cpp23": {"cpp23", "-std=gnu++23"}, "cpp17": {"C++17", "-std=gnu++17"}} {
		l := load(t, settings, id)
		if l.Name != want[0] || !strings.HasPrefix(l.Flags, want[1]) || l.ExtraMemoryMB != 7 {
			t.Errorf("%s: got the name %q, flags %q and %d MB more", id, l.Name, l.Flags, l.ExtraMemoryMB)
		}
		if l.Syntax != "cpp" || !l.Puzzles || l.Prepare != base.Prepare || !slices.Equal(l.Extensions, base.Extensions) {
			t.Errorf("%s: got %+v", id, l)
		}
	}
}

func TestAWholeEntryIsNotMixedWithALaterBuiltInOne(t *testing.T) {
	const whole = ", name: Mine, syntax: java, source: a, home: b, version: c, compile: d, run: [e], self_test: f}"
	for _, id := range []string{"kotlin", "pypy"} {
		if l := load(t, "- {id: "+id+whole, id); l.Prepare != "" || l.Runtime != "" || l.Puzzles || l.MinVersion != "" {
			t.Errorf("%s: got %+v", id, l)
		}
	}
	if l := load(t, "- {id: java"+whole, "java"); !l.Puzzles || l.Prepare == "" || l.MinVersion != "" {
		t.Errorf("java: got %+v, want its own keys laid over the built-in ones", l)
	}
}

func TestVersionsAreComparedByNumber(t *testing.T) {
	for _, c := range []struct {
		release, minimum string
		tooOld           bool
	}{
		{"go1.9.7", "1.26", true},
		{"go1.26rc1", "1.26", false},
		{"g++ (Ubuntu 9.4.0-1ubuntu1~20.04) 9.4.0", "10", true},
		{`openjdk version "25" 2025-09-16`, "25.0", false},
		{"a nightly build", "3", false},
		{"0.1", "", false},
	} {
		l := Language{MinVersion: c.minimum}
		if err := l.checkVersion(c.release); errors.Is(err, ErrTooOld) != c.tooOld {
			t.Errorf("%s against %q: got %v", c.release, c.minimum, err)
		}
	}
}

// stubGo is as much of a Go installation as the search looks at.
func stubGo(t *testing.T, release string) (root string) {
	root = t.TempDir()
	write(t, root+"/VERSION", release+"\n")
	write(t, root+"/bin/go", "#!/bin/sh\nif [ $2 = GOROOT ]; then echo "+root+"; else echo "+release+"; fi\n")
	return root
}

func TestAGoThatIsNewEnoughIsChosenAndAnOldOneIsNamed(t *testing.T) {
	old, recent := stubGo(t, "go1.19.8"), stubGo(t, "go1.99.1")
	t.Setenv("PATH", old+"/bin:"+recent+"/bin:/usr/bin:/bin")
	if at, err := newSearch(t.Context()).find(load(t, `- {id: go, min_version: "1.99"}`, "go")); at.home != recent {
		t.Errorf("got %q and %v, want %s", at.home, err, recent)
	}
	err := load(t, `- {id: go, min_version: "1.100"}`, "go").CheckInstalled(t.Context())
	if !errors.Is(err, ErrTooOld) || !strings.Contains(err.Error(), "it is go1.19.8, and Quarry needs 1.100") {
		t.Errorf("got %v", err)
	}
}
