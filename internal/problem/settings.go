package problem

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/judge/compare"
)

const (
	settingsFile     = "quarry.yaml"
	defaultReference = "submissions/accepted/reference.go"
	maxWeight        = 1_000_000
	minTimeFactor    = 0.1
	maxTimeFactor    = 20
	maxGeneratorName = 200
)

// settings is quarry.yaml.
type settings struct {
	Reference    string                       `yaml:"reference"`
	Weight       int                          `yaml:"weight"`
	Par          int                          `yaml:"par"`
	TimeFactors  map[string]float64           `yaml:"time_factors"`
	Generators   []generator                  `yaml:"generators"`
	Checker      string                       `yaml:"checker"`
	Protocol     Protocol                     `yaml:"checker_protocol"`
	Comparison   compare.Layout               `yaml:"comparison"`
	Interactor   string                       `yaml:"interactor"`
	PointsScale  Scale                        `yaml:"points_scale"`
	Transcript   Transcript                   `yaml:"transcript"`
	DataEncoding string                       `yaml:"data_encoding"`
	Python       string                       `yaml:"python"`
	Files        Files                        `yaml:"files"`
	TestLimits   map[string]testLimitSettings `yaml:"test_limits"`
	TestFiles    map[string]Files             `yaml:"test_files"`
	Wrap         map[string]WrappingFiles     `yaml:"wrap"`
	Imported     bool                         `yaml:"imported"`
	JudgeSamples *bool                        `yaml:"judge_samples"`
	Difficulty   *int                         `yaml:"difficulty"`
	Stress       string                       `yaml:"stress"`
	Puzzle       *puzzleSettings              `yaml:"puzzle"`
}

// keysAboutTests lists those that it has of the keys that say how a program is run on a test.
func (s *settings) keysAboutTests() (keys []string) {
	if s.Files.Any() {
		keys = append(keys, "files")
	}
	if len(s.TestLimits) > 0 {
		keys = append(keys, "test_limits")
	}
	if len(s.TestFiles) > 0 {
		keys = append(keys, "test_files")
	}
	if len(s.Wrap) > 0 {
		keys = append(keys, "wrap")
	}
	if s.Comparison != "" {
		keys = append(keys, "comparison")
	}
	if s.Protocol != "" {
		keys = append(keys, "checker_protocol")
	}
	return keys
}

type generator struct {
	Name  string   `yaml:"name"`
	Run   string   `yaml:"run"`
	Args  []string `yaml:"args"`
	Seeds *int     `yaml:"seeds"`
	// Seedless makes one test, which has the generator's own name, from the arguments alone.
	Seedless bool `yaml:"seedless"`
}

func (g generator) seeds() int { return valueOr(g.Seeds, 1) }

// readSettings reads quarry.yaml. What it returns has only the generators that are well formed.
func (l *loader) readSettings() *settings {
	s := &settings{Weight: 1}
	l.decode(settingsFile, s, refuseUnknownKeys)
	l.Imported = s.Imported
	if difficulty := valueOr(s.Difficulty, 1); difficulty < 1 || difficulty > MaxDifficulty {
		l.faults.Add(settingsFile, i18n.Say("problem.bad_difficulty", "limit", MaxDifficulty, "value", difficulty))
	}
	l.Labels.Difficulty = valueOr(s.Difficulty, 0)
	l.readWeightAndPar(s)
	l.readTimeFactors(s.TimeFactors)
	l.readReference(s.Reference, s.Puzzle != nil)
	l.readStress(s.Stress)
	if s.Puzzle != nil {
		l.readPuzzle(s.Puzzle)
		if s.Stress != "" || len(s.Generators) > 0 {
			l.faults.Add(settingsFile, i18n.Say("problem.puzzle_with_generators"))
		}
		for _, key := range s.keysAboutTests() {
			l.faults.Add(settingsFile, i18n.Say("problem.key_not_for_puzzle", "key", key))
		}
	}
	s.Generators = slices.DeleteFunc(s.Generators, func(g generator) bool { return !l.checkGenerator(g) })
	l.readPython(s)
	l.readDataEncoding(s.DataEncoding)
	return s
}

func (l *loader) readWeightAndPar(s *settings) {
	if s.Weight < 0 || s.Weight > maxWeight {
		l.faults.Add(settingsFile, i18n.Say("problem.bad_weight", "limit", maxWeight, "value", s.Weight))
	}
	if s.Par < 0 || s.Par > int(MaxSource) {
		l.faults.Add(settingsFile, i18n.Say("problem.bad_par", "limit", int(MaxSource), "value", s.Par))
	}
	l.Weight = s.Weight
	l.Par = s.Par
}

func (l *loader) readTimeFactors(factors map[string]float64) {
	for _, language := range slices.Sorted(maps.Keys(factors)) {
		if factor := factors[language]; !isBetween(factor, minTimeFactor, maxTimeFactor) {
			l.faults.Add(settingsFile, i18n.Say("problem.bad_time_factor",
				"language", language, "limit", maxTimeFactor, "value", factor))
		}
	}
	l.Limits.TimeFactors = factors
}

func (l *loader) readReference(name string, isPuzzle bool) {
	name = cmp.Or(name, l.findReference())
	if name == "" || isPuzzle && !l.checkGoFile(i18n.Verbatim("reference"), name) {
		return
	}
	if l.addTool(i18n.Verbatim("reference"), name) {
		l.Reference = path.Clean(name)
	}
}

// addTool reports whether the value of a key names a program in the package.
func (l *loader) addTool(key i18n.Message, name string) bool {
	clean := path.Clean(name)
	if _, known := l.Tools[clean]; known {
		return true
	}
	if !fs.ValidPath(clean) || clean == "." || !l.exists(clean) {
		l.faults.Add(settingsFile, i18n.Say("problem.want_program", "key", key, "value", name))
		return false
	}
	l.Tools[clean] = l.source(clean)
	return true
}

func (l *loader) readStress(name string) {
	if name == "" || !l.checkGoFile(i18n.Verbatim("stress"), name) {
		return
	}
	l.Stress = true
	l.Generator = path.Clean(name)
	l.Tools[l.Generator] = Source{Path: l.Generator}
	if l.Reference == "" {
		l.faults.Add(settingsFile, i18n.Say("problem.stress_needs_solver", "path", defaultReference))
	}
}

// readPython settles which Python the package's authors used. Unless it says, that is CPython for a
// package that was written for Quarry or converted by it, and PyPy for any other.
func (l *loader) readPython(s *settings) {
	switch s.Python {
	case "pypy":
		l.PrefersPyPy = true
	case "cpython":
	case "":
		forQuarry := s.Imported || s.Reference != "" || l.Reference == defaultReference || s.TimeFactors["python"] != 0
		l.PrefersPyPy = !forQuarry && l.Kind == Classic
	default:
		l.faults.Add(settingsFile, i18n.Say("problem.bad_python", "value", s.Python))
	}
}

func (l *loader) readDataEncoding(name string) {
	encoding, ok := textenc.ParseDataEncoding(name)
	if !ok {
		l.faults.Add(settingsFile, i18n.Say("problem.bad_data_encoding", "value", name))
		return
	}
	l.DataEncoding = encoding
}

// findReference falls back on any accepted solution in Go, unless those are not to be relied on.
func (l *loader) findReference() string {
	if l.exists(defaultReference) {
		return defaultReference
	}
	for _, s := range l.Solutions {
		if s.Folder == "accepted" && strings.HasSuffix(s.Path, ".go") && !l.Imported {
			return s.Path
		}
	}
	return ""
}

// checkGoFile reports whether the value of a key names a Go file in the package.
func (l *loader) checkGoFile(key i18n.Message, name string) bool {
	clean := path.Clean(name)
	if strings.HasSuffix(name, ".go") && fs.ValidPath(clean) && l.exists(clean) {
		return true
	}
	l.faults.Add(settingsFile, i18n.Say("problem.want_go_file", "key", key, "value", name))
	return false
}

func (l *loader) checkGenerator(g generator) bool {
	switch {
	case !fs.ValidPath(g.Name) || g.Name == "." || len(g.Name) > maxGeneratorName:
		l.faults.Add(settingsFile, i18n.Say("problem.bad_generator_name", "name", g.Name))
	case g.seeds() < 1 || g.seeds() > maxTests:
		l.faults.Add(settingsFile, i18n.Say("problem.bad_generator_seeds",
			"name", g.Name, "limit", maxTests, "value", g.seeds()))
	case g.Seedless && g.Seeds != nil:
		l.faults.Add(settingsFile, i18n.Say("problem.seedless_with_seeds", "name", g.Name))
	case !isTextWithin(strings.Join(g.Args, " "), maxArguments):
		l.faults.Add(settingsFile, i18n.Say("problem.bad_generator_args", "name", g.Name))
	default:
		return l.addTool(i18n.Say("problem.generator_run_key", "name", g.Name), g.Run)
	}
	return false
}
