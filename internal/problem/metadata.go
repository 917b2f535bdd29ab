package problem

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/textenc"
	"quarry/internal/unit"
)

// The widest limits that a package may set.
const (
	MaxTime   = time.Minute
	minMemory = 16 * unit.MiB
	maxMemory = 16 * unit.GiB
	maxOutput = unit.GiB
)

// Derivation says how a time limit follows from the slowest accepted run.
type Derivation struct {
	Multiplier float64
	Resolution time.Duration
}

// Limit is the least multiple of the resolution that leaves the run its margin.
func (d Derivation) Limit(slowest time.Duration) time.Duration {
	steps := math.Ceil(float64(slowest) * d.Multiplier / float64(d.Resolution))
	return time.Duration(max(1, steps)) * d.Resolution
}

// metadata is the part of problem.yaml that bears on judging.
type metadata struct {
	Version    string           `yaml:"problem_format_version"`
	Type       words            `yaml:"type"`
	Name       names            `yaml:"name"`
	UUID       string           `yaml:"uuid"`
	Validation words            `yaml:"validation"`
	Languages  words            `yaml:"languages"`
	Constants  map[string]names `yaml:"constants"`
	Grading    struct {
		Objective string `yaml:"objective"`
	} `yaml:"grading"`
	ValidatorFlags words `yaml:"validator_flags"`
	Limits         struct {
		Time           float64 `yaml:"time_limit"`
		TimeResolution float64 `yaml:"time_resolution"`
		TimeMultiplier float64 `yaml:"time_multiplier"`
		Multipliers    struct {
			Accepted float64 `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
		Memory          float64 `yaml:"memory"`
		Output          float64 `yaml:"output"`
		Code            float64 `yaml:"code"`
		ValidatorTime   float64 `yaml:"validation_time"`
		ValidatorMemory float64 `yaml:"validation_memory"`

		Rest map[string]yaml.Node `yaml:",inline"`
	} `yaml:"limits"`
	Rest map[string]yaml.Node `yaml:",inline"`
}

func (l *loader) readMetadata() *metadata {
	const file = "problem.yaml"
	m := &metadata{}
	l.decode(file, m, false)
	l.warnOfUnused(file, m.Rest, "author credits source source_url license rights_owner keywords version allow_file_writing")
	l.warnOfUnused(file, m.Limits.Rest, "time_safety_margin validation_output")
	l.Legacy = m.Version == "" || strings.HasPrefix(m.Version, "legacy")
	if !l.Legacy && !slices.Contains([]string{"2023-07", "2025-09"}, strings.TrimSuffix(m.Version, "-draft")) {
		l.faults.Add(file, "unknown problem_format_version %.40q", m.Version)
	}
	for _, kind := range slices.Concat(m.Type, m.Validation) {
		if !slices.Contains([]string{"pass-fail", "scoring", "interactive", "default", "custom", "score"}, kind) {
			l.faults.Add(file, "problems of type %.40q are not supported", kind)
		}
	}
	if l.Scored = slices.Contains(m.Type, "scoring"); l.Scored && m.Grading.Objective == "min" {
		l.faults.Add(file, "problems whose objective is the least score are not supported")
	}
	if l.UUID = m.UUID; m.UUID == "" && !l.Legacy {
		l.Warnings.Add(file, "there is no uuid")
	}
	for _, code := range m.Languages {
		if code != "all" {
			l.Languages = append(l.Languages, textenc.Printable(LanguageID(code)))
		}
	}
	l.Titles, l.constants = map[string]string{}, map[string]string{}
	for language, title := range m.Name {
		if l.Titles[textenc.Printable(language)] = textenc.Printable(title); len(language+title) > maxTitle || len(m.Name) > maxLanguages {
			l.faultOnce(file, "name must be at most %d bytes, in at most %d languages", maxTitle, maxLanguages)
		}
	}
	maps.DeleteFunc(l.Titles, func(_, title string) bool { return strings.TrimSpace(title) == "" })
	for name, variants := range m.Constants {
		for variant, value := range variants {
			l.constants[name+"."+variant] = value
		}
		l.constants[name] = cmp.Or(variants["value"], variants["en"]) // names files a lone value under en
		l.constants[name+".value"] = l.constants[name]
	}
	l.readDOMjudge(m)
	l.readLimits(m)
	return m
}

const maxTitle = 300

// readDOMjudge fills in what problem.yaml leaves out: from domjudge-problem.ini, and then .timelimit.
func (l *loader) readDOMjudge(m *metadata) {
	const ini = "domjudge-problem.ini"
	seconds := func(file, text string) {
		if text = strings.TrimSpace(text); text != "" && m.Limits.Time == 0 {
			var err error
			if m.Limits.Time, err = strconv.ParseFloat(text, 64); err != nil {
				l.faults.Add(file, "want a time limit in seconds, got %.40q", text)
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
			l.faults.Add(ini, "%s names a program of a DOMjudge server, which is not supported; put an output validator in the package", key)
		}
	}
	seconds(".timelimit", l.text(".timelimit"))
}

func (l *loader) readLimits(m *metadata) {
	const file = "problem.yaml"
	l.Derivation.Multiplier = cmp.Or(m.Limits.Multipliers.Accepted, 2)
	if l.Legacy {
		l.Derivation.Multiplier = cmp.Or(m.Limits.TimeMultiplier, 5)
	}
	if !(l.Derivation.Multiplier >= 1 && l.Derivation.Multiplier <= 100) {
		l.faults.Add(file, "the time multiplier must be from 1 to 100, got %v", l.Derivation.Multiplier)
	}
	l.Derivation.Resolution = limit(l, "time_resolution", cmp.Or(m.Limits.TimeResolution, 1), time.Second, time.Millisecond, MaxTime)
	if m.Limits.Time != 0 {
		l.Limits.Time = limit(l, "time_limit", m.Limits.Time, time.Second, 10*time.Millisecond, MaxTime)
	}
	l.Limits.Memory = limit(l, "memory", cmp.Or(m.Limits.Memory, 2048), unit.MiB, minMemory, maxMemory)
	l.Limits.Output = limit(l, "output", cmp.Or(m.Limits.Output, 8), unit.MiB, unit.KiB, maxOutput)
	l.Limits.Source = limit(l, "code", cmp.Or(m.Limits.Code, 128), unit.KiB, unit.KiB, MaxSource)
	l.Limits.ValidatorTime = limit(l, "validation_time", cmp.Or(m.Limits.ValidatorTime, 20), time.Second, time.Second, 5*MaxTime)
	l.Limits.ValidatorMemory = limit(l, "validation_memory", cmp.Or(m.Limits.ValidatorMemory, 2048), unit.MiB, minMemory, maxMemory)
}

func limit[T time.Duration | unit.Bytes](l *loader, key string, value float64, per, least, most T) T {
	scaled := math.Round(value * float64(per))
	if !(scaled >= float64(least) && scaled <= float64(most)) { // NaN fails too
		l.faults.Add("problem.yaml", "limits.%s is %v times %v; it must be from %v to %v", key, value, per, least, most)
		return least
	}
	return T(scaled)
}
