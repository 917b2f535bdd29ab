package pages

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
)

// settingField is what the template draft-field is given.
type settingField struct {
	Name  string
	Label string
	Hint  string
	Value string
	// Choices make it a list to choose from, and IsSwitch a box to tick.
	Choices  []fieldChoice
	IsSwitch bool
}

type fieldChoice struct{ Value, Label string }

type settingsSection struct {
	Name   string
	Fields []settingField
}

type settingsPage struct {
	Sections []settingsSection
	// ShownLabels are the tags and the difficulty as the site's own changes make them, if it has any.
	ShownLabels *problem.Labels
}

// settingsLayout has the sections and their fields. A problem has only those of its kind.
var settingsLayout = [][]string{
	{"labels", "tags", "difficulty", "source"},
	{"limits", "time_limit", "memory_limit", "output_limit", "code_limit", "time_factors", "languages"},
	{"stars", "weight", "par"},
	{
		"judging", "input_file", "output_file", "comparison", "float_tolerance", "case_sensitive", "scored",
		"judge_samples",
	},
	{"rare", "solver", "stress", "data_encoding", "checker_protocol", "points_scale", "multi_pass", "output_only"},
}

func (s *Server) showSettings(v *visit, e *editor) (any, error) {
	var page settingsPage
	for _, names := range settingsLayout {
		section := settingsSection{Name: names[0]}
		if section.Name == "labels" {
			section.Fields = titleFields(v, e)
		}
		for _, name := range names[1:] {
			if _, has := e.Settings[name]; has {
				section.Fields = append(section.Fields, newSettingField(v, e, name))
			}
		}
		if len(section.Fields) > 0 {
			page.Sections = append(page.Sections, section)
		}
	}
	packaged := e.Package.Labels
	shown := e.Problem.LabelEdits.Apply(packaged)
	if !slices.Equal(shown.Tags, packaged.Tags) || shown.Difficulty != packaged.Difficulty {
		page.ShownLabels = &shown
	}
	return page, nil
}

// Languages are those to offer a title, a clue or a text in: the site's, and any others that the draft has.
func (e *editor) Languages() []string {
	languages := slices.AppendSeq([]string{"en", "zh"}, maps.Keys(e.Package.Titles))
	for _, document := range slices.Concat(e.Statements, e.WriteUps) {
		languages = append(languages, document.Language)
	}
	if e.Puzzle != nil {
		languages = slices.AppendSeq(languages, maps.Keys(e.Puzzle.Clues))
		for _, hint := range e.Puzzle.Hints {
			languages = slices.AppendSeq(languages, maps.Keys(hint))
		}
	}
	slices.Sort(languages)
	return slices.Compact(languages)
}

// languageName is in that language, where the site knows it.
func languageName(tag string) string {
	switch tag {
	case "en":
		return "English"
	case "zh":
		return "中文"
	default:
		return tag
	}
}

func titleFields(v *visit, e *editor) (fields []settingField) {
	for _, language := range e.Languages() {
		name := importer.TitleField + language
		label := view{visit: v}.FieldLabel(name)
		fields = append(fields, settingField{Name: name, Label: label, Value: e.Settings[name]})
	}
	return fields
}

// FieldLabel is that of a setting.
func (v view) FieldLabel(name string) string {
	if language, isTitle := strings.CutPrefix(name, importer.TitleField); isTitle {
		return v.T("label.title") + " · " + languageName(language)
	}
	if rest, isHint := strings.CutPrefix(name, importer.HintField); isHint {
		number, language, _ := strings.Cut(rest, ".")
		return v.T("draft.hint", "Number", number) + " · " + languageName(language)
	}
	if syntax, isStarter := strings.CutPrefix(name, importer.StarterField); isStarter {
		return v.T("draft.starters") + " · " + puzzle.SyntaxName(syntax)
	}
	return v.Named("field", name)
}

func newSettingField(v *visit, e *editor, name string) settingField {
	field := settingField{Name: name, Label: v.locale.Say("field." + name), Value: e.Settings[name]}
	if hint := v.locale.Say("hint." + name); hint != "hint."+name {
		field.Hint = hint
	}
	offer := func(label func(string) string, values ...string) {
		field.Choices = []fieldChoice{{Label: v.locale.Say("unset." + name)}}
		if field.Value != "" && !slices.Contains(values, field.Value) {
			values = append(values, field.Value)
		}
		for _, value := range values {
			field.Choices = append(field.Choices, fieldChoice{Value: value, Label: label(value)})
		}
	}
	switch name {
	case "case_sensitive", "scored", "judge_samples", "multi_pass", "output_only":
		field.IsSwitch = true
	case "comparison":
		label := func(value string) string { return v.locale.Say("comparison." + value) }
		offer(label, "lines", "tokens-by-line", "exact")
	case "checker_protocol":
		offer(strings.Clone, "hustoj", "hustoj-percent", "qduoj", "syzoj", "lemon")
	case "points_scale":
		offer(strings.Clone, "share", "percent", "points", "share-or-percent")
	case "solver":
		offer(strings.Clone, e.ProgramsIn("accepted")...)
	case "stress":
		offer(strings.Clone, e.ProgramsIn(importer.GeneratorRole)...)
	case "time_limit":
		if e.Puzzle != nil {
			field.Hint = v.locale.Say("hint.time_per_call")
		}
	}
	return field
}

// ProgramsIn lists the paths of those that have a role.
func (e *editor) ProgramsIn(role string) (paths []string) {
	for _, program := range e.Programs {
		if program.Role == role {
			paths = append(paths, program.Path)
		}
	}
	return paths
}

// saveSettings sends only what the setter has changed, so that a stale form does not undo the rest. Each field
// comes with the value that it was drawn with.
func (s *Server) saveSettings(v *visit, e *editor) error {
	settings := importer.Settings{}
	for key := range v.Request.PostForm {
		name, isShown := strings.CutPrefix(key, "shown.")
		if !isShown {
			continue
		}
		value := v.PostForm(name)
		if v.Request.PostForm.Has("switch." + name) {
			value = cmp.Or(value, "false")
		}
		if value != v.PostForm(key) {
			settings[name] = value
		}
	}
	return s.editAndReturn(v, importer.Edit{Settings: settings}, e.Path("settings"))
}

// SettingValue is one as a list of changes shows it.
func (v view) SettingValue(value string) string {
	if value == "true" || value == "false" {
		return v.Named("switch", value)
	}
	return cmp.Or(value, "–")
}
