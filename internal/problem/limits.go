package problem

import (
	"cmp"
	"math"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
)

// The widest limits that a package may set.
const (
	minTime       = 10 * time.Millisecond
	MaxTime       = time.Minute
	maxToolTime   = 5 * time.Minute // of a compiler or a validator
	minMemory     = 16 * unit.MiB
	maxMemory     = 16 * unit.GiB
	maxOutput     = unit.GiB
	maxMultiplier = 100
	maxPasses     = 100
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
	Passes          *int    `yaml:"validation_passes"`

	Rest map[string]yaml.Node `yaml:",inline"`
}

func (l *loader) readLimits(s limitSettings) {
	l.warnOfUnused(metadataFile, s.Rest)
	l.warnOfUnused(metadataFile, s.Multipliers.Rest)
	validatorTime := cmp.Or(s.ValidatorTime, 20)
	validatorMemory := cmp.Or(s.ValidatorMemory, 2048)
	l.Limits = Limits{
		Time:            l.readTime("time_limit", s.Time, minTime, MaxTime),
		Memory:          l.readSize("memory", cmp.Or(s.Memory, 2048), inMiB, minMemory, maxMemory),
		Output:          l.readSize("output", cmp.Or(s.Output, 8), inMiB, unit.KiB, maxOutput),
		Source:          l.readSize("code", cmp.Or(s.Code, 128), inKiB, unit.KiB, MaxSource),
		CompileTime:     l.readTime("compilation_time", s.CompileTime, time.Second, maxToolTime),
		CompileMemory:   l.readSize("compilation_memory", s.CompileMemory, inMiB, minMemory, maxMemory),
		ValidatorTime:   l.readTime("validation_time", validatorTime, time.Second, maxToolTime),
		ValidatorMemory: l.readSize("validation_memory", validatorMemory, inMiB, minMemory, maxMemory),
		ValidatorOutput: l.readSize("validation_output", s.ValidatorOutput, inMiB, unit.KiB, maxOutput),
	}
	l.readPasses(s.Passes)
	l.readDerivation(s)
}

func (l *loader) readPasses(given *int) {
	if !l.MultiPass {
		if given != nil {
			l.warnOfKey(metadataFile, "validation_passes")
		}
		return
	}
	l.Limits.Passes = valueOr(given, 2)
	if l.Limits.Passes < 2 || l.Limits.Passes > maxPasses {
		l.faults.Add(metadataFile, i18n.Say("problem.bad_passes", "limit", maxPasses, "value", l.Limits.Passes))
	}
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
		if !isBetween(multiplier, 1, maxMultiplier) {
			l.faults.Add(metadataFile, i18n.Say("problem.bad_time_multiplier", "value", multiplier))
		}
	}
	resolution := cmp.Or(s.TimeResolution, 1)
	d.Resolution = l.readTime("time_resolution", resolution, time.Millisecond, MaxTime)
	isLimitAsStated := isBetween(s.Time, minTime.Seconds(), MaxTime.Seconds())
	if s.TimeResolution != 0 && isLimitAsStated && l.Limits.Time%d.Resolution != 0 {
		l.warnings.Add(metadataFile, i18n.Say("problem.time_limit_off_resolution", "limit", l.Limits.Time))
	}
}

// readTime converts a limit that is given in seconds, and checks its range. It is 0 if none is given.
func (l *loader) readTime(key string, seconds float64, least, most time.Duration) time.Duration {
	if seconds == 0 {
		return 0
	}
	nanoseconds := math.Round(seconds * float64(time.Second))
	if !isBetween(nanoseconds, float64(least), float64(most)) {
		l.faults.Add(metadataFile, i18n.Say("problem.time_out_of_range",
			"key", key, "value", seconds, "least", least.Seconds(), "most", most.Seconds()))
		return least
	}
	return time.Duration(nanoseconds)
}

// sizeUnit is one in which the format gives sizes.
type sizeUnit struct {
	name  string
	bytes float64
}

var (
	inKiB = sizeUnit{name: "KiB", bytes: float64(unit.KiB)}
	inMiB = sizeUnit{name: "MiB", bytes: float64(unit.MiB)}
)

// express rounds up to thousandths, so that a setter who copies the least of a range is within it.
func (u sizeUnit) express(size unit.Bytes) float64 {
	return math.Ceil(float64(size)/u.bytes*1000) / 1000
}

// readSize is readTime for a size.
func (l *loader) readSize(key string, value float64, givenIn sizeUnit, least, most unit.Bytes) unit.Bytes {
	if value == 0 {
		return 0
	}
	size := math.Round(value * givenIn.bytes)
	if !isBetween(size, float64(least), float64(most)) {
		l.faults.Add(metadataFile, i18n.Say("problem.size_out_of_range", "key", key, "value", value,
			"unit", givenIn.name, "least", givenIn.express(least), "most", givenIn.express(most)))
		return least
	}
	return unit.Bytes(size)
}

// isBetween includes both ends. It is false of NaN, which a test for being outside would let through.
func isBetween[T int64 | float64](value, least, most T) bool { return value >= least && value <= most }
