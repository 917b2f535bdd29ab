package problem

import (
	"path"
	"slices"
	"strings"
)

// companions are the endings of the files that may lie beside a test's input, each before any that it ends with.
var companions = strings.Fields(`.in.statement .ans.statement .in.download .ans.download
	.in .ans .out .yaml .interaction .hint .desc .png .jpg .jpeg .svg`)

// splitTestFile returns the ending in lower case, since Windows does not mind it, or "" if it is of no test.
func splitTestFile(name string) (stem, ending string) {
	for _, ending := range companions {
		if n := len(name) - len(ending); n > 0 && strings.EqualFold(name[n:], ending) {
			return name[:n], ending
		}
	}
	return name, ""
}

func isGroupFile(name string) bool { return name == "test_group.yaml" || name == "testdata.yaml" }

func isReadMe(name string) bool { return strings.HasPrefix(strings.ToUpper(name), "README") }

// testFiles has the paths of one test's files, by ending.
type testFiles map[string]string

// findTestFiles adds the tests beneath a folder, and stops soon after there are too many.
func (l *loader) findTestFiles(dir string, tests []TestSource) []TestSource {
	var stems []string
	byStem := map[string]testFiles{}
	for _, entry := range l.listUsable(dir) {
		name := path.Join(dir, entry.Name())
		stem, ending := splitTestFile(entry.Name())
		switch {
		case len(tests) > maxTests:
			return tests
		case strings.EqualFold(path.Ext(name), ".files"):
			l.faults.AddTempProse(name, "files for a single test are not supported")
		case entry.IsDir():
			tests = l.findTestFiles(name, tests)
		case isGroupFile(entry.Name()):
			l.settingsFolders = append(l.settingsFolders, dir)
		case isReadMe(entry.Name()) && ending == "":
		case ending == "":
			l.warn(name, "is ignored: it is not named like a test's file, such as 7.in or 7.ans")
		case byStem[stem][ending] != "":
			l.faults.AddTempProse(name, "there are two different files named %s", stem+ending)
		case byStem[stem] == nil:
			stems = append(stems, stem)
			byStem[stem] = testFiles{ending: name}
		default:
			byStem[stem][ending] = name
		}
	}
	slices.Sort(stems)
	for _, stem := range stems {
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
		l.warn(files[".hint"], "Quarry does not show hints for single tests")
	}
	for _, ending := range []string{".in.download", ".ans.download"} {
		if files[ending] != "" {
			l.warn(files[ending], "is not offered for download; to offer it, put it in attachments")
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
	if test.AnswerFile == "" { // as most other judges name an answer
		test.AnswerFile, test.OutputFile = test.OutputFile, ""
	}
	return test, true
}

// reportOrphans is for files with no input beside them. An answer is then a test that has been lost.
func (l *loader) reportOrphans(name string, files testFiles, sample bool) {
	judged := sample || strings.HasPrefix(name, "data/secret/")
	for _, ending := range companions {
		switch {
		case files[ending] == "" || ending == ".interaction" && sample:
		case ending == ".ans" && judged:
			l.faults.AddTempProse(files[ending], "there is no %s.in beside it", path.Base(name))
		default:
			l.warn(files[ending], "is ignored, since there is no input of the same name beside it")
		}
	}
}
