package importer

import (
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/result"
)

// SentTests are files that are named as tests are, such as 7.in and 7.out.
type SentTests struct {
	Files blob.Tree
	// Place is where they go. A file that is sent in a folder goes to the folder of that name within it, if
	// there is one.
	Place string
	// Replace lets a test take the place of the one that has its name, leading zeros aside. Otherwise it is
	// added under another.
	Replace bool
}

// addSent returns the names of the tests that it has added or replaced.
func (index *testIndex) addSent(sent SentTests) (names []string, err error) {
	tests, others, err := findPairs(sent.Files)
	if err != nil {
		return nil, err
	}
	if len(tests) == 0 && len(others) > 0 {
		return nil, result.Fault(others[0], i18n.Say("importer.not_named_like_test"))
	}
	for _, other := range others {
		index.Warnings.Add(other, i18n.Say("editing.left_out_of_tests"))
	}
	placer := newTestPlacer(index, sent, tests)
	for _, test := range tests {
		targets, err := placer.targets(test)
		if err != nil {
			return nil, err
		}
		for _, name := range targets {
			index.put(name, sent.Files[test.input], sent.Files[test.answer])
			placer.written[name] = true
		}
		names = append(names, targets...)
	}
	return names, index.followPlacing(names)
}

// followPlacing comes after tests have been given some names.
func (index *testIndex) followPlacing(names []string) error {
	if !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, SamplePlace+"/") }) {
		return nil
	}
	return index.inheritComparison()
}

// testPlacer works out which tests of a package some files mean.
type testPlacer struct {
	*testIndex
	sent SentTests
	// byLooseName has the tests that were in the place before, by their own names with no leading zeros.
	byLooseName map[string][]string
	// These have those of all the files.
	sentStems   map[string]bool
	sentFolders map[string]bool
	written     map[string]bool
}

func withoutLeadingZeros(name string) string { return padNumbers(name, 1) }

func newTestPlacer(index *testIndex, sent SentTests, tests []*pair) *testPlacer {
	p := &testPlacer{
		testIndex:   index,
		sent:        sent,
		byLooseName: map[string][]string{},
		sentStems:   map[string]bool{},
		sentFolders: map[string]bool{},
		written:     map[string]bool{},
	}
	for _, name := range index.names() {
		if strings.HasPrefix(name, sent.Place+"/") && index.files[name][".in"] != "" {
			loose := withoutLeadingZeros(path.Base(name))
			p.byLooseName[loose] = append(p.byLooseName[loose], name)
		}
	}
	for _, test := range tests {
		p.sentStems[test.stem] = true
		if test.folder() != "" {
			p.sentFolders[test.folder()] = true
		}
	}
	return p
}

// targets are the tests that a pair of files replaces, or else one new name.
func (p *testPlacer) targets(test *pair) ([]string, error) {
	place, name, isPlaced := p.locate(test)
	namesakes := p.namesakes(test, place, name, isPlaced)
	sentContent := [2]blob.ID{p.sent.Files[test.input], p.sent.Files[test.answer]}
	isElsewhere := func(namesake string) bool { return path.Dir(namesake) != place }
	switch {
	case p.sent.Replace && test.folder() != "" && slices.ContainsFunc(namesakes, isElsewhere):
		return nil, result.Fault(test.file(), i18n.Say("editing.test_in_other_folder", "test", namesakes[0]))
	case p.sent.Replace && len(namesakes) > 0:
		return namesakes, p.checkAlike(test, namesakes)
	case len(namesakes) == 1 && !isElsewhere(namesakes[0]) && p.content(namesakes[0]) == sentContent:
		return namesakes, nil
	case test.input == "":
		return nil, result.Fault(test.answer, i18n.Say("importer.answer_without_input"))
	}
	if err := p.checkPlace(place, test.input); err != nil {
		return nil, err
	}
	if withoutLeadingZeros(name) == name {
		name = padNumbers(name, p.widths[place])
	}
	return []string{p.freeName(place, name)}, nil
}

// locate returns where a test would be added, and under what name. isPlaced says that its folder is the package's.
func (p *testPlacer) locate(test *pair) (place, name string, isPlaced bool) {
	folder, name := path.Split(test.stem)
	if name == "" { // It is called input.txt or the like, which names no test.
		return p.locateFolder(folder), "", true
	}
	if place := p.locateFolder(folder); place != p.sent.Place {
		return place, name, true
	}
	// Converting plain test data puts a test's folder in its name.
	flattened := strings.ReplaceAll(test.stem, "/", "-")
	if len(p.sentFolders) > 1 || len(p.byLooseName[withoutLeadingZeros(flattened)]) > 0 {
		return p.sent.Place, flattened, false
	}
	return p.sent.Place, name, false
}

// locateFolder takes the folders before the package's own for ones that only wrap it.
func (p *testPlacer) locateFolder(folder string) string {
	for rest := folder; rest != ""; _, rest, _ = strings.Cut(rest, "/") {
		if place := path.Join(p.sent.Place, rest); p.places[place] {
			return place
		}
	}
	return p.sent.Place
}

// namesakes prefers those whose names have the same zeros too.
func (p *testPlacer) namesakes(test *pair, place, name string, isPlaced bool) []string {
	var exact, loose []string
	for _, existing := range p.byLooseName[withoutLeadingZeros(name)] {
		switch {
		case p.written[existing] || isPlaced && path.Dir(existing) != place:
		case path.Base(existing) == name:
			exact = append(exact, existing)
		case !p.sentStems[test.folder()+path.Base(existing)]:
			loose = append(loose, existing)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return loose
}

// checkAlike lets a name stand for several tests only if they are one test in several groups.
func (p *testPlacer) checkAlike(test *pair, namesakes []string) error {
	for _, other := range namesakes[1:] {
		if p.content(other) != p.content(namesakes[0]) {
			return result.Fault(test.file(), i18n.Say("editing.ambiguous_test", "first", namesakes[0], "second", other))
		}
	}
	return nil
}
