package problem

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
)

// TestLimits are a test's own. What is 0 is the problem's.
type TestLimits struct {
	Time   time.Duration `json:"time_ns,omitempty"`
	Memory unit.Bytes    `json:"memory,omitempty"`
}

// LimitRange spans the limits of a problem's tests.
type LimitRange struct {
	Least TestLimits `json:"least"`
	Most  TestLimits `json:"most"`
}

// With returns the limits that hold on a test.
func (l Limits) With(own TestLimits) Limits {
	l.Time = cmp.Or(own.Time, l.Time)
	l.Memory = cmp.Or(own.Memory, l.Memory)
	return l
}

// LimitRange is of the limits that contestants meet. Both ends are the same unless tests have their own.
func (f *Facts) LimitRange() LimitRange {
	least := f.Limits.With(f.TestLimits.Least)
	most := f.Limits.With(f.TestLimits.Most)
	return LimitRange{
		Least: TestLimits{Time: least.Time, Memory: least.Memory},
		Most:  TestLimits{Time: most.Time, Memory: most.Memory},
	}
}

// testLimitSettings is an entry of test_limits in quarry.yaml.
type testLimitSettings struct {
	Time   float64 `yaml:"time_limit"`
	Memory float64 `yaml:"memory"`
}

// readTestLimits gives each test the limits that are set for it, or for the nearest folder above it.
func (l *loader) readTestLimits(settings map[string]testLimitSettings) {
	if len(settings) == 0 || len(l.Tests) == 0 {
		return
	}
	byName := map[string]TestLimits{}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		byName[name] = l.readOwnLimits(name, settings[name])
	}
	unused := maps.Clone(byName)
	for i := range l.Tests {
		own := &l.Tests[i].Limits
		for name := l.Tests[i].Name; name != "."; name = path.Dir(name) {
			own.Time = cmp.Or(own.Time, byName[name].Time)
			own.Memory = cmp.Or(own.Memory, byName[name].Memory)
			delete(unused, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		l.faults.Add(settingsFile, i18n.Say("problem.limits_for_no_test", "name", name, "example", l.Tests[0].Name))
	}
	l.TestLimits = l.rangeOfLimits()
}

func (l *loader) readOwnLimits(name string, s testLimitSettings) TestLimits {
	if s.Time != 0 && l.Limits.Time == 0 {
		l.faults.AddOnce(settingsFile, i18n.Say("problem.test_time_needs_stated_limit"))
	}
	own := TestLimits{
		Time:   time.Duration(math.Round(s.Time * float64(time.Second))),
		Memory: unit.Bytes(math.Round(s.Memory * float64(unit.MiB))),
	}
	timeFits := s.Time == 0 || isBetween(s.Time, minTime.Seconds(), MaxTime.Seconds())
	memoryFits := s.Memory == 0 || isBetween(s.Memory, float64(minMemory/unit.MiB), float64(maxMemory/unit.MiB))
	if !timeFits || !memoryFits {
		l.faults.Add(settingsFile, i18n.Say("problem.test_limits_out_of_range", "name", name,
			"least_time", minTime.Seconds(), "most_time", MaxTime.Seconds(),
			"least_memory", inMiB.express(minMemory), "most_memory", inMiB.express(maxMemory)))
	}
	return own
}

func (l *loader) rangeOfLimits() LimitRange {
	var times []time.Duration
	var memories []unit.Bytes
	for _, test := range l.Tests {
		limits := l.Limits.With(test.Limits)
		times = append(times, limits.Time)
		memories = append(memories, limits.Memory)
	}
	return LimitRange{
		Least: TestLimits{Time: slices.Min(times), Memory: slices.Min(memories)},
		Most:  TestLimits{Time: slices.Max(times), Memory: slices.Max(memories)},
	}
}
