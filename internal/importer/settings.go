package importer

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
)

// Settings are a package's, as the texts of a form's fields. A switch is "true" or "false", and a title is under
// TitleField and its language.
type Settings map[string]string

// TitleField begins the name of a title's field, as in title.zh.
const TitleField = "title."

// numberField is a setting that is a number within bounds. Left empty, it is the format's default.
type numberField struct {
	file, key   string
	least, most float64
	isWhole     bool
}

var numberFields = map[string]numberField{
	"time_limit":   {file: metadataFile, key: "limits.time_limit", least: 0.01, most: 60},
	"memory_limit": {file: metadataFile, key: "limits.memory", least: 16, most: 16384},
	"output_limit": {file: metadataFile, key: "limits.output", least: 0.001, most: 1024},
	"code_limit":   {file: metadataFile, key: "limits.code", least: 1, most: 1024},
	"weight":       {file: quarryFile, key: "weight", most: 1_000_000, isWhole: true},
	"par":          {file: quarryFile, key: "par", least: 1, most: float64(problem.MaxSource), isWhole: true},
	"difficulty":   {file: quarryFile, key: "difficulty", least: 1, most: problem.MaxDifficulty, isWhole: true},
}

// textFields are the keys of quarry.yaml that take a field's text as it is. Loading the package checks them.
var textFields = map[string]string{
	"input_file":       "files.input",
	"output_file":      "files.output",
	"comparison":       "comparison",
	"data_encoding":    "data_encoding",
	"checker_protocol": protocolKey,
	"points_scale":     "points_scale",
	"solver":           "reference",
	"stress":           "stress",
}

// typeFields are the switches for the words of the key type.
var typeFields = map[string]string{"scored": "scoring", "multi_pass": "multi-pass", "output_only": "submit-answer"}

// readSettings gives the values that hold, whichever file they come from, and those that hold by default.
func (d *Draft) readSettings(pkg *problem.Package) (Settings, error) {
	var factors []string
	for _, language := range slices.Sorted(maps.Keys(pkg.Limits.TimeFactors)) {
		factors = append(factors, language+": "+numberText(pkg.Limits.TimeFactors[language]))
	}
	settings := Settings{
		"time_limit":   numberText(pkg.Limits.Time.Seconds()),
		"memory_limit": numberText(float64(pkg.Limits.Memory) / float64(unit.MiB)),
		"output_limit": numberText(float64(pkg.Limits.Output) / float64(unit.MiB)),
		"code_limit":   numberText(float64(pkg.Limits.Source) / float64(unit.KiB)),
		"weight":       strconv.Itoa(pkg.Weight),
		"par":          numberText(float64(pkg.Par)),
		"difficulty":   numberText(float64(pkg.Labels.Difficulty)),
		"tags":         strings.Join(pkg.Labels.Tags, ", "),
		"source":       pkg.Labels.Source,
		"languages":    strings.Join(pkg.Languages, ", "),
		"time_factors": strings.Join(factors, ", "),
	}
	for language, title := range pkg.Titles {
		settings[TitleField+language] = title
	}
	if pkg.Kind == problem.Puzzle {
		return settings, nil
	}
	return settings, d.addClassicSettings(settings, pkg)
}

func (d *Draft) addClassicSettings(settings Settings, pkg *problem.Package) error {
	metadata, err := d.readYAML(metadataFile)
	if err != nil {
		return err
	}
	own, err := d.readYAML(quarryFile)
	if err != nil {
		return err
	}
	flags, err := d.comparisonFlags(metadata)
	if err != nil {
		return err
	}
	for field, key := range textFields {
		settings[field], _ = own[key].(string)
	}
	settings["input_file"] = pkg.Files.Input
	settings["output_file"] = pkg.Files.Output
	settings["solver"] = pkg.Reference
	settings["scored"] = strconv.FormatBool(pkg.Scored)
	settings["multi_pass"] = strconv.FormatBool(pkg.MultiPass)
	settings["output_only"] = strconv.FormatBool(pkg.OutputOnly)
	settings["judge_samples"] = strconv.FormatBool(own["judge_samples"] != false)

	if pkg.Checker != nil || pkg.Interactor != nil {
		return nil
	}
	options, _ := compare.ParseFlags(flags, true) // Loading the package reports a flag that is not known.
	settings["case_sensitive"] = strconv.FormatBool(options.CaseSensitive)
	settings["float_tolerance"] = numberText(*cmp.Or(options.Absolute, options.Relative, new(0.0)))
	return nil
}

// numberText is "" for 0, which means that none is given.
func numberText(number float64) string {
	if number == 0 {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
