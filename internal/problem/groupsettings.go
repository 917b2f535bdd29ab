package problem

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"

	"go.yaml.in/yaml/v3"
)

// flags is a validator's arguments: by a validator's name, or under "" for all validators.
type flags map[string]words

func (f *flags) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		var all words
		if err := node.Decode(&all); err != nil {
			return err
		}
		*f = flags{"": all}
		return nil
	}
	if err := node.Decode((*map[string]words)(f)); err != nil {
		return err
	}
	// The legacy format names one validator, as in {name: v.py, flags: hello}.
	name, named := (*f)["name"]
	args, hasArgs := (*f)["flags"]
	hasNothingElse := len(*f) == 1 || hasArgs && len(*f) == 2
	if named && len(name) == 1 && hasNothingElse {
		*f = flags{name[0]: args}
	}
	return nil
}

// groupSettings is a test_group.yaml, a testdata.yaml or a test's own .yaml.
type groupSettings struct {
	file string // "" if there is no such file
	// These are set once a group has been scored by these settings, in the current or the legacy scheme.
	scoresGroup       bool
	scoresLegacyGroup bool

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

// folderSettings takes a path from the package's root. It returns empty settings if there is no file.
func (l *loader) folderSettings(dir string) *groupSettings {
	return l.readGroupSettings(dir+"/test_group.yaml", dir+"/testdata.yaml")
}

// readGroupSettings reads the first of the files that exists, and remembers it.
func (l *loader) readGroupSettings(files ...string) *groupSettings {
	if s, known := l.settingsByFile[files[0]]; known {
		return s
	}
	s := &groupSettings{}
	l.settingsByFile[files[0]] = s
	files = slices.DeleteFunc(files, func(file string) bool { return !l.exists(file) })
	if len(files) == 0 {
		return s
	}
	if len(files) > 1 {
		l.warnings.Add(files[1], i18n.Say("problem.superseded", "other", path.Base(files[0])))
	}
	s.file = files[0]
	l.decode(s.file, s, allowUnknownKeys)
	l.warnOfUnused(s.file, s.Rest, "description", "input_visualizer_args", "output_visualizer_args")
	// Samples are always shown in full, and secret tests never are.
	isSample := strings.HasPrefix(s.file, "data/sample")
	if s.FullFeedback != "" && strings.EqualFold(s.FullFeedback, "true") != isSample {
		l.warnOfKey(s.file, "full_feedback")
	}
	return s
}

// nearest returns the first settings that satisfy has, on the way from a folder up to data/. If none
// do, it returns empty settings.
func (l *loader) nearest(dir string, has func(*groupSettings) bool) *groupSettings {
	for ; dir != "."; dir = path.Dir(dir) {
		if s := l.folderSettings(dir); has(s) {
			return s
		}
	}
	return &groupSettings{}
}

// nearestToTest is nearest, but looks first at the test's own settings.
func (l *loader) nearestToTest(t *TestSource, has func(*groupSettings) bool) *groupSettings {
	name := "data/" + t.Name
	if own := l.readGroupSettings(name + ".yaml"); has(own) {
		return own
	}
	return l.nearest(path.Dir(name), has)
}

// warnOfUnusedScoring names the keys that score nothing where they stand: in a pass-fail problem,
// on a test or a sample, below a group, or beside the keys of the other scheme.
func (l *loader) warnOfUnusedScoring() {
	for _, file := range slices.Sorted(maps.Keys(l.settingsByFile)) {
		s := l.settingsByFile[file]
		var unused []string
		if !s.scoresGroup {
			unused = append(unused, s.scoringKeys()...)
		}
		if !s.scoresLegacyGroup {
			unused = append(unused, s.legacyScoringKeys()...)
		}
		for _, key := range unused {
			l.warnings.Add(s.file, i18n.Say("problem.key_scores_nothing", "key", key))
		}
	}
}

// scoringKeys lists the keys of the current scheme that the file gives.
func (s *groupSettings) scoringKeys() (keys []string) {
	if s.MaxScore != "" {
		keys = append(keys, "max_score")
	}
	if s.Aggregation != "" {
		keys = append(keys, "score_aggregation")
	}
	if len(s.RequirePass) > 0 {
		keys = append(keys, "require_pass")
	}
	if s.Draft.Score != "" || s.Draft.Aggregation != "" || s.Draft.RequirePass != nil {
		keys = append(keys, "scoring")
	}
	return keys
}

// legacyScoringKeys lists the keys of the legacy scheme with which the file asks for more than a
// pass-fail problem does anyway.
func (s *groupSettings) legacyScoringKeys() (keys []string) {
	changesVerdict := func(flag string) bool {
		return flag != "first_error" && flag != "worst_error" && flag != "no_errors"
	}
	if s.OnReject != "" && s.OnReject != "break" {
		keys = append(keys, "on_reject")
	}
	if s.Grading != "" && s.Grading != "default" {
		keys = append(keys, "grading")
	}
	if slices.ContainsFunc(s.GraderFlags, changesVerdict) {
		keys = append(keys, "grader_flags")
	}
	if s.AcceptScore != "" {
		keys = append(keys, "accept_score")
	}
	if s.RejectScore != "" {
		keys = append(keys, "reject_score")
	}
	if s.Range != nil {
		keys = append(keys, "range")
	}
	return keys
}
