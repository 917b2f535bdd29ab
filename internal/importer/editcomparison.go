package importer

import (
	"fmt"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/compare"
	"quarry/internal/result"
)

// comparisonKey is the setting of a group of tests that says how output is compared. Drafts of the format
// have olderComparisonKey.
const (
	comparisonKey      = "output_validator_args"
	olderComparisonKey = "output_validator_flags"
)

// settingsOf is groupFile, unless the folder has its settings under the older name, which a new file would hide.
func (d *Draft) settingsOf(dir string) string {
	if older := dir + "/testdata.yaml"; d.has(older) && !d.has(groupFile(dir)) {
		return older
	}
	return groupFile(dir)
}

// inheritComparison has a package's first samples compared as its secret tests are.
func (d *Draft) inheritComparison() error {
	if d.has(d.settingsOf(sampleDir)) {
		return nil
	}
	secret, err := d.readYAML(d.settingsOf(secretDir))
	if err != nil {
		return err
	}
	return d.setAll(groupFile(sampleDir), []setting{
		{key: comparisonKey, value: secret[comparisonKey]},
		{key: olderComparisonKey, value: secret[olderComparisonKey]},
	})
}

func (d *Draft) setComparison(flags []string) error {
	settings := []setting{{key: comparisonKey, value: flags}, {key: olderComparisonKey}}
	if d.hasFolder(sampleDir) {
		if err := d.setAll(d.settingsOf(sampleDir), settings); err != nil {
			return err
		}
	}
	return d.setAll(d.settingsOf(secretDir), settings)
}

// setTolerance keeps the other flags. With 0, numbers are compared as text again.
func (d *Draft) setTolerance(tolerance float64) error {
	return d.changeComparison("float_tolerance", func(options *compare.Options) {
		options.Absolute, options.Relative = nil, nil
		if tolerance > 0 {
			options.Absolute, options.Relative = &tolerance, &tolerance
		}
	})
}

// changeComparison blames a field if it is not the built-in comparison that decides.
func (d *Draft) changeComparison(field string, change func(*compare.Options)) error {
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
		return result.Fault(field, i18n.Say("importer.tolerance_with_checker"))
	}
	change(&options)
	if isLegacy(metadata) {
		return d.set(metadataFile, "validator_flags", strings.Join(options.Flags(), " "))
	}
	return d.setComparison(options.Flags())
}

// comparisonFlags are those that hold for a secret test whose own folder gives none.
func (d *Draft) comparisonFlags(metadata map[string]any) ([]string, error) {
	if isLegacy(metadata) {
		return wordsOf(metadata["validator_flags"]), nil
	}
	for _, dir := range []string{secretDir, "data"} {
		settings, err := d.readYAML(d.settingsOf(dir))
		if err != nil {
			return nil, err
		}
		if settings[comparisonKey] != nil || settings[olderComparisonKey] != nil {
			return append(wordsOf(settings[olderComparisonKey]), wordsOf(settings[comparisonKey])...), nil
		}
	}
	return nil, nil
}

// wordsOf takes a YAML list, or one text of words.
func wordsOf(value any) (words []string) {
	if text, isText := value.(string); isText {
		return strings.Fields(text)
	}
	list, _ := value.([]any)
	for _, word := range list {
		words = append(words, fmt.Sprint(word))
	}
	return words
}

func (d *Draft) hasChecker() (bool, error) {
	settings, err := d.readYAML(quarryFile)
	if err != nil {
		return false, err
	}
	return settings["checker"] != nil || d.hasFolder("output_validator") || d.hasFolder("output_validators"), nil
}
