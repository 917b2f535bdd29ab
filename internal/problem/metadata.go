package problem

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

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
	l.decode(metadataFile, m, false)
	l.warnOfUnused(metadataFile, m.Rest, "keywords", "version")
	l.Legacy = m.Version == "" || strings.HasPrefix(m.Version, "legacy")
	if !l.Legacy && !slices.Contains([]string{"2023-07", "2025-09"}, strings.TrimSuffix(m.Version, "-draft")) {
		l.faults.AddTempProse(metadataFile, "unknown problem_format_version %.40q", m.Version)
	}
	l.UUID = m.UUID
	if m.UUID == "" && !l.Legacy {
		l.warn(metadataFile, "there is no uuid")
	}
	if !slices.Contains(m.Languages, "all") {
		for _, code := range m.Languages {
			l.Languages = append(l.Languages, l.readLanguageCode(metadataFile, textenc.Printable(code)))
		}
	}
	l.FileWriting = m.FileWriting
	l.readType(m)
	l.readTitles(m.Name)
	l.readConstants(m)
	l.readDOMjudge(m)
	l.readLimits(m.Limits)
	l.checkCredits(m.Credits)
	return m
}

var supportedTypes = []string{"pass-fail", "scoring", "interactive", "default", "custom", "score"}

func (l *loader) readType(m *metadata) {
	for _, kind := range slices.Concat(m.Type, m.Validation) {
		if !slices.Contains(supportedTypes, kind) {
			l.faults.AddTempProse(metadataFile, "problems of type %.40q are not supported", kind)
		}
	}
	l.Scored = slices.Contains(m.Type, "scoring")
	if l.Scored && slices.Contains(m.Type, "pass-fail") {
		l.warn(metadataFile, "type has both pass-fail and scoring; the problem is scored")
	}
	if !l.Scored && slices.Contains(m.Validation, "score") {
		l.warn(metadataFile, "the validator's scores count for nothing without type: scoring")
	}
	if l.Scored && m.Grading.Objective == "min" {
		l.faults.AddTempProse(metadataFile, "problems whose objective is the least score are not supported")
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
			l.faultOnce(metadataFile, "name must be at most %d bytes, in at most %d languages", maxTitle, maxLanguages)
		}
	}
	maps.DeleteFunc(l.Titles, func(_, title string) bool { return strings.TrimSpace(title) == "" })
}

// readDOMjudge fills in what problem.yaml leaves out: from domjudge-problem.ini, and then .timelimit.
func (l *loader) readDOMjudge(m *metadata) {
	const ini = "domjudge-problem.ini"
	seconds := func(file, text string) {
		if text = strings.TrimSpace(text); text != "" && m.Limits.Time == 0 {
			var err error
			if m.Limits.Time, err = strconv.ParseFloat(text, 64); err != nil {
				l.faults.AddTempProse(file, "want a time limit in seconds, got %.40q", text)
			}
		}
	}
	for line := range strings.Lines(l.text(ini)) {
		key, value, _ := strings.Cut(line, "=")
		switch key, value = strings.TrimSpace(key), strings.Trim(value, " \t\n\"'"); {
		case key == "timelimit":
			seconds(ini, value)
		case key == "name" && len(l.Titles) == 0 && len(value) <= maxTitle:
			l.Titles["en"] = value
		case (key == "special_run" || key == "special_compare") && value != "" && m.Validation == nil && m.Type == nil:
			l.faults.AddTempProse(ini,
				"%s names a program of a DOMjudge server, which is not supported; put an output validator in the package", key)
		}
	}
	seconds(".timelimit", l.text(".timelimit"))
}
