package problem

import (
	"cmp"
	"math"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/unit"
)

// The widest limits that a package may set.
const (
	MaxTime       = time.Minute
	maxToolTime   = 5 * time.Minute // of a compiler or a validator
	minMemory     = 16 * unit.MiB
	maxMemory     = 16 * unit.GiB
	maxOutput     = unit.GiB
	maxMultiplier = 100
)

// limitSettings is the key limits of problem.yaml.
type limitSettings struct {
	Time           float64 `yaml:"time_limit"`
	TimeResolution float64 `yaml:"time_resolution"`
	TimeMultiplier float64 `yaml:"time_multiplier"`
	SafetyMargin   float64 `yaml:"time_safety_margin"`
	Multipliers    struct {
		Accepted float64              `yaml:"ac_to_time_limit"`
		TimedOut float64              `yaml:"time_limit_to_tle"`
		Rest     map[string]yaml.Node `yaml:",inline"`
	} `yaml:"time_multipliers"`
	Memory          float64 `yaml:"memory"`
	Output          float64 `yaml:"output"`
	Code            float64 `yaml:"code"`
	CompileTime     float64 `yaml:"compilation_time"`
	CompileMemory   float64 `yaml:"compilation_memory"`
	ValidatorTime   float64 `yaml:"validation_time"`
	ValidatorMemory float64 `yaml:"validation_memory"`
	ValidatorOutput float64 `yaml:"validation_output"`

	Rest map[string]yaml.Node `yaml:",inline"`
}

func (l *loader) readLimits(s limitSettings) {
	l.warnOfUnused(metadataFile, s.Rest)
	l.warnOfUnused(metadataFile, s.Multipliers.Rest)
	l.Limits = Limits{
		Time:            limit(l, "time_limit", s.Time, time.Second, 10*time.Millisecond, MaxTime),
		Memory:          limit(l, "memory", cmp.Or(s.Memory, 2048), unit.MiB, minMemory, maxMemory),
		Output:          limit(l, "output", cmp.Or(s.Output, 8), unit.MiB, unit.KiB, maxOutput),
		Source:          limit(l, "code", cmp.Or(s.Code, 128), unit.KiB, unit.KiB, MaxSource),
		CompileTime:     limit(l, "compilation_time", s.CompileTime, time.Second, time.Second, maxToolTime),
		CompileMemory:   limit(l, "compilation_memory", s.CompileMemory, unit.MiB, minMemory, maxMemory),
		ValidatorTime:   limit(l, "validation_time", cmp.Or(s.ValidatorTime, 20), time.Second, time.Second, maxToolTime),
		ValidatorMemory: limit(l, "validation_memory", cmp.Or(s.ValidatorMemory, 2048), unit.MiB, minMemory, maxMemory),
		ValidatorOutput: limit(l, "validation_output", s.ValidatorOutput, unit.MiB, unit.KiB, maxOutput),
	}
	l.readDerivation(s)
}

// readDerivation takes the multipliers under the names of the package's own version of the format.
func (l *loader) readDerivation(s limitSettings) {
	d := &l.Derivation
	if l.Legacy {
		d.Multiplier = cmp.Or(s.TimeMultiplier, 5)
		d.Margin = cmp.Or(s.SafetyMargin, 2)
	} else {
		d.Multiplier = cmp.Or(s.Multipliers.Accepted, 2)
		d.Margin = cmp.Or(s.Multipliers.TimedOut, 1.5)
	}
	if l.Legacy && (s.Multipliers.Accepted != 0 || s.Multipliers.TimedOut != 0) {
		l.warnOfKey(metadataFile, "time_multipliers")
	}
	if !l.Legacy && s.TimeMultiplier != 0 {
		l.warnOfKey(metadataFile, "time_multiplier")
	}
	if !l.Legacy && s.SafetyMargin != 0 {
		l.warnOfKey(metadataFile, "time_safety_margin")
	}
	for _, multiplier := range []float64{d.Multiplier, d.Margin} {
		if within := multiplier >= 1 && multiplier <= maxMultiplier; !within { // NaN is not
			l.faults.AddTempProse(metadataFile, "the time multiplier must be from 1 to 100, got %v", multiplier)
		}
	}
	d.Resolution = limit(l, "time_resolution", cmp.Or(s.TimeResolution, 1), time.Second, time.Millisecond, MaxTime)
	if s.TimeResolution != 0 && l.Limits.Time%d.Resolution != 0 {
		l.warn(metadataFile, "the time limit of %v is used, though it is no multiple of time_resolution", l.Limits.Time)
	}
}

// limit scales a value to its unit. It is 0 if none is given.
func limit[T time.Duration | unit.Bytes](l *loader, key string, value float64, per, least, most T) T {
	if value == 0 {
		return 0
	}
	scaled := math.Round(value * float64(per))
	if within := scaled >= float64(least) && scaled <= float64(most); !within { // NaN is not
		l.faults.AddTempProse(metadataFile, "limits.%s is %v times %v; it must be from %v to %v", key, value, per, least, most)
		return least
	}
	return T(scaled)
}
