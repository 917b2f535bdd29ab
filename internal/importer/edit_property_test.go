package importer

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"quarry/internal/base/blob"
	"quarry/internal/importer/archive"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// awkwardNames collide once zeros, case, signs or foreign letters are taken out, or look like something else.
var awkwardNames = []string{
	"1", "01", "001", "2", "1-2", "A", "a", "a b", "a_b", "a+b", "a-1", "全负数", "全正数", "样例 1", "（1）", "—", "😀",
	"1.in", "1.ans", "test_group", "testdata", "README", "g", "input", "9999999999999999999999", strings.Repeat("长", 70),
}

// editing is a draft, and the tests that loading it finds.
type editing struct {
	bench
	draft  *Draft
	serial int
}

type loadedTest struct{ input, answer blob.ID }

func (e *editing) tests(t *rapid.T) map[string]loadedTest {
	o, err := e.draft.Outline()
	if err != nil {
		t.Fatal(err)
	}
	tests := map[string]loadedTest{}
	for _, test := range o.Tests {
		tests[test.Name] = loadedTest{o.Files[test.Input], o.Files[test.Answer]}
	}
	return tests
}

// fresh is a text that no test has had.
func (e *editing) fresh() string {
	e.serial++
	return fmt.Sprintln(e.serial)
}

func (e *editing) somePlace(t *rapid.T) string {
	return rapid.SampledFrom(e.edit(e.draft).Places).Draw(t, "place")
}

func (e *editing) someTest(t *rapid.T) string {
	names := slices.Sorted(maps.Keys(e.tests(t)))
	if len(names) == 0 {
		t.Skip("there is none yet")
	}
	return rapid.SampledFrom(names).Draw(t, "test")
}

func someName(t *rapid.T) string {
	return rapid.OneOf(rapid.SampledFrom(awkwardNames), rapid.StringN(1, 5, -1)).Draw(t, "name")
}

// check makes a change, unless that is refused. Every test that isNamed does not hold of must keep its name and
// content, there must be so many more tests if that is not nil, and each of some inputs must be a test's.
func (e *editing) check(t *rapid.T, change func(*Draft) error, isNamed func(string) bool, more *int, inputs ...blob.ID) {
	before := e.tests(t)
	changed := e.draft.newDraft(e.draft.Files)
	err := change(changed)
	if _, isRefused := errors.AsType[*result.FaultError](err); isRefused {
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	e.draft = changed
	after := e.tests(t)
	for name, test := range before {
		if !isNamed(name) && after[name] != test {
			t.Fatalf("%s was not named, and went from %v to %v", name, test, after[name])
		}
	}
	if more != nil && len(after) != len(before)+*more {
		t.Fatalf("%d tests became %d, want %d more", len(before), len(after), *more)
	}
	for _, input := range inputs {
		if !slices.ContainsFunc(slices.Collect(maps.Values(after)), func(test loadedTest) bool { return test.input == input }) {
			t.Fatalf("an input is in none of %v", after)
		}
	}
}

func by(edit Edit) func(*Draft) error {
	return func(d *Draft) error {
		_, err := d.Edit(edit)
		return err
	}
}

func none(string) bool { return false }

func only(test string) func(string) bool { return func(name string) bool { return name == test } }

// someFiles are tests as they are sent. A file names the tests that have its name, zeros aside, with or without its
// folder before it; and in a folder that the problem has, only one there.
func (e *editing) someFiles(t *rapid.T, place string) (tree blob.Tree, isNamed func(string) bool, inputs []blob.ID) {
	texts := files{}
	var rules []func(string) bool
	places := e.edit(e.draft).Places
	for range rapid.IntRange(1, 3).Draw(t, "count") {
		folder := rapid.SampledFrom([]string{"", "", "g/", "h/", "a/"}).Draw(t, "folder")
		name := someName(t)
		input, answer := folder+name+".in", folder+name+".out"
		if name == "input" {
			input, answer, name = folder+"input.txt", folder+"output.txt", ""
		}
		if clean, err := archive.Clean(input); err != nil || clean != input || strings.Contains(name, "/") {
			t.Skip("no upload has such a file")
		}
		texts[input], texts[answer] = e.fresh(), e.fresh()
		rules = append(rules, func(test string) bool {
			own := withoutLeadingZeros(path.Base(test))
			if inner := path.Join(place, folder); folder != "" && slices.Contains(places, inner) {
				return path.Dir(test) == inner && own == withoutLeadingZeros(name)
			}
			flattened := strings.ReplaceAll(folder+name, "/", "-")
			return strings.HasPrefix(test, place+"/") && (own == withoutLeadingZeros(name) || own == withoutLeadingZeros(flattened))
		})
	}
	tree = e.tree(texts)
	for name, id := range tree {
		if strings.HasSuffix(name, ".in") || strings.HasSuffix(name, "input.txt") {
			inputs = append(inputs, id)
		}
	}
	return tree, func(test string) bool {
		return slices.ContainsFunc(rules, func(rule func(string) bool) bool { return rule(test) })
	}, inputs
}

// The command line overrides these, as in: go test ./internal/importer -run Unchanged -rapid.checks 1000 -rapid.seed 0
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

func TestTestsThatAnEditDoesNotNameAreUnchanged(t *testing.T) {
	b := newBench(t)
	rapid.Check(t, func(t *rapid.T) {
		e := &editing{bench: b, draft: b.begin(problem.Classic, typed(SecretPlace, "first"))}
		t.Repeat(map[string]func(*rapid.T){
			"type": func(t *rapid.T) {
				test := NewTest{Place: e.somePlace(t), Name: rapid.SampledFrom([]string{"", someName(t)}).Draw(t, "given"), Input: e.fresh()}
				e.check(t, by(Edit{Tests: TestEdits{Add: []NewTest{test}}}), none, new(1), blob.Sum([]byte(test.Input)))
			},
			"send": func(t *rapid.T) {
				place := e.somePlace(t)
				tree, _, inputs := e.someFiles(t, place)
				e.check(t, by(Edit{Tests: TestEdits{Send: &SentTests{Files: tree, Place: place}}}), none, new(len(inputs)), inputs...)
			},
			"send to replace": func(t *rapid.T) {
				place := e.somePlace(t)
				tree, isNamed, inputs := e.someFiles(t, place)
				e.check(t, by(Edit{Tests: TestEdits{Send: &SentTests{Files: tree, Place: place, Replace: true}}}), isNamed, nil, inputs...)
			},
			"upload": func(t *rapid.T) {
				tree, isNamed, inputs := e.someFiles(t, SecretPlace)
				apply := func(d *Draft) error { return d.Apply(Changes{Files: map[string]blob.Tree{"tests": tree}}, "") }
				e.check(t, apply, isNamed, nil, inputs...)
			},
			"change": func(t *rapid.T) {
				change := TestChange{Name: e.someTest(t), Input: new(e.fresh())}
				e.check(t, by(Edit{Tests: TestEdits{Change: []TestChange{change}}}), only(change.Name), new(0), blob.Sum([]byte(*change.Input)))
			},
			"remove": func(t *rapid.T) {
				test := e.someTest(t)
				e.check(t, by(Edit{Tests: TestEdits{Remove: []string{test}}}), only(test), new(-1))
			},
			"move": func(t *rapid.T) {
				test := e.someTest(t)
				move := TestMove{Names: []string{test}, Place: e.somePlace(t)}
				e.check(t, by(Edit{Tests: TestEdits{Move: []TestMove{move}}}), only(test), new(0), e.tests(t)[test].input)
			},
			"add a group": func(t *rapid.T) {
				name := rapid.SampledFrom([]string{"g", "h", "1", "1.in", "子任务"}).Draw(t, "group")
				e.check(t, by(grouped(append(e.edit(e.draft).Groups, Group{Name: name, Score: "10"})...)), none, new(0))
			},
			"rename or drop a group": func(t *rapid.T) {
				groups := e.edit(e.draft).Groups
				if len(groups) == 0 {
					t.Skip("there is none yet")
				}
				place := groups[0].Place()
				var inputs []blob.ID
				for _, test := range e.tests(t) {
					inputs = append(inputs, test.input)
				}
				groups[0].Was, groups[0].Name = groups[0].Name, someName(t)
				groups = groups[rapid.IntRange(0, 1).Draw(t, "dropped"):]
				e.check(t, by(grouped(groups...)), func(test string) bool { return path.Dir(test) == place }, new(0), inputs...)
			},
			"change the rest": func(t *rapid.T) {
				edit := Edit{
					Settings: Settings{"title.zh": someName(t), "float_tolerance": rapid.SampledFrom([]string{"", "0.1"}).Draw(t, "tolerance")},
					Write:    files{"statement/problem.zh.md": e.fresh()},
					Send:     &SentFiles{Files: e.tree(files{someName(t) + ".png": e.fresh()}), Folder: "statement", AreImages: true},
				}
				e.check(t, by(edit), none, new(0))
			},
		})
	})
}
