package importer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"quarry/internal/problem"
	"quarry/internal/result"
)

func (b bench) begin(kind problem.Kind, edits ...Edit) *Draft {
	b.Helper()
	d := Open(b.Context(), b.cache, nil)
	if err := d.Begin(kind, "求和"); err != nil {
		b.Fatal(err)
	}
	b.edit(d, edits...)
	return d
}

func (b bench) edit(d *Draft, edits ...Edit) *Outline {
	b.Helper()
	for _, edit := range edits {
		if _, err := d.Edit(edit); err != nil {
			b.Fatalf("%+v: %v", edit, err)
		}
	}
	o, err := d.Outline()
	if err != nil {
		b.Fatal(err)
	}
	return o
}

func (b bench) refuses(d *Draft, edit Edit, want string) {
	b.Helper()
	_, err := d.newDraft(d.Files).Edit(edit)
	if _, ok := errors.AsType[*result.FaultError](err); !ok || !strings.Contains(err.Error(), want) {
		b.Errorf("got %v, want a fault with %q", err, want)
	}
}

func (b bench) text(d *Draft, name string) string {
	text, err := d.readTextOrEmpty(d.Files[name])
	if err != nil {
		b.Fatal(err)
	}
	return text
}

func typed(place string, inputs ...string) (edit Edit) {
	for _, input := range inputs {
		edit.Tests.Add = append(edit.Tests.Add, NewTest{Place: place, Input: input, Answer: "answer to " + input})
	}
	return edit
}

func grouped(groups ...Group) Edit { return Edit{Groups: &groups} }

func TestEverySettingShowsWhatItWasSetToAndSettingItAgainChangesNothing(t *testing.T) {
	b := newBench(t)
	d := b.begin(problem.Classic, typed(SecretPlace, "1"), typed(SamplePlace, "2"), Edit{Program: &NewProgram{Role: SolverRole}})
	wanted := Settings{
		"title.en": "Sum: #1", "title.zh": "007", "time_limit": "2.5", "memory_limit": "64", "output_limit": "16",
		"code_limit": "4", "weight": "1000000", "par": "30", "difficulty": "3", "tags": "图论, shortest paths, 2024",
		"source": "NOIP 2017", "languages": "cpp, python", "time_factors": "java: 2, python: 4.5",
		"input_file": "sum.in", "output_file": "sum.out", "data_encoding": "gbk", "scored": "true",
		"judge_samples": "false", "case_sensitive": "false", "float_tolerance": "0.000001",
	}
	o := b.edit(d, Edit{Settings: wanted})
	for field, want := range wanted {
		if o.Settings[field] != want {
			t.Errorf("%s shows %q, want %q", field, o.Settings[field], want)
		}
	}
	if len(o.Faults) > 0 || o.Package.UnjudgedSamples[0].Compare.Absolute == nil {
		t.Errorf("got faults %v, and a sample compared by %+v", o.Faults, o.Package.UnjudgedSamples[0].Compare)
	}
	d.Files[metadataFile] = b.tree(files{"x": "# spaced  out\n\n\n" + b.text(d, metadataFile)})["x"]
	before := maps.Clone(d.Files)
	if b.edit(d, Edit{Settings: o.Settings}); !maps.Equal(before, d.Files) {
		t.Errorf("the present values changed %v", ChangedFiles(before, d.Files))
	}
	if o := b.edit(d, Edit{Settings: Settings{"time_limit": "１．５", "tags": "", "title.en": ""}}); o.Settings["time_limit"] != "1.5" ||
		len(o.Package.Labels.Tags) > 0 || len(o.Package.Titles) != 1 {
		t.Errorf("got %v", o.Settings)
	}
	for want, settings := range map[string]Settings{
		"time_limit: want a number from 0.01 to 60": {"time_limit": "1000"},
		"difficulty: want a whole number from 1":    {"difficulty": "2.5"},
		"colour: this problem has no such setting":  {"colour": "red"},
		"scored: want one of true, false":           {"scored": "yes"},
		"time_factors: want a language and a":       {"time_factors": "4"},
		`"a b"`:                                     {"input_file": "a b"},
	} {
		b.refuses(d, Edit{Settings: settings}, want)
	}
}

func TestGroupsKeepTheirTestsGeneratorsAndLimitsThroughARenaming(t *testing.T) {
	b := newBench(t)
	d := b.begin(problem.Classic,
		Edit{Program: &NewProgram{Role: SolverRole}}, Edit{Program: &NewProgram{Role: GeneratorRole}},
		grouped(Group{Name: "a", Score: "30"}, Group{Name: "b", Score: "90.5", Aggregation: "sum", Requires: []string{"a"}}),
		typed("secret/a", "1"), typed("secret/b", "2"),
		Edit{Generators: &[]Generator{{Place: "secret/b", Name: "big", Program: "generators/random.go", Args: []string{"007"}, Seeds: 1}}})
	if err := d.setNested(quarryFile, []string{testLimitsKey, "secret/b/01", "memory"}, 32); err != nil {
		t.Fatal(err)
	}
	b.refuses(d, typed(SecretPlace, "3"), "a new test needs one")
	b.refuses(d, grouped(Group{Name: "a", Score: "30"}), "move or remove secret/b/01 first")
	b.refuses(d, grouped(Group{Name: "a", Score: "1", Requires: []string{"b"}}, Group{Name: "b", Score: "1"}), "comes before")
	b.refuses(d, grouped(Group{Name: "a", Score: "-1"}), "needs a score")
	b.refuses(d, grouped(Group{Name: "../x", Score: "1"}), "will not do")
	b.refuses(d, Edit{Remove: []string{"generators"}}, "makes the tests big")

	o := b.edit(d, grouped(Group{Name: "a", Was: "b", Score: "90.5"}, Group{Name: "b", Was: "a", Score: "30", Requires: []string{"a"}}))
	const want = "secret/a 90.5 pass-fail[]; secret/b 30 pass-fail[secret/a]; " +
		"secret/a/01=2\n,answer to 2\n secret/a/big-1=, secret/b/01=1\n,answer to 1\n"
	if got := listGroups(o.Package); got != want || len(o.Faults) > 0 || o.Package.MaxScore.String() != "120.5" {
		t.Errorf("got %q worth %v, with faults %v", got, o.Package.MaxScore, o.Faults)
	}
	if tests := o.Package.Tests; tests[0].Limits.Memory == 0 || tests[1].GeneratorArgs[0] != "007" {
		t.Errorf("got %+v", tests)
	}
}

func TestEachRoleOfProgramIsGivenAndTakenAway(t *testing.T) {
	b := newBench(t)
	bases := []*Draft{b.begin(problem.Classic, typed(SecretPlace, "1")), Open(t.Context(), b.cache, b.tree(legacy))}
	programs := []NewProgram{{Role: CheckerRole, Name: "c.cpp"}, {Role: InteractorRole, Name: "i.cpp"}, {Role: SolverRole, Name: "s.cpp", Text: "x"}}
	for _, role := range Roles {
		programs = append(programs, NewProgram{Role: role})
	}
	for _, base := range bases {
		for _, program := range programs {
			d := base.newDraft(base.Files)
			made, err := d.Edit(Edit{Program: &program})
			if err != nil {
				t.Fatal(err)
			}
			if o := b.edit(d); len(o.Faults) > 0 || o.ProgramOf(made[0]).Role != program.Role {
				t.Errorf("%+v: got %+v with faults %v", program, o.Programs, o.Faults)
			}
			b.refuses(d, Edit{Program: &program}, "already")
			if o := b.edit(d, Edit{Remove: made}); len(o.Faults) > 0 || len(o.Programs) > 0 || o.Package.Interactive {
				t.Errorf("%+v: left %+v with faults %v", program, o.Programs, o.Faults)
			}
		}
	}
}

func TestNoFileIsWrittenOverOrOutsideByAccident(t *testing.T) {
	b := newBench(t)
	d := b.begin(problem.Classic)
	for _, name := range []string{"../x", "/x", "a//b", ".git/x", "", "problem.yaml/x", "data"} {
		b.refuses(d, Edit{Write: files{name: "x"}}, name)
	}
	b.refuses(d, Edit{Send: &SentFiles{Files: b.tree(named("problem.yaml"))}}, "was not replaced")
	var images []string
	for _, content := range []string{"one", "two", "one"} {
		made, err := d.Edit(Edit{Send: &SentFiles{Files: b.tree(files{"图 1.PNG": content}), Folder: "statement", AreImages: true}})
		if err != nil || b.text(d, made[0]) != content {
			t.Fatal(made, err)
		}
		images = append(images, made...)
	}
	if images[0] != "statement/图_1.png" || images[1] == images[0] || images[2] != images[0] {
		t.Errorf("got %v", images)
	}
}

func TestAPuzzlesParametersFollowItsSecretAndKeepTheirBounds(t *testing.T) {
	b := newBench(t)
	d := b.begin(problem.Puzzle)
	secret := func(signature string) Edit {
		return Edit{Write: files{referencePath: "package main\nfunc Puzzle" + signature + " {}"}}
	}
	form := PuzzleEdit{Params: b.edit(d).Puzzle.Params}
	form.Params[0].Range = [2]string{"-3", "５"}
	form.Examples = []string{"2", ""}
	form.Clues = files{"zh": "线索", "en": " "}
	o := b.edit(d, Edit{Puzzle: &form})
	if p := o.Package; len(o.Faults) > 0 || p.Puzzle.Params[0].Integers != [2]int64{-3, 5} || len(p.Examples) != 1 || len(p.Puzzle.Clues) != 1 {
		t.Errorf("got %+v with faults %v", p.Puzzle, o.Faults)
	}

	b.edit(d, secret("(n int, words []string, c rune) [][]int64"))
	o = b.edit(d, Edit{Puzzle: &PuzzleEdit{Examples: []string{`1，【“abc”】, "x"`}}}, Edit{Puzzle: &PuzzleEdit{Budget: new("9")}})
	spec := o.Package.Puzzle
	if spec.Signature() != "long[][] Puzzle(int n, string[] words, char c)" || spec.Params[0].Integers != [2]int64{-3, 5} ||
		len(o.Faults) > 0 || !spec.Probes || len(spec.Clues) != 1 || o.Puzzle.Examples[0] != `1, ["abc"], "x"` {
		t.Errorf("got %+v and %q with faults %v", spec, o.Puzzle.Examples, o.Faults)
	}
	before := maps.Clone(d.Files)
	if b.edit(d, Edit{Puzzle: &PuzzleEdit{Params: o.Puzzle.Params, Clues: o.Puzzle.Clues, Examples: o.Puzzle.Examples}}); !maps.Equal(before, d.Files) {
		t.Error("the present values changed the package")
	}

	for signature, want := range map[string]string{
		"(n uint8) int": "line 2: a puzzle cannot have the type uint8", "(n [][][]int) int": "cannot have the type",
		"(n int": "line 2: ", "(int) int": "named parameter", "(n int)": "one result", "s(n int) int": "no function Puzzle",
	} {
		o := b.edit(d, secret(signature))
		if !strings.Contains(fmt.Sprint(o.Faults), want) || len(o.Puzzle.Params) != 3 {
			t.Errorf("%s: got %v with faults %v", signature, o.Puzzle.Params, o.Faults)
		}
	}
}

func TestTheDifferenceNamesEachTestByWhatBecameOfIt(t *testing.T) {
	b := newBench(t)
	d := b.begin(problem.Classic, typed(SecretPlace, "kept", "removed", "replaced", "moved"))
	before := b.edit(d.newDraft(d.Files))
	edit := typed(SecretPlace, "added")
	edit.Tests.Remove = []string{"secret/02"}
	edit.Tests.Change = []TestChange{{Name: "secret/03", Answer: new("other")}}
	edit.Tests.Move = []TestMove{{Names: []string{"secret/04"}, Place: SamplePlace}}
	edit.Settings = Settings{"time_limit": "2"}
	got := Compare(before, b.edit(d, edit))
	const want = "[secret/05] [secret/03] [secret/02] [{sample/04 secret/04 sample/04}] [{time_limit 1 2}]"
	if text := fmt.Sprint(got.AddedTests, got.ReplacedTests, got.RemovedTests, got.MovedTests, got.Settings); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
	if slices.ContainsFunc(got.Files, func(file FileChange) bool { return !strings.HasSuffix(file.Path, ".yaml") }) {
		t.Errorf("the other files are %v", got.Files)
	}
}

func TestComparisonIsShownAndSetWhereEachGroupHasItsOwn(t *testing.T) {
	b := newBench(t)
	d := Open(t.Context(), b.cache, b.tree(with(named("data/secret/a/1.in data/secret/a/1.ans"), files{
		"problem.yaml":                  "problem_format_version: 2025-09\ntype: scoring",
		"data/secret/a/test_group.yaml": "max_score: 100\noutput_validator_args: [case_sensitive]",
	})))
	o := b.edit(d, grouped(Group{Name: "a", Score: "40"}, Group{Name: "b", Score: "60"}), typed("secret/b", "2"), typed(SamplePlace, "3"))
	if o.Settings["case_sensitive"] != "true" {
		t.Errorf("got %v", o.Settings)
	}
	for _, test := range b.edit(d, Edit{Settings: Settings{"float_tolerance": "0.5"}}).Package.Tests {
		if !test.Compare.CaseSensitive || test.Compare.Absolute == nil {
			t.Errorf("%s is compared by %+v", test.Name, test.Compare)
		}
	}
}

func TestFaultsInAPuzzlesFormAreInItsOwnWords(t *testing.T) {
	b := newBench(t)
	for want, edit := range map[string]PuzzleEdit{
		"the bounds of x: the least, 9, is above the greatest, 1": {Params: []ParamForm{{Name: "x", Range: [2]string{"9", "1"}}}},
		`the bounds of x: "-" is not a number`:                    {Params: []ParamForm{{Name: "x", Range: [2]string{"-", "1"}}}},
		"example 2: got 2 arguments, want 1":                      {Examples: []string{"1", "1, 2"}},
		"example 1: x does not fit":                               {Examples: []string{"99999"}},
	} {
		if faults := b.edit(b.begin(problem.Puzzle), Edit{Puzzle: &edit}).Faults; len(faults) != 1 || !strings.HasPrefix(faults[0].Message.String(), want) {
			t.Errorf("got %v, want %s", faults, want)
		}
	}
}

func TestAGroupThatNeedsAnEmptyOneIsToldSo(t *testing.T) {
	b := newBench(t)
	d := b.begin(problem.Classic, grouped(Group{Name: "a", Score: "1"}, Group{Name: "b", Score: "1", Requires: []string{"a"}}), typed("secret/b", "1"))
	if faults := b.edit(d).Faults; len(faults) != 1 || !strings.Contains(faults[0].String(), "needs the group a, which has no tests") {
		t.Errorf("got %v", faults)
	}
}
