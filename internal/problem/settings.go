package problem

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
)

const (
	settingsFile     = "quarry.yaml"
	defaultReference = "submissions/accepted/reference.go"
	maxWeight        = 1_000_000
	maxTimeFactor    = 20
)

// settings is quarry.yaml.
type settings struct {
	Reference    string             `yaml:"reference"`
	Weight       int                `yaml:"weight"`
	Par          int                `yaml:"par"`
	TimeFactors  map[string]float64 `yaml:"time_factors"`
	Generators   []generator        `yaml:"generators"`
	Checker      string             `yaml:"checker"`
	Interactor   string             `yaml:"interactor"`
	PointsScale  Scale              `yaml:"points_scale"`
	Transcript   Transcript         `yaml:"transcript"`
	DataEncoding string             `yaml:"data_encoding"`
	Python       string             `yaml:"python"`
	Stress       string             `yaml:"stress"`
	Puzzle       *puzzleSettings    `yaml:"puzzle"`
}

type generator struct {
	Name  string   `yaml:"name"`
	Run   string   `yaml:"run"`
	Args  []string `yaml:"args"`
	Seeds *int     `yaml:"seeds"`
}

func (g generator) seeds() int {
	if g.Seeds == nil {
		return 1
	}
	return *g.Seeds
}

// readSettings keeps only the generators that are well formed.
func (l *loader) readSettings() *settings {
	s := settings{Weight: 1}
	l.decode(settingsFile, &s, true)
	if s.Weight < 0 || s.Weight > maxWeight {
		l.faults.AddTempProse(settingsFile, "weight must be from 0 to %d, got %d", maxWeight, s.Weight)
	}
	if s.Par < 0 || s.Par > int(MaxSource) {
		l.faults.AddTempProse(settingsFile, "par must be from 1 to %d, got %d", int(MaxSource), s.Par)
	}
	for _, language := range slices.Sorted(maps.Keys(s.TimeFactors)) {
		if factor := s.TimeFactors[language]; !(factor >= 0.1 && factor <= maxTimeFactor) {
			l.faults.AddTempProse(settingsFile, "time_factors.%s must be from 0.1 to %d, got %v", language, maxTimeFactor, factor)
		}
	}
	l.Weight, l.Par, l.Limits.TimeFactors = s.Weight, s.Par, s.TimeFactors

	if s.Reference == "" {
		l.Reference = l.defaultReference()
	} else if l.checkGoFile("reference", s.Reference) {
		l.Reference = path.Clean(s.Reference)
	}
	if s.Stress != "" && l.checkGoFile("stress", s.Stress) {
		if l.Stress, l.Generator = true, path.Clean(s.Stress); l.Reference == "" {
			l.faults.AddTempProse(settingsFile, "stress needs a Go solver to answer its inputs; add %s", defaultReference)
		}
	}
	if s.Puzzle != nil {
		if l.readPuzzle(s.Puzzle); s.Stress != "" || len(s.Generators) > 0 {
			l.faults.AddTempProse(settingsFile, "a puzzle has no stress or generators; give its reference a function Generate")
		}
	}
	s.Generators = slices.DeleteFunc(s.Generators, func(g generator) bool { return !l.checkGenerator(g) })
	l.readPython(&s)
	l.readDataEncoding(s.DataEncoding)
	return &s
}

// readPython takes a package that was written for Quarry to mean the language that Quarry calls python.
func (l *loader) readPython(s *settings) {
	switch s.Python {
	case "pypy":
		l.PrefersPyPy = true
	case "cpython":
	case "":
		forQuarry := s.Reference != "" || l.Reference == defaultReference || s.TimeFactors["python"] != 0
		l.PrefersPyPy = !forQuarry && l.Kind == Classic
	default:
		l.faults.AddTempProse(settingsFile, "python must be cpython or pypy, got %.40q", s.Python)
	}
}

func (l *loader) readDataEncoding(name string) {
	var ok bool
	if l.DataEncoding, ok = textenc.ParseDataEncoding(name); !ok {
		l.faults.AddTempProse(settingsFile, "data_encoding must be raw, or an encoding such as gbk, big5 or windows-1252; got %.40q", name)
	}
}

func (l *loader) defaultReference() string {
	if l.exists(defaultReference) {
		return defaultReference
	}
	for _, s := range l.Solutions {
		if s.Folder == "accepted" && strings.HasSuffix(s.Path, ".go") {
			return s.Path
		}
	}
	return ""
}

func (l *loader) checkGoFile(key, name string) bool {
	ok := strings.HasSuffix(name, ".go") && fs.ValidPath(path.Clean(name)) && l.exists(path.Clean(name))
	if !ok {
		l.faults.AddTempProse(settingsFile, "%s must name a .go file in the package, got %q", key, name)
	}
	return ok
}

func (l *loader) checkGenerator(g generator) bool {
	switch {
	case !fs.ValidPath(g.Name) || g.Name == "." || len(g.Name) > 200:
		l.faults.AddTempProse(settingsFile, "a generator's name must be like big or GROUP/big, got %.200q", g.Name)
	case g.seeds() < 1 || g.seeds() > maxTests:
		l.faults.AddTempProse(settingsFile, "generator %s: seeds must be from 1 to %d, got %d", g.Name, maxTests, g.seeds())
	case len(strings.Join(g.Args, " ")) > 4096 || strings.Contains(strings.Join(g.Args, ""), "\x00"):
		l.faults.AddTempProse(settingsFile, "generator %s: args must be text of at most 4096 bytes in all", g.Name)
	default:
		return l.checkGoFile("generator "+g.Name+": run", g.Run)
	}
	return false
}
