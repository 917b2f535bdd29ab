package importer

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Group is a scored folder of secret tests.
type Group struct {
	Name string // of its folder
	// Was, in an edit, is the name of the group that this one was, if it is being renamed.
	Was         string
	Score       string // as written
	Aggregation string
	Requires    []string // groups whose names come earlier, or sample
}

// Place is where the group's tests are.
func (g Group) Place() string { return SecretPlace + "/" + g.Name }

// Aggregations are the ways to make a group's score of its tests', the usual one first.
var Aggregations = []string{"pass-fail", "sum", "min", "max", "mul"}

// hasLegacyScoring is true of a package whose groups, if it has any, are not as Group describes them.
func hasLegacyScoring(pkg *problem.Package) bool {
	return pkg.Legacy || pkg.Scoring != nil && pkg.Scoring.Legacy != nil
}

// groupFileContent has the keys of the format's drafts beside those of 2025-09.
type groupFileContent struct {
	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	Requires    any    `yaml:"require_pass"`
	Older       struct {
		Score       string `yaml:"score"`
		Aggregation string `yaml:"aggregation"`
		Requires    any    `yaml:"require_pass"`
	} `yaml:"scoring"`
}

// readGroups includes those that have no tests yet, in the order of their names.
func (d *Draft) readGroups() ([]Group, error) {
	var groups []Group
	for _, file := range d.beneath(secretDir) {
		dir := path.Dir(file)
		if path.Dir(dir) != secretDir || file != d.settingsOf(dir) {
			continue
		}
		var content groupFileContent
		if err := d.decodeYAML(file, &content); err != nil {
			return nil, err
		}
		group := Group{
			Name:        path.Base(dir),
			Score:       cmp.Or(content.MaxScore, content.Older.Score),
			Aggregation: cmp.Or(content.Aggregation, content.Older.Aggregation, Aggregations[0]),
		}
		for _, name := range append(wordsOf(content.Requires), wordsOf(content.Older.Requires)...) {
			group.Requires = append(group.Requires, strings.TrimPrefix(name, SecretPlace+"/"))
		}
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
	return groups, nil
}

// editGroups takes all the groups that there are to be. It moves no test from one to another, and removes none.
func (d *Draft) editGroups(groups []Group) error {
	pkg, _, err := d.inspect()
	if err != nil {
		return err
	}
	if hasLegacyScoring(pkg) {
		return groupsFault(i18n.Say("editing.legacy_groups"))
	}
	total, err := checkGroups(groups)
	if err != nil {
		return err
	}
	old, err := d.readGroups()
	if err != nil {
		return err
	}
	if slices.EqualFunc(old, groups, Group.isSame) {
		return nil
	}
	flags, areInherited, err := d.secretFlags()
	if err != nil {
		return err
	}
	if err := d.rearrangeGroups(pkg, old, groups); err != nil {
		return err
	}
	for _, group := range groups {
		dir := "data/" + group.Place()
		if isNew := !d.has(d.settingsOf(dir)); isNew && !areInherited && len(flags) > 0 {
			if err := d.giveFlags(dir, flags); err != nil {
				return err
			}
		}
		if err := d.writeGroup(group); err != nil {
			return err
		}
	}
	if len(groups) == 0 {
		return nil
	}
	if err := d.setTotal(total); err != nil {
		return err
	}
	return d.setType("scoring", true)
}

func (g Group) isSame(other Group) bool {
	return g.Name == other.Name && g.Name == cmp.Or(other.Was, other.Name) && g.Score == other.Score &&
		g.Aggregation == other.Aggregation && slices.Equal(g.Requires, other.Requires)
}

// checkGroups returns the sum of their scores, or "unbounded".
func checkGroups(groups []Group) (total string, err error) {
	const mostGroups = 500
	if len(groups) > mostGroups {
		return "", groupsFault(i18n.Say("editing.too_many", "limit", mostGroups))
	}
	var sum unit.Score
	isUnbounded := false
	names := map[string]bool{}
	for _, group := range groups {
		if group.Name == "" || usableName(group.Name) != group.Name || names[strings.ToLower(group.Name)] {
			return "", groupsFault(i18n.Say("editing.bad_name", "name", group.Name, "limit", maxNameLength))
		}
		names[strings.ToLower(group.Name)] = true
		if !slices.Contains(Aggregations, cmp.Or(group.Aggregation, Aggregations[0])) {
			return "", choiceFault("groups", group.Aggregation, Aggregations)
		}
		score, err := unit.ParseScore(group.Score)
		if group.Score == "unbounded" {
			isUnbounded = true
		} else if err != nil || score < 0 {
			return "", groupsFault(i18n.Say("editing.bad_group_score", "name", group.Name, "value", group.Score))
		}
		sum += score
	}
	for _, group := range groups {
		for _, needed := range group.Requires {
			if needed != SamplePlace && (!names[strings.ToLower(needed)] || needed >= group.Name) {
				return "", groupsFault(i18n.Say("editing.bad_requirement", "name", group.Name, "needed", needed))
			}
		}
	}
	if isUnbounded {
		return "unbounded", nil
	}
	return sum.String(), nil
}

// rearrangeGroups renames folders, and removes those of the groups that are gone, which must have no tests.
func (d *Draft) rearrangeGroups(pkg *problem.Package, old, groups []Group) error {
	renamed, err := groupRenamings(old, groups)
	if err != nil {
		return err
	}
	for _, test := range pkg.Tests {
		if afterRenaming(test.Name, renamed) == "" {
			return groupsFault(i18n.Say("editing.group_has_tests", "test", test.Name))
		}
	}
	places := d.places(pkg)
	for from, to := range renamed {
		if _, isVacated := renamed[to]; !isVacated && (places[to] || d.has("data/"+to)) {
			return groupsFault(i18n.Say("editing.name_taken", "name", path.Base(to), "old", path.Base(from)))
		}
	}
	moved := blob.Tree{}
	for _, file := range d.beneath(secretDir) {
		name := afterRenaming(strings.TrimPrefix(file, "data/"), renamed)
		if name == "" && file != d.settingsOf(path.Dir(file)) {
			return groupsFault(i18n.Say("editing.group_has_tests", "test", file))
		}
		if name != "" {
			moved["data/"+name] = d.Files[file]
		}
	}
	d.remove(secretDir)
	maps.Copy(d.Files, moved)
	if err := d.regroupGenerators(renamed); err != nil {
		return err
	}
	return d.renameInSettings(renamed)
}

// groupRenamings has the new place of each group that has one, and "" for each that is gone.
func groupRenamings(old, groups []Group) (map[string]string, error) {
	renamed := map[string]string{}
	for _, group := range old {
		renamed[group.Place()] = ""
	}
	for _, group := range groups {
		if group.Was == "" {
			continue
		}
		from := Group{Name: group.Was}.Place()
		if to, exists := renamed[from]; !exists || to != "" {
			return nil, groupsFault(i18n.Say("editing.no_such_place", "place", from))
		}
		renamed[from] = group.Place()
	}
	for _, group := range groups {
		if to, exists := renamed[group.Place()]; exists && to == "" && group.Was == "" {
			renamed[group.Place()] = group.Place()
		}
	}
	maps.DeleteFunc(renamed, func(from, to string) bool { return from == to })
	return renamed, nil
}

func (d *Draft) writeGroup(group Group) error {
	var requires []string
	for _, name := range group.Requires {
		if name != SamplePlace {
			name = Group{Name: name}.Place()
		}
		requires = append(requires, name)
	}
	isUnusual := group.Aggregation != "" && group.Aggregation != Aggregations[0]
	return d.setAll(d.settingsOf("data/"+group.Place()), []setting{
		{key: "max_score", value: asWritten(group.Score)},
		{key: "score_aggregation", value: orNil(group.Aggregation, isUnusual)},
		{key: "require_pass", value: orNil(requires, len(requires) > 0)},
		{key: "scoring"},
	})
}

// setTotal makes the full score that of the groups, unless the package makes it of theirs in some other way.
func (d *Draft) setTotal(total string) error {
	file := d.settingsOf(secretDir)
	var content groupFileContent
	if err := d.decodeYAML(file, &content); err != nil {
		return err
	}
	if cmp.Or(content.Aggregation, content.Older.Aggregation, "sum") != "sum" {
		return nil
	}
	return d.set(file, "max_score", asWritten(total))
}

// setType adds a word to the problem's type, or takes it out.
func (d *Draft) setType(word string, isWanted bool) error {
	metadata, err := d.readYAML(metadataFile)
	if err != nil {
		return err
	}
	old := wordsOf(metadata["type"])
	if slices.Contains(old, word) == isWanted {
		return nil
	}
	if isLegacy(metadata) && word != "scoring" {
		return result.Fault(metadataFile, i18n.Say("editing.legacy_type", "type", word))
	}
	words := slices.DeleteFunc(old, func(other string) bool { return other == word || other == "pass-fail" })
	if isWanted {
		words = append(words, word)
	}
	if len(words) == 1 {
		return d.set(metadataFile, "type", words[0])
	}
	return d.set(metadataFile, "type", orNil(words, len(words) > 0))
}
