package importer

import (
	"fmt"
	"maps"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
)

// Difference is what an edited package has that the one before did not. Its tests are by name.
type Difference struct {
	AddedTests    []string
	ReplacedTests []string
	RemovedTests  []string
	MovedTests    []Changed // from the name Old to the name New
	Settings      []Changed
	Groups        []GroupChange
	// Files are all the others, among them the statements, the programs and the files of settings.
	Files []FileChange
}

// IsEmpty reports whether the two packages are the same.
func (d Difference) IsEmpty() bool {
	return len(d.AddedTests)+len(d.ReplacedTests)+len(d.RemovedTests)+len(d.MovedTests)+len(d.Files) == 0
}

// Changed is something that has another value.
type Changed struct {
	Name     string
	Old, New string
}

// GroupChange has nil for the side on which the group is not.
type GroupChange struct {
	Name     string
	Old, New *Group
}

// FileChange has "" for the side on which the file is not.
type FileChange struct {
	Path     string
	Old, New blob.ID
}

// ChangedFiles lists them in order.
func ChangedFiles(before, after blob.Tree) (changes []FileChange) {
	for _, name := range keysOfBoth(before, after) {
		if before[name] != after[name] {
			changes = append(changes, FileChange{Path: name, Old: before[name], New: after[name]})
		}
	}
	return changes
}

func keysOfBoth[Map ~map[string]Value, Value any](a, b Map) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Compare finds the Difference.
func Compare(before, after *Outline) Difference {
	var d Difference
	d.compareTests(before, after)
	d.compareSettings(before.Settings, after.Settings)
	d.compareSettings(before.hintsAndStarters(), after.hintsAndStarters())
	oldGroups, newGroups := before.groupsByName(), after.groupsByName()
	for _, name := range keysOfBoth(oldGroups, newGroups) {
		old, fresh := oldGroups[name], newGroups[name]
		if old == nil || fresh == nil || !old.isSame(*fresh) {
			d.Groups = append(d.Groups, GroupChange{Name: name, Old: old, New: fresh})
		}
	}
	d.Files = slices.DeleteFunc(ChangedFiles(before.Files, after.Files), func(change FileChange) bool {
		_, ending := problem.TestOfFile(change.Path)
		return ending == ".in" || ending == ".ans" || ending == ".out"
	})
	return d
}

func (d *Difference) compareSettings(before, after Settings) {
	for _, name := range keysOfBoth(before, after) {
		if before[name] != after[name] {
			d.Settings = append(d.Settings, Changed{Name: name, Old: before[name], New: after[name]})
		}
	}
}

func (o *Outline) groupsByName() map[string]*Group {
	byName := map[string]*Group{}
	for _, group := range o.Groups {
		byName[group.Name] = &group
	}
	return byName
}

// testContents has, by name, a text that is the same for tests that are made of the same.
func (o *Outline) testContents() map[string]string {
	generators := map[string]string{}
	for _, program := range o.Programs {
		for _, file := range program.Files {
			generators[program.Path] += string(o.Files[file])
		}
	}
	contents := map[string]string{}
	for _, t := range o.Tests {
		input, answer := o.Files[t.Input], o.Files[t.Answer]
		contents[t.Name] = fmt.Sprintf("%s %s %s %q", input, answer, generators[t.Generator], t.Args)
	}
	return contents
}

func (d *Difference) compareTests(before, after *Outline) {
	old, fresh := before.testContents(), after.testContents()
	goneByContent := map[string][]string{}
	for _, test := range before.Tests {
		if fresh[test.Name] == "" {
			goneByContent[old[test.Name]] = append(goneByContent[old[test.Name]], test.Name)
		}
	}
	for _, test := range after.Tests {
		content := fresh[test.Name]
		gone := goneByContent[content]
		switch {
		case old[test.Name] == content:
		case old[test.Name] != "":
			d.ReplacedTests = append(d.ReplacedTests, test.Name)
		case len(gone) > 0:
			d.MovedTests = append(d.MovedTests, Changed{Name: test.Name, Old: gone[0], New: test.Name})
			goneByContent[content] = gone[1:]
		default:
			d.AddedTests = append(d.AddedTests, test.Name)
		}
	}
	for _, gone := range goneByContent {
		d.RemovedTests = append(d.RemovedTests, gone...)
	}
	slices.Sort(d.RemovedTests)
}
