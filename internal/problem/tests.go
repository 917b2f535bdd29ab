package problem

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
)

// TestSource says where a test's input and answer come from.
type TestSource struct {
	Test // with no Input or Answer yet
	// InputFile is "" if Generator names the program that prints the input when given GeneratorArgs.
	InputFile     string
	Generator     string
	GeneratorArgs []string
	AnswerFile    string // or "" if the reference solver writes it
	OutputFile    string // an example of what a program might print, if there is one
	// ShownInput and ShownAnswer stand for a sample's files in the statement, if they are not "".
	ShownInput  string
	ShownAnswer string
	// HasDialogue says that the statement shows a .interaction file in place of the sample.
	HasDialogue bool
	// InputArgs is for the input validator with a name, and under "" for any other.
	InputArgs map[string]words
}

// File names the test in a message.
func (t TestSource) File() string { return "data/" + t.Name + ".in" }

// DataFiles lists the test's files that are read as test data.
func (t TestSource) DataFiles() []string {
	files := []string{t.InputFile, t.AnswerFile, t.OutputFile, t.ShownInput, t.ShownAnswer}
	return slices.DeleteFunc(files, func(name string) bool { return name == "" })
}

func (l *loader) findTests(commonFlags []string, generators []generator) {
	l.Tests = l.findTestFiles("data/sample", nil)
	l.Tests = l.findTestFiles("data/secret", l.Tests)
	l.addGeneratedTests(generators)
	if len(l.Tests) > maxTests {
		l.faults.Add("data", i18n.Say("problem.too_many_tests", "limit", maxTests))
		l.Tests = nil
		return
	}
	slices.SortStableFunc(l.Tests, func(a, b TestSource) int {
		return slices.Compare(strings.Split(a.Name, "/"), strings.Split(b.Name, "/"))
	})
	for i := range l.Tests {
		l.readArguments(&l.Tests[i], commonFlags)
	}
	l.checkTests()
	l.checkAnswers()
	l.InvalidInputs = l.findValidationTests("data/invalid_input", commonFlags)
	l.InvalidOutputs = l.findOutputTests("data/invalid_output", commonFlags)
	l.ValidOutputs = l.findOutputTests("data/valid_output", commonFlags)
	l.warnOfOtherData()
}

// setSamplesAside relies on the samples' coming first.
func (l *loader) setSamplesAside() {
	for len(l.Tests) > 0 && l.Tests[0].Sample {
		l.UnjudgedSamples = append(l.UnjudgedSamples, l.Tests[0])
		l.Tests = l.Tests[1:]
	}
}

func (l *loader) addGeneratedTests(generators []generator) {
	for _, g := range generators {
		if g.Seedless {
			l.Tests = append(l.Tests, TestSource{
				Test:          Test{Name: "secret/" + g.Name},
				Generator:     path.Clean(g.Run),
				GeneratorArgs: g.Args,
			})
			continue
		}
		for seed := 1; seed <= g.seeds() && len(l.Tests) <= maxTests; seed++ {
			l.Tests = append(l.Tests, TestSource{
				Test:          Test{Name: fmt.Sprintf("secret/%s-%d", g.Name, seed)},
				Generator:     path.Clean(g.Run),
				GeneratorArgs: slices.Concat(g.Args, []string{strconv.Itoa(seed)}),
			})
		}
	}
}

func (l *loader) checkTests() {
	holdsTests := map[string]bool{}
	for i, t := range l.Tests {
		if i > 0 && t.Name == l.Tests[i-1].Name {
			l.faults.Add(settingsFile, i18n.Say("problem.generated_test_exists", "name", t.Name))
		}
		if !IsPlain(t.Name) {
			l.warnings.Add(t.File(), i18n.Say("problem.test_name_not_ascii"))
		}
		for dir := path.Dir(t.File()); dir != "."; dir = path.Dir(dir) {
			holdsTests[dir] = true
		}
	}
	for _, dir := range l.settingsFolders {
		if strings.HasPrefix(dir, "data/secret/") && !holdsTests[dir] {
			l.warnings.Add(dir, i18n.Say("problem.empty_group"))
		}
	}
	if holdsTests["data/secret"] {
		return
	}
	l.faults.Add("data/secret", i18n.Say("problem.no_tests"))
	if l.misnamedTest != "" {
		l.faults.Add(l.misnamedTest, i18n.Say("problem.bad_test_name"))
	}
}

// NeedsAnswer is false if the checker is never given one. A sample needs one all the same, to be shown.
func (p *Package) NeedsAnswer(t Test) bool {
	return t.Sample || p.Checker == nil || p.Checker.Protocol != QDUOJ
}

func (l *loader) checkAnswers() {
	var unanswered []string
	for _, t := range l.Tests {
		if t.AnswerFile == "" && l.NeedsAnswer(t.Test) {
			unanswered = append(unanswered, "data/"+t.Name+".ans")
		}
	}
	switch {
	case len(unanswered) == 0:
	case l.Transcript == CompareTranscript:
		l.faults.Add(unanswered[0], i18n.Say("problem.transcript_needs_answer"))
	case l.Reference == "" && !l.IsDialogue():
		l.faults.Add(unanswered[0], i18n.Say("problem.missing_answers",
			"count", len(unanswered), "path", defaultReference))
	}
}

// findValidationTests reads a folder of tests for the package's validators, on which nobody is judged.
func (l *loader) findValidationTests(dir string, commonFlags []string) []TestSource {
	tests := l.findTestFiles(dir, nil)
	if len(tests) > maxTests {
		l.faults.Add(dir, i18n.Say("problem.too_many_tests", "limit", maxTests))
		return nil
	}
	for i := range tests {
		l.readArguments(&tests[i], commonFlags)
	}
	return tests
}

func (l *loader) findOutputTests(dir string, commonFlags []string) []TestSource {
	tests := l.findValidationTests(dir, commonFlags)
	if len(tests) > 0 && l.Interactor != nil {
		l.warnings.Add(dir, i18n.Say("problem.ignored_interactive_output"))
		return nil
	}
	if len(tests) > 0 && l.MultiPass {
		l.warnings.Add(dir, i18n.Say("problem.ignored_multi_pass_output"))
		return nil
	}
	var complete []TestSource
	for _, t := range tests {
		if t.OutputFile == "" {
			l.warnings.Add(t.InputFile, i18n.Say("problem.ignored_incomplete_output"))
			continue
		}
		complete = append(complete, t)
	}
	return complete
}

var dataFolders = []string{"sample", "secret", "invalid_input", "invalid_output", "valid_output"}

func (l *loader) warnOfOtherData() {
	for _, entry := range l.list("data") {
		if name := entry.Name(); !slices.Contains(dataFolders, name) && !isGroupFile(name) && !isReadMe(name) {
			l.warnings.Add("data/"+name, i18n.Say("problem.ignored_test_folder"))
		}
	}
}
