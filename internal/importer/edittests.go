package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/judge/compare"
	"quarry/internal/result"
)

// comparisonKey is the setting of a group of tests that says how output is compared.
const comparisonKey = "output_validator_args"

// addTests replaces the tests that have the same name, leading zeros aside, and adds the others.
func (d *Draft) addTests(dir string, files blob.Tree) error {
	if len(files) == 0 {
		return nil
	}
	tests, others, err := findPairs(files)
	if err != nil {
		return err
	}
	if len(others) > 0 {
		return result.Fault(others[0], i18n.Say("importer.not_named_like_test"))
	}
	existing := d.indexTests(dir)
	for _, test := range tests {
		stems := existing.namedLike(test)
		if len(stems) == 0 {
			if test.input == "" {
				return result.Fault(test.answer, i18n.Say("importer.answer_without_input"))
			}
			stems = []string{existing.newStem(test)}
		}
		for _, stem := range stems {
			d.putTest(stem, files[test.input], files[test.answer])
		}
	}
	return d.inheritComparison(dir)
}

// putTest keeps the old input if there is no new one. It never keeps the old answer.
func (d *Draft) putTest(stem string, input, answer blob.ID) {
	delete(d.Files, stem+".out")
	delete(d.Files, stem+".ans")
	if input != "" {
		d.Files[stem+".in"] = input
	}
	if answer != "" {
		d.Files[stem+".ans"] = answer
	}
}

// testIndex knows the tests that a folder has already.
type testIndex struct {
	dir string
	// stems has each test's path without .in, both by its name and by its path within dir, with no
	// leading zeros in either. Several groups may have a test of the same name.
	stems   map[string][]string
	folders map[string]bool
	// width is how many digits the tests' numbers are written with.
	width int
}

func withoutLeadingZeros(name string) string { return padNumbers(name, 1) }

func (d *Draft) indexTests(dir string) testIndex {
	index := testIndex{
		dir:     dir,
		stems:   map[string][]string{},
		folders: map[string]bool{},
		width:   1,
	}
	for _, name := range d.beneath(dir) {
		index.folders[path.Dir(name)] = true
		stem, isInput := strings.CutSuffix(name, ".in")
		if !isInput {
			continue
		}
		for _, alias := range slices.Compact([]string{strings.TrimPrefix(stem, dir+"/"), path.Base(stem)}) {
			key := withoutLeadingZeros(alias)
			index.stems[key] = append(index.stems[key], stem)
		}
		index.width = max(index.width, len(digits.FindString(path.Base(stem))))
	}
	return index
}

func (index testIndex) namedLike(test *pair) []string {
	byPath := index.stems[withoutLeadingZeros(test.stem)]
	byName := index.stems[withoutLeadingZeros(safeName(path.Base(test.stem)))]
	return slices.Concat(byPath, byName)
}

// newStem keeps the folder that a test was sent in only if the package has that folder.
func (index testIndex) newStem(test *pair) string {
	dir := path.Join(index.dir, path.Dir(test.stem))
	if !index.folders[dir] {
		dir = index.dir
	}
	return dir + "/" + padNumbers(safeName(path.Base(test.stem)), index.width)
}

// inheritComparison has a package's first samples compared as its secret tests are.
func (d *Draft) inheritComparison(dir string) error {
	if d.has(groupFile(dir)) {
		return nil
	}
	secret, err := d.readYAML(groupFile(secretDir))
	if err != nil {
		return err
	}
	return d.set(groupFile(dir), comparisonKey, secret[comparisonKey])
}

func (d *Draft) setComparison(flags []string) error {
	if d.hasFolder(sampleDir) {
		if err := d.set(groupFile(sampleDir), comparisonKey, flags); err != nil {
			return err
		}
	}
	return d.set(groupFile(secretDir), comparisonKey, flags)
}

// setTolerance keeps the other flags. With 0, numbers are compared as text again.
func (d *Draft) setTolerance(tolerance float64) error {
	metadata, err := d.readYAML(metadataFile)
	if err != nil {
		return err
	}
	flags, err := d.comparisonFlags(metadata)
	if err != nil {
		return err
	}
	hasChecker, err := d.hasChecker()
	if err != nil {
		return err
	}
	options, err := compare.ParseFlags(flags, true)
	// Flags that the built-in comparison does not know must be meant for a checker.
	if hasChecker || err != nil {
		return result.Fault("float_tolerance", i18n.Say("importer.tolerance_with_checker"))
	}
	options.Absolute, options.Relative = nil, nil
	if tolerance > 0 {
		options.Absolute, options.Relative = &tolerance, &tolerance
	}
	if isLegacy(metadata) {
		return d.set(metadataFile, "validator_flags", strings.Join(options.Flags(), " "))
	}
	return d.setComparison(options.Flags())
}

func (d *Draft) comparisonFlags(metadata map[string]any) ([]string, error) {
	if isLegacy(metadata) {
		text, _ := metadata["validator_flags"].(string)
		return strings.Fields(text), nil
	}
	secret, err := d.readYAML(groupFile(secretDir))
	if err != nil {
		return nil, err
	}
	given, _ := secret[comparisonKey].([]any)
	var flags []string
	for _, flag := range given {
		flags = append(flags, fmt.Sprint(flag))
	}
	return flags, nil
}

func (d *Draft) hasChecker() (bool, error) {
	settings, err := d.readYAML(quarryFile)
	if err != nil {
		return false, err
	}
	return settings["checker"] != nil || d.hasFolder("output_validator") || d.hasFolder("output_validators"), nil
}
