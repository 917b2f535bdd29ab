package problem

import (
	"cmp"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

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

// words is a YAML list of strings, or one string of words.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.Fields(node.Value)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// names is a YAML map by language, or one English name.
type names map[string]string

func (n *names) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = names{"en": node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(n))
}

// metadata is the part of problem.yaml that bears on judging.
type metadata struct {
	Version        string `yaml:"problem_format_version"`
	Type           words  `yaml:"type"`
	Name           names  `yaml:"name"`
	UUID           string `yaml:"uuid"`
	Validation     string `yaml:"validation"`
	ValidatorFlags words  `yaml:"validator_flags"`
	Limits         struct {
		Time           float64 `yaml:"time_limit"`
		TimeResolution float64 `yaml:"time_resolution"`
		TimeMultiplier float64 `yaml:"time_multiplier"`
		Multipliers    struct {
			Accepted float64 `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
		Memory float64 `yaml:"memory"`
		Output float64 `yaml:"output"`
		Code   float64 `yaml:"code"`
	} `yaml:"limits"`
}

// goType matches the names of our own types in the YAML library's messages.
var goType = regexp.MustCompile(` in type .*| into (problem\.|struct ).*`)

// decode reads a YAML file, if it exists, into out.
func (l *loader) decode(name string, out any, refuseUnknownKeys bool) {
	decoder := yaml.NewDecoder(strings.NewReader(l.text(name)))
	decoder.KnownFields(refuseUnknownKeys)
	err := decoder.Decode(out)
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		for _, message := range typeErr.Errors {
			l.faults.Add(name, "%s", goType.ReplaceAllString(message, ""))
		}
	} else if err != nil && !errors.Is(err, io.EOF) {
		l.faults.Add(name, "%s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
}

// readMetadata returns the validator flags that apply to every test.
func (l *loader) readMetadata() []string {
	const file = "problem.yaml"
	var m metadata
	l.decode(file, &m, false)
	legacy := m.Version == "" || strings.HasPrefix(m.Version, "legacy")
	if !legacy && !slices.Contains([]string{"2023-07", "2025-09"}, strings.TrimSuffix(m.Version, "-draft")) {
		l.faults.Add(file, "unknown problem_format_version %q", m.Version)
	}
	for _, kind := range m.Type {
		if kind != "pass-fail" {
			l.faults.Add(file, "problems of type %q are not supported", kind)
		}
	}
	if m.Validation != "" && m.Validation != "default" {
		l.faults.Add(file, "validation %q is not supported", m.Validation)
	}
	if m.UUID == "" {
		l.Warnings.Add(file, "there is no uuid")
	}
	l.Titles, l.UUID = m.Name, m.UUID

	if text := strings.TrimSpace(l.text(".timelimit")); text != "" && m.Limits.Time == 0 {
		var err error
		if m.Limits.Time, err = strconv.ParseFloat(text, 64); err != nil {
			l.faults.Add(".timelimit", "want a number of seconds, got %.40q", text)
		}
	}
	l.Derivation.Multiplier = cmp.Or(m.Limits.Multipliers.Accepted, 2)
	if legacy {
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
	return m.ValidatorFlags
}

func limit[T time.Duration | unit.Bytes](l *loader, key string, value float64, per, least, most T) T {
	scaled := math.Round(value * float64(per))
	if !(scaled >= float64(least) && scaled <= float64(most)) { // NaN fails too
		l.faults.Add("problem.yaml", "limits.%s is %v times %v; it must be from %v to %v", key, value, per, least, most)
		return least
	}
	return T(scaled)
}
