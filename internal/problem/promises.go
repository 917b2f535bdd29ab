package problem

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/unit"
)

// promiseSettings is an entry of submissions.yaml. Its other keys are globs over tests.
type promiseSettings struct {
	Language   string               `yaml:"language"`
	Entry      string               `yaml:"entrypoint"`
	Permitted  words                `yaml:"permitted"`
	Required   words                `yaml:"required"`
	Score      words                `yaml:"score"`
	Message    string               `yaml:"message"`
	UseForTime string               `yaml:"use_for_time_limit"`
	Rest       map[string]yaml.Node `yaml:",inline"`
}

const (
	promisesFile = "submissions/submissions.yaml"
	maxSolutions = 200
)

func (l *loader) findSolutions() {
	for _, entry := range l.listUsable("submissions") {
		name := "submissions/" + entry.Name()
		if !entry.IsDir() && name != promisesFile && !isReadMe(entry.Name()) {
			l.warn(name, "is not checked: a solution belongs in a folder such as submissions/accepted")
		}
		for _, source := range l.programsIn(name) {
			source.Header = ""
			l.Solutions = append(l.Solutions, Solution{Source: source, Folder: entry.Name()})
		}
	}
	if len(l.Solutions) > maxSolutions {
		l.faults.AddTempProse("submissions", "there are more than %d solutions", maxSolutions)
		return
	}
	rules := l.readRules()
	for i := range l.Solutions {
		l.readPromises(&l.Solutions[i], rules)
	}
}

func (s Solution) isMatchedBy(pattern string) bool {
	return globCovers(pattern, strings.TrimPrefix(s.Path, "submissions/"))
}

// checkPattern bounds the time that matching can take.
func (l *loader) checkPattern(pattern string) bool {
	ok := strings.Count(pattern, "{") <= 4 && strings.Count(pattern, "*") <= 8
	if !ok {
		l.faultOnce(promisesFile, "the pattern %.60q has more than 4 braces or 8 stars", pattern)
	}
	return ok
}

func (l *loader) readRules() (rules map[string]promiseSettings) {
	l.decode(promisesFile, &rules, false)
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		if !l.checkPattern(pattern) {
			delete(rules, pattern)
		} else if !slices.ContainsFunc(l.Solutions, func(s Solution) bool { return s.isMatchedBy(pattern) }) {
			l.warn(promisesFile, "%.60q matches no solution", pattern)
		}
	}
	return rules
}

// readPromises lets a rule that is named for a folder replace that folder's defaults, key by key.
func (l *loader) readPromises(s *Solution, rules map[string]promiseSettings) {
	usual, known := folderPromise(s.Folder, l.Legacy)
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		rule := rules[pattern]
		if !s.isMatchedBy(pattern) {
			continue
		}
		if rule.Language != "" {
			s.Language = rule.Language
			l.readLanguageCode(promisesFile, rule.Language)
		}
		s.Entry = cmp.Or(rule.Entry, s.Entry)
		if s.Entry != "" && !IsPlain(s.Entry) {
			l.faultOnce(promisesFile, "%.60q is not an entry point", s.Entry)
		}
		if pattern == s.Folder && rule.Permitted != nil {
			usual.Permitted = nil
		}
		if pattern == s.Folder && rule.Required != nil {
			usual.Required = nil
		}
		// Opting out is meant of what the folder promises too, though the format would have it said twice.
		usual.Untimed = usual.Untimed || rule.optsOut()
		l.addPromise(s, "", rule)
		l.addPromisesOnTests(s, rule.Rest)
	}
	if known {
		s.Promises = append(s.Promises, usual)
	}
}

func (r promiseSettings) optsOut() bool { return strings.EqualFold(r.UseForTime, "false") }

func (l *loader) addPromisesOnTests(s *Solution, rest map[string]yaml.Node) {
	for _, tests := range slices.Sorted(maps.Keys(rest)) {
		node := rest[tests]
		var rule promiseSettings
		switch {
		case tests == "author" || tests == "authors" || tests == "model_solution":
		case node.Decode(&rule) != nil:
			l.warnOfKey(promisesFile, tests)
		case l.checkPattern(tests):
			l.warnOfUnused(promisesFile, rule.Rest)
			l.addPromise(s, tests, rule)
		}
	}
}

func (l *loader) addPromise(s *Solution, tests string, rule promiseSettings) {
	p := Promise{
		Tests:     tests,
		Permitted: rule.Permitted,
		Required:  rule.Required,
		Message:   rule.Message,
		Untimed:   rule.optsOut(),
	}
	for _, verdict := range slices.Concat(p.Permitted, p.Required) {
		if !slices.Contains([]string{"AC", "WA", "TLE", "RTE"}, verdict) {
			l.faultOnce(promisesFile, "the verdicts are AC, WA, TLE and RTE, not %.40q", verdict)
		}
	}
	if n := len(rule.Score); n > 0 {
		p.Score = []unit.Score{l.score(promisesFile, "score", rule.Score[0]), l.score(promisesFile, "score", rule.Score[n-1])}
	}
	if p.Permitted != nil || p.Required != nil || p.Score != nil || p.Message != "" {
		s.Promises = append(s.Promises, p)
	}
	switch Bound(strings.ToLower(rule.UseForTime)) {
	case LowerBound:
		s.Promises = append(s.Promises, Promise{Tests: tests, Permitted: []string{"AC", "WA", "RTE"}})
	case UpperBound:
		s.Promises = append(s.Promises, Promise{Tests: tests, Required: []string{"TLE"}})
	case "", "true", "false":
	default:
		l.warn(promisesFile, "use_for_time_limit must be false, lower or upper, so %.40q is ignored", rule.UseForTime)
	}
}

// checkPromises names those that are about nothing, once the tests and groups are known.
func (l *loader) checkPromises() {
	var groups []string
	if l.Scoring != nil {
		l.Scoring.Walk(func(g *Group) { groups = append(groups, g.Name) })
	}
	checked := map[string]bool{"": true}
	for _, s := range l.Solutions {
		for _, p := range s.Promises {
			if !checked[p.Tests] && !slices.ContainsFunc(l.Tests, func(t TestSource) bool { return p.Covers(t.Name) }) {
				l.warn(promisesFile, "%.60q matches no test", p.Tests)
			}
			checked[p.Tests] = true
			if p.Score != nil && !slices.ContainsFunc(groups, p.Names) {
				l.warn(promisesFile, "a score is not checked where it is of no scored group: %s", cmp.Or(p.Tests, s.Path))
			}
		}
	}
}
