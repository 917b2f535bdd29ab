package problem

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
)

const (
	metadataFile = "problem.yaml"
	maxTitle     = 300
)

// metadata is problem.yaml.
type metadata struct {
	Version     string           `yaml:"problem_format_version"`
	Type        words            `yaml:"type"`
	Name        names            `yaml:"name"`
	UUID        string           `yaml:"uuid"`
	Keywords    yaml.Node        `yaml:"keywords"`
	Validation  words            `yaml:"validation"`
	Languages   words            `yaml:"languages"`
	Constants   map[string]names `yaml:"constants"`
	FileWriting bool             `yaml:"allow_file_writing"`
	Grading     struct {
		Objective  string               `yaml:"objective"`
		ShowGroups *bool                `yaml:"show_test_data_groups"`
		Rest       map[string]yaml.Node `yaml:",inline"`
	} `yaml:"grading"`
	ValidatorFlags words                `yaml:"validator_flags"`
	Limits         limitSettings        `yaml:"limits"`
	Credits        credits              `yaml:",inline"`
	Rest           map[string]yaml.Node `yaml:",inline"`
}

func (l *loader) readMetadata() *metadata {
	m := &metadata{}
	l.decode(metadataFile, m, allowUnknownKeys)
	l.warnOfUnused(metadataFile, m.Rest, "version")
	l.Legacy = m.Version == "" || strings.HasPrefix(m.Version, "legacy")
	if !l.Legacy && !slices.Contains([]string{"2023-07", "2025-09"}, strings.TrimSuffix(m.Version, "-draft")) {
		l.faults.Add(metadataFile, i18n.Say("problem.unknown_format_version", "version", m.Version))
	}
	l.UUID = m.UUID
	if m.UUID == "" && !l.Legacy {
		l.warnings.Add(metadataFile, i18n.Say("problem.no_uuid"))
	}
	if !slices.Contains(m.Languages, "all") {
		for _, code := range m.Languages {
			l.Languages = append(l.Languages, l.readLanguageCode(metadataFile, textenc.Printable(code)))
		}
	}
	l.FileWriting = m.FileWriting
	l.readType(m)
	l.readTitles(m.Name)
	l.readTags(m.Keywords)
	l.readSource(m.Credits.Source)
	l.readConstants(m)
	l.readDOMjudge(m)
	l.readLimits(m.Limits)
	l.checkCredits(m.Credits)
	return m
}

var supportedTypes = []string{
	"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer", "default", "custom", "score",
}

func (l *loader) readType(m *metadata) {
	for _, kind := range slices.Concat(m.Type, m.Validation) {
		if !slices.Contains(supportedTypes, kind) {
			l.faults.Add(metadataFile, i18n.Say("problem.unsupported_type", "type", kind))
		}
	}
	l.MultiPass = slices.Contains(m.Type, "multi-pass") || slices.Contains(m.Validation, "multi-pass")
	l.OutputOnly = slices.Contains(m.Type, "submit-answer")
	l.Scored = slices.Contains(m.Type, "scoring")
	if l.Scored && slices.Contains(m.Type, "pass-fail") {
		l.warnings.Add(metadataFile, i18n.Say("problem.pass_fail_and_scoring"))
	}
	if !l.Scored && slices.Contains(m.Validation, "score") {
		l.warnings.Add(metadataFile, i18n.Say("problem.scores_without_scoring"))
	}
	if l.Scored && m.Grading.Objective == "min" {
		l.faults.Add(metadataFile, i18n.Say("problem.least_score_objective"))
	} else if m.Grading.Objective != "" && m.Grading.Objective != "max" {
		l.warnOfKey(metadataFile, "objective")
	}
	if show := m.Grading.ShowGroups; l.Scored && show != nil && !*show {
		l.warnOfKey(metadataFile, "show_test_data_groups")
	}
	l.warnOfUnused(metadataFile, m.Grading.Rest)
}

func (l *loader) readTitles(given names) {
	l.Titles = map[string]string{}
	for language, title := range given {
		l.Titles[textenc.Printable(language)] = textenc.Printable(title)
		if len(language+title) > maxTitle || len(given) > maxLanguages {
			l.faults.AddOnce(metadataFile, i18n.Say("problem.name_too_long",
				"bytes", maxTitle, "languages", maxLanguages))
		}
	}
	maps.DeleteFunc(l.Titles, func(_, title string) bool { return strings.TrimSpace(title) == "" })
}

// readDOMjudge fills in what problem.yaml leaves out: from domjudge-problem.ini, and then .timelimit.
func (l *loader) readDOMjudge(m *metadata) {
	const iniFile = "domjudge-problem.ini"
	for line := range strings.Lines(l.text(iniFile)) {
		key, value, _ := strings.Cut(line, "=")
		key = strings.TrimSpace(key)
		value = strings.Trim(value, " \t\n\"'")
		switch key {
		case "timelimit":
			l.readFallbackTimeLimit(m, iniFile, value)
		case "name":
			if len(l.Titles) == 0 && len(value) <= maxTitle {
				l.Titles["en"] = value
			}
		case "special_run", "special_compare":
			if value != "" && m.Validation == nil && m.Type == nil {
				l.faults.Add(iniFile, i18n.Say("problem.domjudge_program", "key", key))
			}
		}
	}
	l.readFallbackTimeLimit(m, ".timelimit", l.text(".timelimit"))
}

// readFallbackTimeLimit takes a number of seconds, unless the package has given a limit already.
func (l *loader) readFallbackTimeLimit(m *metadata, file, text string) {
	text = strings.TrimSpace(text)
	if text == "" || m.Limits.Time != 0 {
		return
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil {
		l.faults.Add(file, i18n.Say("problem.bad_time_limit", "value", text))
	}
	m.Limits.Time = seconds
}
