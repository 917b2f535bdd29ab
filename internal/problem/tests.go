package problem

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// TestSource says where a test's input and answer come from.
type TestSource struct {
	Test // with no Input or Answer yet
	// InputFile is "" if Generator names the Go program that prints the input when given GeneratorArgs.
	InputFile     string
	Generator     string
	GeneratorArgs []string
	AnswerFile    string // or "" if the reference solver writes it
	OutputFile    string // an example of what a program might print, if there is one
	// ShownInput and ShownAnswer stand for a sample's files in the statement, if they are not "".
	ShownInput, ShownAnswer string
	HasDialogue             bool // which is shown in place of them all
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
	l.Tests = l.findTestFiles("data/secret", l.findTestFiles("data/sample", nil))
	l.addGeneratedTests(generators)
	if len(l.Tests) > maxTests {
		l.faults.AddTempProse("data", "there are more than %d tests", maxTests)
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

func (l *loader) addGeneratedTests(generators []generator) {
	for _, g := range generators {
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
			l.faults.AddTempProse(settingsFile, "a generator makes the test %s, which exists already", t.Name)
		}
		if !IsPlain(t.Name) {
			l.warn(t.File(), "is a test here, but judges that keep to the format take only names in ASCII")
		}
		for dir := path.Dir(t.File()); dir != "."; dir = path.Dir(dir) {
			holdsTests[dir] = true
		}
	}
	for _, dir := range l.settingsFolders {
		if strings.HasPrefix(dir, "data/secret/") && !holdsTests[dir] {
			l.warn(dir, "the group has no tests, and is left out")
		}
	}
	if holdsTests["data/secret"] {
		return
	}
	l.faults.AddTempProse("data/secret", "there are no tests")
	if l.misnamedTest != "" {
		l.faults.AddTempProse(l.misnamedTest, "the name of a test may have only letters, digits, _, . and -")
	}
}

func (l *loader) checkAnswers() {
	var unanswered []string
	for _, t := range l.Tests {
		if t.AnswerFile == "" {
			unanswered = append(unanswered, "data/"+t.Name+".ans")
		}
	}
	switch {
	case len(unanswered) == 0:
	case l.Transcript == CompareTranscript:
		l.faults.AddTempProse(unanswered[0], "missing, and with no checker it is what the interactor's tout is compared with. "+
			"Add the answers or a checker, or set transcript: ignore in quarry.yaml if the interactor alone decides")
	case l.Reference == "" && l.Interactor == nil:
		l.faults.AddTempProse(unanswered[0], "missing (tests without an answer: %d), and there is no Go solver to write it; add %s",
			len(unanswered), defaultReference)
	}
}

// findValidationTests reads a folder of tests for the package's validators, on which nobody is judged.
func (l *loader) findValidationTests(dir string, commonFlags []string) []TestSource {
	tests := l.findTestFiles(dir, nil)
	if len(tests) > maxTests {
		l.faults.AddTempProse(dir, "there are more than %d tests", maxTests)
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
		l.warn(dir, "is ignored, since an interactive problem has no outputs to check")
		return nil
	}
	return slices.DeleteFunc(tests, func(t TestSource) bool {
		if t.OutputFile == "" {
			l.warn(t.InputFile, "is ignored, since it needs both an .ans and an .out beside it")
		}
		return t.OutputFile == ""
	})
}

var dataFolders = []string{"sample", "secret", "invalid_input", "invalid_output", "valid_output"}

func (l *loader) warnOfOtherData() {
	for _, entry := range l.list("data") {
		if name := entry.Name(); !slices.Contains(dataFolders, name) && !isGroupFile(name) && !isReadMe(name) {
			l.warn("data/"+name, "is ignored: tests belong in data/sample and data/secret")
		}
	}
}
