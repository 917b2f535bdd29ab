package problem

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/result"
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
		"problem.yaml: missing":                                  {"problem.yaml": ""},
		"line 1: write `64` as a plain number":                   {"problem.yaml": "limits: {memory: '64'}"},
		"want a whole number here":                               {"quarry.yaml": "weight: [1]"},
		"line 2 is indented with a tab":                          {"problem.yaml": "limits:\n\tmemory: 64"},
		"line 2 has a no-break":                                  {"problem.yaml": "limits:\n  memory:\u00a064"},
		"line 1 has a full-width colon":                          {"quarry.yaml": "weight：2"},
		"line 1 is a Markdown fence":                             {"quarry.yaml": "```yaml\nweight: 2\n```"},
		"problem.yaml: line 1: want a number in place of `fast`": {"problem.yaml": "limits: {time_limit: fast}"},
		"problem.yaml: limits.time_limit":                        {"problem.yaml": "limits: {time_limit: .nan}"},
		"problem.yaml: limits.memory":                            {"problem.yaml": "limits: {memory: 268435456}"},
		`type "multi-pass"`:                                      {"problem.yaml": "type: multi-pass"},
		"quarry.yaml: line 1: field wieght not found":            {"quarry.yaml": "wieght: 1"},
		"quarry.yaml: reference must name a program":             {"quarry.yaml": "reference: ../../x.go"},
		"quarry.yaml: generator g: seeds":                        {"quarry.yaml": "generators: [{name: g, run: gen.go, seeds: 0}]"},
		"secret/g-1, which exists already":                       {"quarry.yaml": "generators: [{name: g, run: gen.go}]", "data/secret/g-1.in": "1"},
		"data/secret/1.ans: missing":                             {"submissions/accepted/reference.go": ""},
		"data/secret/2.ans: there is no 2.in":                    {"data/secret/2.ans": "3"},
		"data/secret: there are no tests":                        {"data/secret/1.in": ""},
		"data/secret/test_group.yaml: ":                          {"data/secret/test_group.yaml": "output_validator_args: [roughly]"},
		"statement/problem.en.md: larger than 1 MiB":             {"statement/problem.en.md": strings.Repeat("x", 2<<20)},
		`unknown problem_format_version "2031"`:                  {"problem.yaml": "problem_format_version: 2031"},
		`type "essay"`:                                           {"problem.yaml": "type: [pass-fail, essay]"},
		"objective is the least score":                           {"problem.yaml": "type: scoring\ngrading: {objective: min}"},
		"testdata.yaml: custom graders":                          {"problem.yaml": "type: scoring", "data/testdata.yaml": "grading: custom"},
		"there is no output validator":                           {"problem.yaml": "validation: custom interactive"},
		"validation is default, but":                             {"problem.yaml": "validation: default", "output_validators/v.py": "x"},
		"special_compare names a program":                        {"domjudge-problem.ini": "special_compare = boolfind"},
		`.timelimit: want a time limit`:                          {"problem.yaml": "name: A", ".timelimit": "1,5"},
		"1.files: files for a single test":                       {"data/secret/1.files/a": "x"},
		"the verdicts are AC, WA, TLE and RTE":                   {"submissions/submissions.yaml": "accepted: {permitted: [OK]}"},
		"the group needs a max_score":                            scored("score_aggregation: sum", "max_score: 1"),
		"add up to 120":                                          scored("max_score: 60", "max_score: 60"),
		`require_pass names "secret/b"`:                          scored("max_score: 50\nrequire_pass: secret/b", "max_score: 50"),
		"groups or tests, not both":                              scored("max_score: 100", ""),
		"must be pass-fail, sum or min":                          scored("max_score: 50\nscore_aggregation: avg", "max_score: 50"),
		"a name under files must be":                             {"quarry.yaml": "files: {input: ../a}"},
		"different names":                                        {"quarry.yaml": "files: {input: a, output: a}"},
		"include/c/a: has a name that files":                     {"quarry.yaml": "files: {input: a}", "include/c/a": "x"},
		"so it cannot have files":                                {"quarry.yaml": "files: {input: a}\ninteractor: gen.go"},
		`test_limits names "secret/2", which is neither`:         {"quarry.yaml": "test_limits: {secret/2: {memory: 64}}"},
		`test_limits for "secret": time_limit is in seconds`:     {"quarry.yaml": "test_limits: {secret: {time_limit: 1000}}"},
		`test_limits for "secret/1": time_limit is in`:           {"quarry.yaml": "test_limits: {secret/1: {memory: .nan}}"},
		"only if the problem states one":                         {"quarry.yaml": "test_limits: {secret: {time_limit: 2}}", "problem.yaml": "name: A"},
		`syzoj or lemon, got "cms"`:                              {"quarry.yaml": "checker: gen.go\nchecker_protocol: cms"},
		"checker_protocol needs checker":                         {"quarry.yaml": "checker_protocol: lemon"},
		"a lemon checker takes one argument":                     {"quarry.yaml": "checker: gen.go\nchecker_protocol: lemon", "data/secret/1.yaml": "output_validator_args: ['0']"},
		`or exact, got "words"`:                                  {"quarry.yaml": "comparison: words"},
		"but quarry.yaml has comparison: lines":                  {"quarry.yaml": "comparison: lines", "data/secret/1.yaml": "output_validator_args: [float_tolerance, '0']"},
		`wrap for "c" must name files in the package`:            {"quarry.yaml": "wrap: {c: {after: absent.c}}"},
		`wrap must name "python" once`:                           {"quarry.yaml": "wrap: {python: {after: gen.go}, python3: {after: gen.go}}"},
		"it is seedless":                                         {"quarry.yaml": "generators: [{name: g, run: gen.go, seeds: 2, seedless: true}]"},
		"validation_passes must be from 2":                       {"problem.yaml": "type: multi-pass\nlimits: {validation_passes: 1}", "output_validator/v.py": "x"},
		"to write nextpass.in":                                   {"problem.yaml": "type: multi-pass", "quarry.yaml": "checker: gen.go"},
		"static validators are not supported":                    {"static_validator/check.cpp": "x"},
		"quarry.yaml: time_factors.python must be":               {"quarry.yaml": "time_factors: {python: -1}"},
	} {
		_, err := load(changes)
		if _, ok := errors.AsType[*result.FaultError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a fault with %q", err, want)
		}
	}
}

// scored has two groups with the given settings.
func scored(a, b string) files {
	return files{
		"problem.yaml": "problem_format_version: 2025-09\ntype: scoring\n", "data/secret/1.in": "",
		"data/secret/a/1.in": "1", "data/secret/a/test_group.yaml": a, "data/secret/b/1.in": "2", "data/secret/b/test_group.yaml": b,
	}
}

func TestTheTimeLimitComesFromTheFirstFileThatHasOne(t *testing.T) {
	for want, changes := range map[time.Duration]files{
		1500 * time.Millisecond: {"domjudge-problem.ini": "timelimit=2", ".timelimit": "3"},
		2 * time.Second:         {"problem.yaml": "name: A", "domjudge-problem.ini": "name = B\r\ntimelimit='2'\r\n", ".timelimit": "3"},
		3250 * time.Millisecond: {"problem.yaml": "name: A", ".timelimit": "\ufeff3.25\r\n"},
		0:                       {"problem.yaml": "name: A"},
	} {
		if p, err := load(changes); err != nil {
			t.Errorf("%q: %v", changes, err)
		} else if p.Limits.Time != want {
			t.Errorf("%q: got %v, want %v", changes, p.Limits.Time, want)
		}
	}
}

func TestADerivedLimitFollowsTheVersion(t *testing.T) {
	const current = "problem_format_version: 2025-09\n"
	for metadata, want := range map[string]time.Duration{
		"name: A":                        4 * time.Second,
		"limits: {time_multiplier: 1.2}": time.Second,
		current:                          2 * time.Second,
		current + "limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 3}}": 2250 * time.Millisecond,
	} {
		if p, err := load(files{"problem.yaml": metadata}); err != nil {
			t.Errorf("%q: %v", metadata, err)
		} else if got := p.Derivation.Limit(700 * time.Millisecond); got != want {
			t.Errorf("%q: got %v, want %v", metadata, got, want)
		}
	}
}

func TestKeysWithNoEffectAreNamed(t *testing.T) {
	p, err := load(files{"problem.yaml": "author: A\nlimit: {}\nlimits: {timelimit: 2}", "data/secret/test_group.yaml": "output_validator_arg: []"})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(p.Warnings)
	for _, key := range []string{"limit", "timelimit", "output_validator_arg"} {
		if !strings.Contains(got, fmt.Sprintf("the key %q has no effect", key)) || strings.Contains(got, "author") {
			t.Errorf("got %s, want %s named, and not author", got, key)
		}
	}
}

func TestConstantsFillStatementsAndProgramsButNotTests(t *testing.T) {
	p, err := load(files{
		"problem.yaml":             "problem_format_version: 2025-09\nconstants: {n: 100, big: {value: 1000, tex: 10^3}}",
		"statement/problem.en.md":  "{{n}} {{big}} {{other}}",
		"statement/problem.sv.tex": `\problemname{Summa}\constant{big.tex}`,
		"gen.go":                   "{{n}}",
		"data/secret/1.in":         "{{n}}",
	})
	if err != nil {
		t.Fatal(err)
	}
	program, _ := p.ReadProgram(Source{Path: "gen.go"})
	input, _ := p.ReadText(p.Tests[0].InputFile)
	got := fmt.Sprintln(p.Statement.ByLanguage["en"].Text, p.Statement.ByLanguage["sv"].Text, p.Titles, program.Text, input)
	if want := "100 1000 {{other}} \\problemname{Summa}10^3 map[sv:Summa] map[gen.go:100] {{n}}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzAnySettingsLoadOrAreAtFault(f *testing.F) {
	f.Add("problem_format_version: 2025-09\ntype: scoring\nconstants: {n: 5}", "generators: [{name: a/g, run: gen.go, seeds: 2}]",
		"max_score: {{n}}\nrequire_pass: sample\ninput_validator_args: {v: [a]}", "max_score: 50", "'*/{a,ref*}.go': {score: [1, 2], secret/*: {permitted: [AC]}}")
	f.Add("type: scoring\nvalidator_flags: float_tolerance 1e-6", "weight: 2", "accept_score: 3\ngrader_flags: min\nrange: 0 3", "on_reject: continue", "")
	f.Add("name: P", "puzzle: {params: [{name: a, type: 'int[]', length: [1, 2], range: [0, 9]}], returns: int, examples: [[[1]]]}", "", "", "")
	f.Fuzz(func(t *testing.T, metadata, settings, group, secret, promises string) {
		changes := scored(group, group)
		maps.Copy(changes, files{"problem.yaml": metadata, "quarry.yaml": settings, "data/secret/test_group.yaml": secret, "submissions/submissions.yaml": promises})
		p, err := load(changes)
		if _, isFault := errors.AsType[*result.FaultError](err); isFault {
			return
		} else if err != nil {
			t.Fatalf("got %v, which blames us", err)
		}
		if l := p.Limits; l.Time < 0 || l.Time > MaxTime || l.Memory < minMemory || l.Memory > maxMemory || p.Scored != (p.Scoring != nil) {
			t.Errorf("it loads as %+v", p.Facts)
		}
		if p.Scored {
			p.Scoring.Walk(func(g *Group) {
				if len(g.Members) == 0 || g.Aggregation == PassFail && g.Max == nil {
					t.Errorf("the group %+v cannot be scored", g)
				}
			})
		}
	})
}
