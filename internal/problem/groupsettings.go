package problem

import (
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// flags is a validator's arguments: by a validator's name, or under "" for all validators.
type flags map[string]words

func (f *flags) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		var all words
		err := node.Decode(&all)
		*f = flags{"": all}
		return err
	}
	if err := node.Decode((*map[string]words)(f)); err != nil {
		return err
	}
	// The legacy format names one validator, as in {name: v.py, flags: hello}.
	name, named := (*f)["name"]
	args, hasArgs := (*f)["flags"]
	if named && len(name) == 1 && (hasArgs && len(*f) == 2 || len(*f) == 1) {
		*f = flags{name[0]: args}
	}
	return nil
}

// groupSettings is a test_group.yaml, a testdata.yaml or a test's own .yaml.
type groupSettings struct {
	file string
	// These say by which of the two schemes a score was worked out from it.
	scoresGroup, scoresLegacyGroup bool

	Args         words  `yaml:"args"`
	OutputArgs   words  `yaml:"output_validator_args"`
	OutputFlags  flags  `yaml:"output_validator_flags"`
	InputArgs    flags  `yaml:"input_validator_args"`
	InputFlags   flags  `yaml:"input_validator_flags"`
	FullFeedback string `yaml:"full_feedback"`

	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	RequirePass words  `yaml:"require_pass"`
	Draft       struct {
		Score       string `yaml:"score"`
		Aggregation string `yaml:"aggregation"`
		RequirePass words  `yaml:"require_pass"`
	} `yaml:"scoring"`

	OnReject    string `yaml:"on_reject"`
	Grading     string `yaml:"grading"`
	GraderFlags words  `yaml:"grader_flags"`
	AcceptScore string `yaml:"accept_score"`
	RejectScore string `yaml:"reject_score"`
	Range       words  `yaml:"range"`

	Rest map[string]yaml.Node `yaml:",inline"`
}

// settingsOf returns those of a folder or a test, by its path from the package's root. The file
// is "" if it has none.
func (l *loader) settingsOf(name string, isTest bool) *groupSettings {
	files := []string{name + "/test_group.yaml", name + "/testdata.yaml"}
	if isTest {
		files = []string{name + ".yaml"}
	}
	if s, known := l.groups[files[0]]; known {
		return s
	}
	s := &groupSettings{}
	l.groups[files[0]] = s
	files = slices.DeleteFunc(files, func(file string) bool { return !l.exists(file) })
	if len(files) == 0 {
		return s
	}
	if len(files) > 1 {
		l.warn(files[1], "is ignored in favour of %s", path.Base(files[0]))
	}
	s.file = files[0]
	l.decode(s.file, s, false)
	l.warnOfUnused(s.file, s.Rest, "description", "input_visualizer_args", "output_visualizer_args")
	// Samples are always shown in full, and secret tests never are.
	if s.FullFeedback != "" && strings.EqualFold(s.FullFeedback, "true") != strings.HasPrefix(name, "data/sample") {
		l.warnOfKey(s.file, "full_feedback")
	}
	return s
}

// nearest returns the first settings on the way from a test or folder up to data/ that satisfy has.
func (l *loader) nearest(name string, isTest bool, has func(*groupSettings) bool) *groupSettings {
	for ; name != "."; name, isTest = path.Dir(name), false {
		if s := l.settingsOf(name, isTest); has(s) {
			return s
		}
	}
	return &groupSettings{}
}

// warnOfUnusedScoring names the keys that score nothing where they stand: in a pass-fail problem,
// on a test or a sample, below a group, or beside the keys of the other scheme.
func (l *loader) warnOfUnusedScoring() {
	changesVerdict := func(flag string) bool {
		return flag != "first_error" && flag != "worst_error" && flag != "no_errors"
	}
	for _, name := range slices.Sorted(maps.Keys(l.groups)) {
		s := l.groups[name]
		for _, key := range []struct {
			name        string
			given, used bool
		}{
			{"max_score", s.MaxScore != "", s.scoresGroup},
			{"score_aggregation", s.Aggregation != "", s.scoresGroup},
			{"require_pass", len(s.RequirePass) > 0, s.scoresGroup},
			{"scoring", s.Draft.Score != "" || s.Draft.Aggregation != "" || s.Draft.RequirePass != nil, s.scoresGroup},
			{"on_reject", s.OnReject != "" && s.OnReject != "break", s.scoresLegacyGroup},
			{"grading", s.Grading != "" && s.Grading != "default", s.scoresLegacyGroup},
			{"grader_flags", slices.ContainsFunc(s.GraderFlags, changesVerdict), s.scoresLegacyGroup},
			{"accept_score", s.AcceptScore != "", s.scoresLegacyGroup},
			{"reject_score", s.RejectScore != "", s.scoresLegacyGroup},
			{"range", s.Range != nil, s.scoresLegacyGroup},
		} {
			if key.given && !key.used {
				l.warn(s.file, "the key %q scores nothing here: it needs a scoring problem, and a group of its version of the format",
					key.name)
			}
		}
	}
}
