package problem

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/compare"
)

// TestSource says where a test's input and answer come from.
type TestSource struct {
	Name   string
	Sample bool
	// Input is a file, unless Generator names the Go program that prints it when given Args.
	Input     string
	Generator string
	Args      []string
	Answer    string // a file, or "" if the reference solver writes it
	Compare   compare.Options
}

func (l *loader) findTests(flags []string, generators []generator) {
	l.findTestFiles("data/sample")
	l.findTestFiles("data/secret")
	for _, g := range generators {
		for seed := 1; seed <= g.seeds() && len(l.Tests) <= maxTests; seed++ {
			l.Tests = append(l.Tests, TestSource{
				Name: fmt.Sprintf("secret/%s-%d", g.Name, seed), Generator: path.Clean(g.Run),
				Args: slices.Concat(g.Args, []string{strconv.Itoa(seed)}),
			})
		}
	}
	if len(l.Tests) > maxTests {
		l.faults.Add("data", "there are more than %d tests", maxTests)
		return
	}
	slices.SortStableFunc(l.Tests, func(a, b TestSource) int {
		return slices.Compare(strings.Split(a.Name, "/"), strings.Split(b.Name, "/"))
	})
	groups := map[string]words{}
	var unanswered []string
	for i := range l.Tests {
		t := &l.Tests[i]
		if i > 0 && t.Name == l.Tests[i-1].Name {
			l.faults.Add(settingsFile, "a generator makes the test %s, which exists already", t.Name)
		}
		if t.Answer == "" && l.Reference == "" {
			unanswered = append(unanswered, t.Name)
		}
		t.Compare = l.comparison("data/"+t.Name, flags, groups)
	}
	if len(unanswered) > 0 {
		l.faults.Add("data/"+unanswered[0]+".ans", "missing (tests without an answer: %d), and there is no Go solver to write it; add %s",
			len(unanswered), defaultReference)
	}
	if !slices.ContainsFunc(l.Tests, func(t TestSource) bool { return !t.Sample }) && len(l.faults) == 0 {
		l.faults.Add("data/secret", "there are no tests")
	}
}

func (l *loader) findTestFiles(dir string) {
	for _, entry := range l.list(dir) {
		name := path.Join(dir, entry.Name())
		stem := strings.TrimSuffix(name, path.Ext(name))
		switch {
		case len(l.Tests) > maxTests:
			return
		case path.Ext(name) == ".files":
			l.faults.Add(name, "files for a single test are not supported")
		case entry.IsDir():
			l.findTestFiles(name)
		case entry.Type()&fs.ModeSymlink != 0 && l.isDir(name):
			l.faults.Add(name, "links to folders are not supported")
		case path.Ext(name) == ".in":
			t := TestSource{Name: strings.TrimPrefix(stem, "data/"), Sample: strings.HasPrefix(dir, "data/sample"), Input: name}
			if l.exists(stem + ".ans") {
				t.Answer = stem + ".ans"
			}
			l.Tests = append(l.Tests, t)
		case path.Ext(name) == ".ans" && !l.exists(stem+".in"):
			l.faults.Add(name, "there is no %s.in beside it", path.Base(stem))
		}
	}
}

func (l *loader) isDir(name string) bool {
	info, err := fs.Stat(l.FS, name)
	return l.found(err) && info.IsDir()
}

// comparison takes the validator's flags from the test's own settings, or else the nearest group's.
func (l *loader) comparison(stem string, common []string, groups map[string]words) compare.Options {
	read := func(file string) words {
		flags, known := groups[file]
		if !known {
			var s struct {
				Args   words `yaml:"output_validator_args"`
				Legacy words `yaml:"output_validator_flags"`
			}
			l.decode(file, &s, false)
			if flags = s.Args; flags == nil {
				flags = s.Legacy
			}
			groups[file] = flags
		}
		return flags
	}
	files := []string{stem + ".yaml"}
	for dir := path.Dir(stem); dir != "."; dir = path.Dir(dir) {
		files = append(files, dir+"/test_group.yaml", dir+"/testdata.yaml")
	}
	source := "problem.yaml"
	if i := slices.IndexFunc(files, func(file string) bool { return read(file) != nil }); i >= 0 {
		source, common = files[i], slices.Concat(common, read(files[i]))
	}
	options, err := compare.ParseFlags(common)
	if err != nil && !slices.Contains(l.faults, Note{source, err.Error()}) {
		l.faults.Add(source, "%v", err)
	}
	return options
}
