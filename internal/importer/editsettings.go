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
	message := i18n.Say("editing.want_number", "least", least, "most", most, "value", text)
	if f.isWhole {
		message = i18n.Say("editing.want_whole_number", "least", least, "most", most, "value", text)
	}
	return 0, result.Fault(field, message)
}

func (d *Draft) setTags(text string) error {
	tags := problem.SplitTags(text)
	if len(tags) > problem.MaxTags || slices.ContainsFunc(tags, problem.IsTooLongForTag) {
		message := i18n.Say("editing.bad_tags", "limit", problem.MaxTags, "length", problem.MaxTagLength)
		return result.Fault("tags", message)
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
