package importer

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
	"quarry/internal/result"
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

// editSettings touches only those that are to have another value. It refuses any that would put a new fault in the
// package's settings.
func (d *Draft) editSettings(settings Settings) error {
	if len(settings) == 0 {
		return nil
	}
	pkg, faults, err := d.inspect()
	if err != nil {
		return err
	}
	present, err := d.readSettings(pkg)
	if err != nil {
		return err
	}
	const mostFields = 100
	if len(settings) > mostFields {
		return result.Fault("settings", i18n.Say("editing.too_many", "limit", mostFields))
	}
	for _, field := range slices.Sorted(maps.Keys(settings)) {
		text := strings.TrimSpace(settings[field])
		old, isKnown := present[field]
		language, isTitle := strings.CutPrefix(field, TitleField)
		mayBeNew := isTitle && languageTag.MatchString(language)
		switch {
		case !isKnown && !mayBeNew:
			return result.Fault(field, i18n.Say("editing.no_such_setting"))
		case text == old:
		case isTitle:
			err = d.setTitleIn(pkg.Titles, language, text)
		default:
			err = d.setField(field, text)
		}
		if err != nil {
			return err
		}
	}
	return d.refuseNewFaults(faults)
}

// refuseNewFaults looks at the two files of settings. A fault elsewhere may be a step on the way, such as a
// missing answer.
func (d *Draft) refuseNewFaults(before result.Findings) error {
	_, faults, err := d.inspect()
	if err != nil {
		return err
	}
	for _, fault := range faults {
		if (fault.File == metadataFile || fault.File == quarryFile) && !slices.Contains(before, fault) {
			return result.Fault("settings", fault.Message)
		}
	}
	return nil
}

// setTitleIn changes the titles that it is given too.
func (d *Draft) setTitleIn(titles map[string]string, language, title string) error {
	titles[language] = title
	if title == "" {
		delete(titles, language)
	}
	if len(titles) == 1 && titles["en"] != "" {
		return d.set(metadataFile, "name", titles["en"])
	}
	return d.set(metadataFile, "name", orNil(titles, len(titles) > 0))
}

func (d *Draft) setField(field, text string) error {
	if number, isNumber := numberFields[field]; isNumber {
		return d.setNumberField(field, number, text)
	}
	if key, isText := textFields[field]; isText {
		return d.set(quarryFile, key, orNil(text, text != ""))
	}
	switch field {
	case "tags":
		return d.setTags(text)
	case "source":
		return d.setSource(text)
	case "languages":
		languages := strings.Fields(strings.Join(problem.SplitTags(text), " "))
		return d.set(metadataFile, "languages", orNil(languages, len(languages) > 0))
	case "time_factors":
		return d.setTimeFactors(text)
	case "float_tolerance":
		tolerance, err := numberField{most: 1e9}.parse(field, cmp.Or(text, "0"))
		if err != nil {
			return err
		}
		return d.setTolerance(tolerance)
	}
	return d.setSwitch(field, text)
}

func (d *Draft) setSwitch(field, text string) error {
	if text != "true" && text != "false" {
		return choiceFault(field, text, []string{"true", "false"})
	}
	isOn := text == "true"
	switch field {
	case "judge_samples":
		return d.set(quarryFile, field, orNil(false, !isOn))
	case "case_sensitive":
		return d.changeComparison(field, func(options *compare.Options) { options.CaseSensitive = isOn })
	}
	return d.setType(typeFields[field], isOn)
}

func choiceFault(field, value string, choices []string) error {
	return result.Fault(field, i18n.Say("editing.bad_choice", "value", value, "choices", strings.Join(choices, ", ")))
}

func (d *Draft) setNumberField(field string, f numberField, text string) error {
	if text == "" {
		return d.set(f.file, f.key, nil)
	}
	number, err := f.parse(field, text)
	if err != nil {
		return err
	}
	return d.set(f.file, f.key, asWritten(strconv.FormatFloat(number, 'f', -1, 64)))
}

func (f numberField) parse(field, text string) (float64, error) {
	least, most := cmp.Or(numberText(f.least), "0"), numberText(f.most)
	exact, isNumber := unit.ParseDecimal(halfWidth(text))
	if isNumber {
		number, _ := exact.Float64()
		if number >= f.least && number <= f.most && (exact.IsInt() || !f.isWhole) {
			return number, nil
		}
	}
	if f.isWhole {
		return 0, result.Fault(field, i18n.Say("editing.want_whole_number", "least", least, "most", most, "value", text))
	}
	return 0, result.Fault(field, i18n.Say("editing.want_number", "least", least, "most", most, "value", text))
}

func (d *Draft) setTags(text string) error {
	tags := problem.SplitTags(text)
	if len(tags) > problem.MaxTags || slices.ContainsFunc(tags, problem.IsTooLongForTag) {
		return result.Fault("tags", i18n.Say("editing.bad_tags", "limit", problem.MaxTags, "length", problem.MaxTagLength))
	}
	return d.set(metadataFile, "keywords", orNil(tags, len(tags) > 0))
}

// setSource keeps the address of a source that has one.
func (d *Draft) setSource(text string) error {
	const longest = 200
	if utf8.RuneCountInString(text) > longest {
		return result.Fault("source", i18n.Say("editing.too_long", "limit", longest))
	}
	metadata, err := d.readYAML(metadataFile)
	if err != nil {
		return err
	}
	if _, hasAddress := metadata["source"].(map[string]any); hasAddress && text != "" {
		return d.set(metadataFile, "source.name", text)
	}
	return d.set(metadataFile, "source", orNil(text, text != ""))
}

// setTimeFactors takes a text like "python: 4, java: 2".
func (d *Draft) setTimeFactors(text string) error {
	const field = "time_factors"
	factors := map[string]float64{}
	for _, part := range problem.SplitTags(text) {
		language, number, found := strings.Cut(halfWidth(part), ":")
		if !found {
			return result.Fault(field, i18n.Say("editing.bad_time_factor", "value", part))
		}
		factor, err := numberField{least: 0.1, most: 20}.parse(field, number)
		if err != nil {
			return err
		}
		factors[strings.TrimSpace(language)] = factor
	}
	return d.set(quarryFile, field, orNil(factors, len(factors) > 0))
}

// halfWidth undoes what a Chinese keyboard does to digits and punctuation.
func halfWidth(text string) string { return width.Fold.String(text) }
