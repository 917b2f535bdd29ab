package problem

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/unit"
)

const complete = "problem_format_version: 2025-09\nname: Sum\nuuid: 1\n"

// loadComplete starts from a package with nothing to warn of.
func loadComplete(t *testing.T, changes files) *Package {
	t.Helper()
	all := files{"problem.yaml": complete, "statement/problem.en.md": "Add.", "input_validators/v.py": "x", "data/secret/1.ans": "3"}
	maps.Copy(all, changes)
	p, err := load(all)
	if err != nil {
		t.Fatalf("%q: %v", changes, err)
	}
	return p
}

func TestNothingInAPackageIsPassedOverInSilence(t *testing.T) {
	if p := loadComplete(t, files{"data/secret/1.desc": "x", "data/secret/1.png": "x", "generators/a.sh": "x", "README.md": "x"}); len(p.Warnings) > 0 {
		t.Fatalf("a complete package has the warnings %v", p.Warnings)
	}
	const group, rules, legacyScored = "data/secret/test_group.yaml", "submissions/submissions.yaml", "type: scoring"
	checker := func(source string) files { return files{"quarry.yaml": "checker: c.cpp", "c.cpp": source} }
	twoGroups := func(more files) files {
		all := scored("max_score: 40", "max_score: 60")
		all["problem.yaml"], all["data/secret/1.ans"] = complete+"type: scoring", ""
		maps.Copy(all, more)
		return all
	}
	for want, changes := range map[string]files{
		"data/secret/1 copy.in: is ignored, as":          {"data/secret/1 copy.in": "1", "data/secret/1 copy.ans": "1"},
		"data/secret/-1.in: is ignored, as":              {"data/secret/-1.in": "1"},
		"include/c/a.h~: is ignored, as":                 {"include/c/a.h~": "1"},
		"data/secret/全负数.in: is a test here":             {"data/secret/全负数.in": "1"},
		"data/secret/2.inn: is ignored: it is not named": {"data/secret/2.inn": "1"},
		"data/secret/2.out: is ignored, since":           {"data/secret/2.out": "1"},
		"data/extra: is ignored: tests belong":           {"data/extra/1.in": "1"},
		"data/secret/1.hint: Quarry does not show":       {"data/secret/1.hint": "x"},
		"data/secret/1.in.download: is not offered":      {"data/secret/1.in.download": "x"},
		"data/valid_output/a.in: is ignored, since":      {"data/valid_output/a.in": "1", "data/valid_output/a.ans": "1"},
		"data/secret/c: the group has no tests":          twoGroups(files{"data/secret/c/test_group.yaml": "max_score: 1"}),
		"data/secret/testdata.yaml: is ignored in fav":   {group: "args: []", "data/secret/testdata.yaml": "args: []"},

		`1.yaml: the key "hint"`:                          {"data/secret/1.yaml": "hint: Think."},
		`test_group.yaml: the key "full_feedback"`:        {group: "full_feedback: true"},
		`test_group.yaml: the key "max_score" scores no`:  {group: "max_score: 5"},
		`deep/test_group.yaml: the key "max_score" scor`:  twoGroups(files{"data/secret/a/deep/1.in": "1", "data/secret/a/deep/test_group.yaml": "max_score: 1"}),
		`testdata.yaml: the key "grader_flags" scores no`: {"data/testdata.yaml": "grader_flags: always_accept"},
		"the least of the groups' max_scores is 40":       twoGroups(files{group: "score_aggregation: min"}),
		`no validator named "w.py"`:                       {group: "input_validator_args: {w.py: [a]}"},
		`so "stop" is taken as break`:                     {"problem.yaml": legacyScored, "data/testdata.yaml": "on_reject: stop"},
		"range is ignored":                                {"problem.yaml": legacyScored, "data/testdata.yaml": "range: 5"},
		"ignore_sample has an effect only":                {"problem.yaml": legacyScored, "data/secret/testdata.yaml": "grader_flags: ignore_sample"},
		"rejected as a whole scores 0":                    {"problem.yaml": legacyScored, "data/secret/2.in": "2"},

		`the key "time_multiplier"`:       {"problem.yaml": complete + "limits: {time_multiplier: 3}"},
		`the key "time_multipliers"`:      {"problem.yaml": "limits: {time_multipliers: {ac_to_time_limit: 3}}"},
		`the key "validation_passes"`:     {"problem.yaml": complete + "limits: {validation_passes: 3}"},
		`the key "embargo_until"`:         {"problem.yaml": complete + "embargo_until: 2030-01-01"},
		`the key "show_test_data_groups"`: {"problem.yaml": "type: scoring\ngrading: {show_test_data_groups: false}"},
		"no multiple of time_resolution":  {"problem.yaml": complete + "limits: {time_limit: 1.2, time_resolution: 0.5}"},
		"both pass-fail and scoring":      {"problem.yaml": complete + "type: [pass-fail, scoring]"},
		"scores count for nothing":        {"problem.yaml": "validation: custom score", "output_validators/v.py": "x"},
		"would want validation: custom":   {"problem.yaml": "name: A", "output_validators/v.py": "x"},
		"python3numpy is taken as python": {"problem.yaml": complete + "languages: [python3numpy]"},
		`the license "MIT"`:               {"problem.yaml": complete + "license: MIT"},
		"the license needs":               {"problem.yaml": complete + "license: cc by"},
		"has no rights_owner":             {"problem.yaml": complete + "license: public domain\nrights_owner: A"},
		"but no source":                   {"problem.yaml": "source_url: x"},
		"name has no title in en":         {"problem.yaml": "name: {sv: A, da: B}"},

		"problem.en.tex: is ignored in favour":        {"statement/problem.en.tex": "x"},
		"problem.chinese.md: is ignored: its name":    {"statement/problem.chinese.md": "x"},
		"the samples are shown after":                 {"statement/problem.en.md": "a {{nextsample}} b"},
		`the constant "n" is not defined`:             {"statement/problem.sv.tex": `\constant{n}`},
		"attachments/tools: is not offered":           {"attachments/tools/a.py": "x"},
		"the editor begins with main.c alone":         {"attachments/templates/c/a.h": "x", "attachments/templates/c/main.c": "y"},
		"include/a.h: is ignored: it must be":         {"include/a.h": "x"},
		"output_visualizer: Quarry does not use":      {"output_visualizer/v.py": "x"},
		"output_validater: Quarry does not use":       {"output_validater/v.py": "x"},
		"output_validators: is ignored in favour":     {"output_validator/v.py": "x", "output_validators/v.py": "x"},
		"check.cpp: is not used":                      {"check.cpp": "x"},
		"submissions/a.py: is not checked":            {"submissions/a.py": "x"},
		`"acepted/*" matches no solution`:             {rules: "acepted/*: {permitted: [AC]}"},
		`"secret/9" matches no test`:                  {rules: "accepted: {secret/9: {permitted: [AC]}}"},
		`submissions.yaml: the key "permited"`:        {rules: "accepted: {permited: [AC]}"},
		"a score is not checked":                      {rules: "accepted: {score: 5}"},
		`so "sometimes" is ignored`:                   {rules: "accepted: {use_for_time_limit: sometimes}"},
		"a testlib program gives partial results":     checker("quitp(1);"),
		`is not given "float_tolerance 0.1"`:          {"quarry.yaml": "checker: gen.go", group: "output_validator_args: [float_tolerance, '0.1']"},
		`takes no arguments, so "--group a"`:          {"quarry.yaml": "interactor: gen.go", group: "output_validator_args: [--group, a]"},
		"the interactor writes to tout and there is":  {"quarry.yaml": "interactor: i.cpp", "i.cpp": "tout << n;"},
		`quarry.yaml: the key "points_scale" has no`:  {"quarry.yaml": "points_scale: share"},
		`quarry.yaml: the key "transcript" has no ef`: {"quarry.yaml": "transcript: ignore"},
	} {
		if got := fmt.Sprint(loadComplete(t, changes).Warnings); !strings.Contains(got, want) {
			t.Errorf("got %s, want a warning with %q", got, want)
		}
	}
}

func TestWhatWouldChangeAVerdictIsRefused(t *testing.T) {
	for want, changes := range map[string]files{
		"data/secret/1.ans: missing, and with no checker": {"quarry.yaml": "interactor: i.cpp", "i.cpp": "tout << n;"},
		"needs a testlib interactor too":                  {"quarry.yaml": "checker: gen.go", "problem.yaml": "type: interactive"},
		"points_scale must be":                            {"quarry.yaml": "points_scale: tenths"},
		"transcript must be":                              {"quarry.yaml": "transcript: yes"},
		"data_encoding must be":                           {"quarry.yaml": "data_encoding: chinese-ish"},
		"python must be":                                  {"quarry.yaml": "python: 2"},
		"limits.compilation_time":                         {"problem.yaml": "limits: {compilation_time: 3600}"},
		"multiplier must be from 1":                       {"problem.yaml": "limits: {time_safety_margin: 0.5}"},
		"data/secret/test 1.in: the name of a test":       {"data/secret/1.in": "", "data/secret/test 1.in": "1"},
		"two different files named 1.in":                  {"data/secret/1.IN": "1"},
		`no validator named "v"`:                          {"data/testdata.yaml": "output_validator_flags: {name: v, flags: a}"},
	} {
		if _, err := load(changes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a fault with %q", err, want)
		}
	}
}

func TestAWarningThatManyFilesShareIsGivenOnce(t *testing.T) {
	changes := files{}
	for i := range 300 {
		changes[fmt.Sprintf("data/secret/%03d.txt", i)] = "x"
	}
	if got := loadComplete(t, changes).Warnings; len(got) != 1 || !strings.HasSuffix(got[0].Message.String(), "(and in 299 more files)") {
		t.Errorf("got %v", got)
	}
}

func TestAPackageSetsItsTemplatesLimitsAndImages(t *testing.T) {
	p := loadComplete(t, files{
		"problem.yaml":                           complete + "limits: {compilation_time: 60, compilation_memory: 2048, validation_output: 100}",
		"attachments/templates/python3/a.py":     "def f(): pass\r\n",
		"attachments/templates/default/read.txt": "Read n.",
		"solution/solution.md":                   "![](a.png) ![](b.png)",
		"solution/b.png":                         "b", "statement/a.png": "a", "statement/b.png": "b",
		"quarry.yaml": "time_factors: {cpp: 2, python: 3}",
	})
	if want := (files{"python": "def f(): pass\n", "default": "Read n."}); !maps.Equal(p.Templates, want) {
		t.Errorf("got the templates %q", p.Templates)
	}
	if l := p.Limits; l.CompileTime != time.Minute || l.CompileMemory != 2*unit.GiB || l.ValidatorOutput != 100*unit.MiB {
		t.Errorf("got the limits %+v", l)
	}
	if got := slices.Sorted(maps.Values(p.WriteUp.Paths)); !slices.Equal(got, []string{"solution/b.png", "statement/a.png"}) {
		t.Errorf("the write-up shows %v", got)
	}
	if cpp17, pypy := p.Limits.Scaled(time.Second, "cpp17"), p.Limits.Scaled(time.Second, "pypy"); cpp17 != 2*time.Second || pypy != time.Second {
		t.Errorf("a second is %v in C++17 and %v in PyPy", cpp17, pypy)
	}
}
