package problem

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"quarry/internal/unit"
)

type files = map[string]string

// load reads a small sound package with some files changed. An empty one is removed.
func load(changes files) (*Package, error) {
	all := files{
		"problem.yaml":                      "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 1.5, memory: 64}\n",
		"data/secret/1.in":                  "1 2\n",
		"submissions/accepted/reference.go": "package main\n",
		"gen.go":                            "package main\n",
	}
	maps.Copy(all, changes)
	fsys := fstest.MapFS{}
	for name, content := range all {
		if content != "" {
			fsys[name] = &fstest.MapFile{Data: []byte(content)}
		}
	}
	return Load(fsys)
}

func TestAPackageIsReadInJudgingOrder(t *testing.T) {
	p, err := load(files{
		"quarry.yaml":                 "\ufeffweight: 7\r\ntime_factors: {python: 4}\r\ngenerators:\r\n  - {name: g/big, run: gen.go, args: ['30'], seeds: 2}\r\n",
		"data/sample/1.in":            "1 1",
		"data/sample/1.ans":           "2",
		"data/secret/.hidden.in":      "x",
		"data/secret/test_group.yaml": "output_validator_args: [case_sensitive]",
	})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, test := range p.Tests {
		names = append(names, test.Name)
	}
	if want := []string{"sample/1", "secret/1", "secret/g/big-1", "secret/g/big-2"}; !slices.Equal(names, want) {
		t.Fatalf("got tests %v, want %v", names, want)
	}
	if last := p.Tests[3]; !slices.Equal(last.GeneratorArgs, []string{"30", "2"}) || !last.Compare.CaseSensitive || p.Tests[0].Compare.CaseSensitive {
		t.Errorf("got tests %+v", p.Tests)
	}
	if p.Weight != 7 || p.Limits.TimeFor("python") != 6*time.Second || p.Limits.TimeFor("c") != 1500*time.Millisecond || p.Limits.Memory != 64*unit.MiB {
		t.Errorf("got %+v", p.Facts)
	}
}

func TestFaultsNameTheirFileAndCause(t *testing.T) {
	for want, changes := range map[string]files{
		"problem.yaml: missing":                       {"problem.yaml": ""},
		"problem.yaml: line 1":                        {"problem.yaml": "limits: {time_limit: fast}"},
		"problem.yaml: limits.time_limit":             {"problem.yaml": "limits: {time_limit: .nan}"},
		"problem.yaml: limits.memory":                 {"problem.yaml": "limits: {memory: 268435456}"},
		`type "multi-pass"`:                           {"problem.yaml": "type: multi-pass"},
		"quarry.yaml: line 1: field wieght not found": {"quarry.yaml": "wieght: 1"},
		"quarry.yaml: reference must name a .go file": {"quarry.yaml": "reference: ../../x.go"},
		"quarry.yaml: generator g: seeds":             {"quarry.yaml": "generators: [{name: g, run: gen.go, seeds: 0}]"},
		"secret/g-1, which exists already":            {"quarry.yaml": "generators: [{name: g, run: gen.go}]", "data/secret/g-1.in": "1"},
		"data/secret/1.ans: missing":                  {"submissions/accepted/reference.go": ""},
		"data/secret/2.ans: there is no 2.in":         {"data/secret/2.ans": "3"},
		"data/secret: there are no tests":             {"data/secret/1.in": ""},
		"data/secret/test_group.yaml: ":               {"data/secret/test_group.yaml": "output_validator_args: [roughly]"},
		"statement/problem.en.md: larger than 1 MiB":  {"statement/problem.en.md": strings.Repeat("x", 2<<20)},
		"static validators are not supported":         {"static_validator/check.cpp": "x"},
		"quarry.yaml: time_factors.python must be":    {"quarry.yaml": "time_factors: {python: -1}"},
	} {
		_, err := load(changes)
		if _, ok := errors.AsType[*FaultError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a fault with %q", err, want)
		}
	}
}
