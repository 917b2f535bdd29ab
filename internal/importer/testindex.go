package importer

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// The two places that every package has for tests. A place, like a test, is named by its path beneath data/.
const (
	SamplePlace = "sample"
	SecretPlace = "secret"
)

// testIndex knows a draft's tests while they are being changed. It is what keeps one from taking another's name.
type testIndex struct {
	*Draft
	// files has the paths of each test's files, by the test's name and then by their endings.
	files map[string]map[string]string
	// taken has, in lower case, the names of the tests, of those that generators make, and of the folders.
	// Case does not tell names apart, since an export may be unpacked on Windows.
	taken map[string]bool
	// numbers has the greatest number that names a test in each place, and widths how many digits those have.
	numbers map[string]int
	widths  map[string]int
	// repeats is how often a name has been asked for since it was taken.
	repeats map[string]int
	places  map[string]bool
	// groups is empty unless the problem is scored by groups, and then every secret test must be in one.
	groups []Group
}

func (d *Draft) indexTests() (*testIndex, error) {
	pkg, _, err := d.inspect()
	if err != nil {
		return nil, err
	}
	index := &testIndex{
		Draft:   d,
		files:   map[string]map[string]string{},
		taken:   map[string]bool{},
		numbers: map[string]int{},
		widths:  map[string]int{},
		repeats: map[string]int{},
		places:  d.places(pkg),
	}
	for file := range d.Files {
		if test, ending := problem.TestOfFile(file); test != "" {
			index.note(test, ending, file)
		}
	}
	for _, test := range pkg.Tests {
		index.taken[strings.ToLower(test.Name)] = true
	}
	for place := range index.places {
		index.taken[strings.ToLower(place)] = true
		// A test of such a name could have the same file as a folder, or the folder's settings.
		stem, _ := problem.TestOfFile("data/" + place)
		for _, name := range []string{stem, place + "/test_group", place + "/testdata"} {
			index.taken[strings.ToLower(name)] = true
		}
	}
	if pkg.Scored && !hasLegacyScoring(pkg) {
		if index.groups, err = d.readGroups(); err != nil {
			return nil, err
		}
	}
	return index, nil
}

// places has the folders that hold tests or their settings, and those that generators fill.
func (d *Draft) places(pkg *problem.Package) map[string]bool {
	places := map[string]bool{SamplePlace: true, SecretPlace: true}
	addAbove := func(name string) {
		for dir := path.Dir(name); dir != "." && !places[dir]; dir = path.Dir(dir) {
			places[dir] = true
		}
	}
	for _, file := range slices.Concat(d.beneath(sampleDir), d.beneath(secretDir)) {
		addAbove(strings.TrimPrefix(file, "data/"))
	}
	for _, test := range pkg.Tests {
		addAbove(test.Name)
	}
	return places
}

func (index *testIndex) note(test, ending, file string) {
	if index.files[test] == nil {
		index.files[test] = map[string]string{}
	}
	index.files[test][ending] = file
	index.taken[strings.ToLower(test)] = true

	place, name := path.Dir(test), path.Base(test)
	index.widths[place] = max(index.widths[place], len(digits.FindString(name)))
	if number, err := strconv.ParseInt(name, 10, 32); err == nil {
		index.numbers[place] = max(index.numbers[place], int(number))
	}
}

func (index *testIndex) names() []string { return slices.Sorted(maps.Keys(index.files)) }

// find refuses a name that no test has, or that is a generated test's.
func (index *testIndex) find(test string) (map[string]string, error) {
	files := index.files[test]
	if files[".in"] == "" {
		return nil, result.Fault(test, i18n.Say("editing.no_such_test"))
	}
	return files, nil
}

// content returns a test's input and its answer, which is "" if the solver writes it.
func (index *testIndex) content(test string) [2]blob.ID {
	files := index.files[test]
	answer := files[".ans"]
	if answer == "" {
		answer = files[".out"]
	}
	return [2]blob.ID{index.Files[files[".in"]], index.Files[answer]}
}

var unusableRun = regexp.MustCompile(`[^\pL\pM\pN_.+-]+`)

// maxNameLength, in characters, leaves room in a path for the folders and the endings around a name.
const maxNameLength = 60

// usableName keeps as much of a name as a package can have. That may be nothing.
func usableName(name string) string {
	name = fmt.Sprintf("%.*s", maxNameLength, name)
	name = strings.TrimLeft(unusableRun.ReplaceAllString(name, "_"), ".+-")
	if !problem.IsUsableName(name) {
		return ""
	}
	return name
}

// freeName returns a name in a place that nothing has: the wanted one if it can, and with none the next number.
func (index *testIndex) freeName(place, wanted string) string {
	const usualWidth = 2
	name := usableName(wanted)
	switch {
	case name == "" && index.widths[place] == 0:
		name = padNumbers("1", usualWidth)
	case name == "":
		name = padNumbers(strconv.Itoa(index.numbers[place]+1), min(index.widths[place], maxNameLength))
	}
	first := place + "/" + name
	free := first
	for index.taken[strings.ToLower(free)] {
		index.repeats[first]++
		free = fmt.Sprint(first, "-", index.repeats[first]+1)
	}
	return free
}

// checkPlace refuses a place that is not there, and one where a test would be in no group.
func (index *testIndex) checkPlace(place, blamed string) error {
	if !index.places[place] {
		return result.Fault(blamed, i18n.Say("editing.no_such_place", "place", place))
	}
	if place == SecretPlace && len(index.groups) > 0 {
		return result.Fault(blamed, i18n.Say("editing.test_needs_group", "group", index.groups[0].Name))
	}
	return nil
}

// put keeps the old input if there is no new one. It never keeps the old answer.
func (index *testIndex) put(test string, input, answer blob.ID) {
	index.drop(test, ".out")
	index.drop(test, ".ans")
	if input != "" {
		index.putFile(test, ".in", input)
	}
	if answer != "" {
		index.putFile(test, ".ans", answer)
	}
}

func (index *testIndex) putFile(test, ending string, id blob.ID) {
	index.drop(test, ending) // Its ending may be in another case.
	file := "data/" + test + ending
	index.Files[file] = id
	index.note(test, ending, file)
}

func (index *testIndex) drop(test, ending string) {
	delete(index.Files, index.files[test][ending])
	delete(index.files[test], ending)
}
