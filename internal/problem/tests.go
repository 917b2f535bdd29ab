package problem

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/compare"
)

// TestSource says where a test's input and answer come from.
type TestSource struct {
	Test // with no Input or Answer yet
	// InputFile is "" if Generator names the Go program that prints the input when given GeneratorArgs.
	InputFile     string
	Generator     string
	GeneratorArgs []string
	AnswerFile    string // or "" if the reference solver writes it
	// InputArgs is for the input validator with a name, and under "" for any other.
	InputArgs map[string]words
}

// File names the test in a message.
func (t TestSource) File() string { return "data/" + t.Name + ".in" }

func (l *loader) findTests(commonFlags []string, generators []generator) {
	l.Tests = l.findTestFiles("data/secret", l.findTestFiles("data/sample", nil))
	for _, g := range generators {
		for seed := 1; seed <= g.seeds() && len(l.Tests) <= maxTests; seed++ {
			l.Tests = append(l.Tests, TestSource{
				Test: Test{Name: fmt.Sprintf("secret/%s-%d", g.Name, seed)}, Generator: path.Clean(g.Run),
				GeneratorArgs: slices.Concat(g.Args, []string{strconv.Itoa(seed)}),
			})
		}
	}
	if len(l.Tests) > maxTests {
		l.faults.Add("data", "there are more than %d tests", maxTests)
		l.Tests = nil
		return
	}
	slices.SortStableFunc(l.Tests, func(a, b TestSource) int {
		return slices.Compare(strings.Split(a.Name, "/"), strings.Split(b.Name, "/"))
	})
	var unanswered []string
	for i := range l.Tests {
		t := &l.Tests[i]
		if i > 0 && t.Name == l.Tests[i-1].Name {
			l.faults.Add(settingsFile, "a generator makes the test %s, which exists already", t.Name)
		}
		if t.AnswerFile == "" && l.Reference == "" && l.Interactor == nil {
			unanswered = append(unanswered, t.Name)
		}
		l.readArguments(t, commonFlags)
	}
	if len(unanswered) > 0 {
		l.faults.Add("data/"+unanswered[0]+".ans", "missing (tests without an answer: %d), and there is no Go solver to write it; add %s",
			len(unanswered), defaultReference)
	}
	if !slices.ContainsFunc(l.Tests, func(t TestSource) bool { return !t.Sample }) {
		l.faults.Add("data/secret", "there are no tests")
	}
	for _, entry := range l.list("data/invalid_input") {
		if stem, ok := strings.CutSuffix(entry.Name(), ".in"); ok && len(l.InvalidInputs) < maxTests {
			t := TestSource{Test: Test{Name: "invalid_input/" + stem}, InputFile: "data/invalid_input/" + entry.Name()}
			l.readArguments(&t, nil)
			l.InvalidInputs = append(l.InvalidInputs, t)
		}
	}
}

func (l *loader) findTestFiles(dir string, tests []TestSource) []TestSource {
	entries := l.list(dir)
	// Windows does not mind the case of an extension.
	byLowerExtension := map[string]string{}
	for _, entry := range entries {
		ext := path.Ext(entry.Name())
		byLowerExtension[strings.TrimSuffix(entry.Name(), ext)+strings.ToLower(ext)] = path.Join(dir, entry.Name())
	}
	for _, entry := range entries {
		name, ext := path.Join(dir, entry.Name()), path.Ext(entry.Name())
		stem, sample := strings.TrimSuffix(entry.Name(), ext), strings.HasPrefix(dir, "data/sample")
		switch ext = strings.ToLower(ext); {
		case len(tests) > maxTests:
			return tests
		case ext == ".files":
			l.faults.Add(name, "files for a single test are not supported")
		case entry.IsDir():
			tests = l.findTestFiles(name, tests)
		case ext == ".in":
			t := TestSource{Test: Test{Name: strings.TrimPrefix(path.Join(dir, stem), "data/"), Sample: sample}, InputFile: name}
			if t.AnswerFile = byLowerExtension[stem+".ans"]; t.AnswerFile == "" {
				t.AnswerFile = byLowerExtension[stem+".out"]
			}
			tests = append(tests, t)
		case ext == ".ans" && byLowerExtension[stem+".in"] == "":
			l.faults.Add(name, "there is no %s.in beside it", stem)
		case ext == ".interaction" && sample:
			l.Interactions = append(l.Interactions, name)
		}
	}
	return tests
}

const maxArguments = 4096

// readArguments takes each sort from the test's own settings, or else the nearest group's.
func (l *loader) readArguments(t *TestSource, commonFlags []string) {
	with := func(has func(*groupSettings) bool) *groupSettings { return l.nearest("data/"+t.Name, true, has) }
	t.Args = with(func(s *groupSettings) bool { return s.Args != nil }).Args
	s := with(func(s *groupSettings) bool { return s.InputArgs != nil || s.InputFlags != nil })
	t.InputArgs = map[string]words{}
	maps.Copy(t.InputArgs, s.InputFlags)
	maps.Copy(t.InputArgs, s.InputArgs)
	s = with(func(s *groupSettings) bool { return s.OutputArgs != nil || s.OutputFlags != nil })
	all, file := slices.Concat(commonFlags, s.OutputFlags, s.OutputArgs), s.file
	if file == "" {
		file = "problem.yaml"
	}
	if text := fmt.Sprint(all, t.Args, t.InputArgs); len(text) > maxArguments || strings.Contains(text, "\x00") {
		l.faultOnce(file, "a test's arguments must be text of at most %d bytes", maxArguments)
	}
	if l.Checker != nil || l.Interactor != nil {
		t.ValidatorArgs = all
		return
	}
	var err error
	if t.Compare, err = compare.ParseFlags(all, l.Legacy); err != nil {
		l.faultOnce(file, "%v", err)
	}
}
