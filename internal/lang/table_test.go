package lang

import (
	"os"
	"strings"
	"testing"
)

func TestBadLanguageSettingsNameTheirCause(t *testing.T) {
	path := t.TempDir() + "/languages.yaml"
	for text, want := range map[string]string{
		"- {id: cpp, flgas: -O3}":       "flgas",
		"- {id: ruby, name: Ruby}":      `line 1: language "ruby": missing keys: compile, home, run, self_test, source, version`,
		"- {id: C++}":                   "id must be",
		"- {id: c, syntax: cobol}":      "syntax must be",
		`- {id: c, run: ["{{.Heap}}"]}`: "Heap",
		"- {id: c, min_version: new}":   "min_version must be",
		"- {id: c23, extends: cc}":      `it extends "cc", and there is no such entry`,
		"- {id: cpp, extends: cpp17}":   "entries extend each other: cpp, cpp17",
		"id: c":                         "line 1",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadTable(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want the file and %q", text, err, want)
		}
	}
}

func TestFilesAreKnownByExtension(t *testing.T) {
	table, err := LoadTable("")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"a.c": "c", "a.C": "cpp", "A.CPP": "cpp", "dir.py/Main.java": "java", "a.txt": "",
		"a.py": "python", "a.cs": "csharp", "A.PAS": "pascal", "a.kt": "kotlin", "go": "",
	} {
		if l, ok := table.ForFile(name); ok != (want != "") || ok && l.ID != want {
			t.Errorf("%s: got %v, want %q", name, l, want)
		}
	}
}

// Renaming or adding a field of Language changes every key, and so has every host prepare its toolchains again.
func TestAnUnchangedToolchainKeepsItsKey(t *testing.T) {
	const want = "perl-943b2ebc7cf63f60"
	l := &Language{ID: "perl", Run: []string{"perl"}}
	if got := toolchainKey(l, place{home: "/usr/bin"}, "Perl v5", map[string][]byte{"a": []byte("b")}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
