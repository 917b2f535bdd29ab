package problem

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
)

// testFileEndings are those of a test's input, and of the files that may lie beside it.
var testFileEndings = strings.Fields(`.in.statement .ans.statement .in.download .ans.download
	.in .ans .out .yaml .interaction .hint .desc .png .jpg .jpeg .svg`)

// splitTestFile ignores case, as Windows does. The ending is in lower case, or "" if the file is no test's.
func splitTestFile(name string) (stem, ending string) {
	for _, ending := range testFileEndings {
		if n := len(name) - len(ending); n > 0 && strings.EqualFold(name[n:], ending) {
			return name[:n], ending
		}
	}
	return name, ""
}

// TestOfFile returns the name of the test that a file of a package would belong to, and its ending in lower case.
// Both are "" unless it is a file of a sample or of a secret test.
func TestOfFile(name string) (test, ending string) {
	isJudged := strings.HasPrefix(name, "data/sample/") || strings.HasPrefix(name, "data/secret/")
	stem, ending := splitTestFile(path.Base(name))
	if !isJudged || ending == "" || isGroupFile(path.Base(name)) {
		return "", ""
	}
	return strings.TrimPrefix(path.Dir(name), "data/") + "/" + stem, ending
}

func isGroupFile(name string) bool { return name == "test_group.yaml" || name == "testdata.yaml" }

func isReadMe(name string) bool { return strings.HasPrefix(strings.ToUpper(name), "README") }

// testFiles has the paths of one test's files, by ending.
type testFiles map[string]string

// findTestFiles adds the tests beneath a folder, and stops soon after there are too many.
func (l *loader) findTestFiles(dir string, tests []TestSource) []TestSource {
	byStem := map[string]testFiles{}
	for _, entry := range l.listUsable(dir) {
		if len(tests) > maxTests {
			return tests
		}
		name := path.Join(dir, entry.Name())
		stem, ending := splitTestFile(entry.Name())
		switch {
		case strings.EqualFold(path.Ext(name), ".files"):
			l.faults.Add(name, i18n.Say("problem.files_for_one_test"))
		case entry.IsDir():
			tests = l.findTestFiles(name, tests)
		case isGroupFile(entry.Name()):
			l.settingsFolders = append(l.settingsFolders, dir)
		case isReadMe(entry.Name()) && ending == "":
		case ending == "":
			l.warnings.Add(name, i18n.Say("problem.ignored_not_test_file"))
		case byStem[stem][ending] != "":
			l.faults.Add(name, i18n.Say("archive.duplicate_name", "name", stem+ending))
		case byStem[stem] == nil:
			byStem[stem] = testFiles{ending: name}
		default:
			byStem[stem][ending] = name
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		if test, ok := l.readTestFiles(path.Join(dir, stem), byStem[stem]); ok {
			tests = append(tests, test)
		}
	}
	return tests
}

// readTestFiles reports whether the files make a test.
func (l *loader) readTestFiles(name string, files testFiles) (TestSource, bool) {
	sample := strings.HasPrefix(name, "data/sample/")
	if sample && files[".interaction"] != "" {
		l.Interactions = append(l.Interactions, files[".interaction"])
	}
	if files[".in"] == "" {
		l.reportOrphans(name, files, sample)
		return TestSource{}, false
	}
	if files[".hint"] != "" {
		l.warnings.Add(files[".hint"], i18n.Say("problem.hints_not_shown"))
	}
	for _, ending := range []string{".in.download", ".ans.download"} {
		if files[ending] != "" {
			l.warnings.Add(files[ending], i18n.Say("problem.not_an_attachment"))
		}
	}
	test := TestSource{
		Test:        Test{Name: strings.TrimPrefix(name, "data/"), Sample: sample},
		InputFile:   files[".in"],
		AnswerFile:  files[".ans"],
		OutputFile:  files[".out"],
		ShownInput:  files[".in.statement"],
		ShownAnswer: files[".ans.statement"],
		HasDialogue: files[".interaction"] != "",
	}
	if test.AnswerFile == "" { // Most other judges name an answer .out.
		test.AnswerFile = test.OutputFile
		test.OutputFile = ""
	}
	return test, true
}

// reportOrphans is for files with no input beside them. An answer is then a test that has been lost.
func (l *loader) reportOrphans(name string, files testFiles, sample bool) {
	judged := sample || strings.HasPrefix(name, "data/secret/")
	for _, ending := range testFileEndings {
		switch {
		case files[ending] == "":
		case ending == ".interaction" && sample: // A sample's dialogue needs no input.
		case ending == ".ans" && judged:
			l.faults.Add(files[ending], i18n.Say("problem.no_input_beside", "name", path.Base(name)))
		default:
			l.warnings.Add(files[ending], i18n.Say("problem.ignored_without_input"))
		}
	}
}
