package problem

import (
	"cmp"
	"maps"
	"slices"

	"quarry/internal/base/i18n"
)

// Where the inputs of an output-only problem are among its statement's files: each by itself, and all in a zip.
const (
	InputsFolder  = "inputs/"
	InputsArchive = "inputs.zip"
)

// MaxOutputOnlyTests is low, since a contestant is shown the name of every file.
const MaxOutputOnlyTests = 1000

// OffersInputs reports whether a contestant has any to download.
func (f *Facts) OffersInputs() bool { return f.OutputOnly && f.Statement.Files[InputsArchive] != "" }

// readOutputOnly runs once the tests are known. Those that test_files leaves out get their names when they are
// built, since that depends on their inputs.
func (l *loader) readOutputOnly(s *settings) {
	if !l.OutputOnly {
		if len(s.TestFiles) > 0 {
			l.faults.Add(settingsFile, i18n.Say("problem.test_files_without_type"))
		}
		return
	}
	if l.IsDialogue() {
		l.faults.Add(metadataFile, i18n.Say("problem.output_only_dialogue"))
	}
	if l.Stress || l.Files.Any() || len(l.Wrapped) > 0 || len(l.Includes) > 0 {
		l.faults.Add(settingsFile, i18n.Say("problem.output_only_with_programs"))
	}
	if len(l.Tests) > MaxOutputOnlyTests {
		l.faults.Add("data", i18n.Say("problem.too_many_tests", "limit", MaxOutputOnlyTests))
	}
	// No contestant's program is run. The package's own are given as long as any may have.
	l.Limits.Time = cmp.Or(l.Limits.Time, MaxTime)
	l.Templates = nil
	l.readFileNames(s.TestFiles)
}

func (l *loader) readFileNames(byTest map[string]Files) {
	unused := maps.Clone(byTest)
	for _, tests := range [][]TestSource{l.UnjudgedSamples, l.Tests} {
		for i, test := range tests {
			files, isNamed := byTest[test.Name]
			if !isNamed {
				continue
			}
			delete(unused, test.Name)
			tests[i].Files = files
			for _, name := range []string{cmp.Or(files.Input, files.Output), files.Output} {
				if !fileName.MatchString(name) {
					l.faults.AddOnce(settingsFile,
						i18n.Say("problem.bad_test_file_name", "test", test.Name, "value", name))
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		l.faults.Add(settingsFile, i18n.Say("problem.files_for_no_test", "name", name))
	}
}
