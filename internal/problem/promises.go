package problem

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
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
			l.warnings.Add(name, i18n.Say("problem.solution_outside_folder"))
		}
		for _, source := range l.programsIn(name) {
			source.Header = "" // A contestant would not be given testlib either.
			l.Solutions = append(l.Solutions, Solution{Source: source, Folder: entry.Name()})
		}
	}
	if len(l.Solutions) > maxSolutions {
		l.faults.Add("submissions", i18n.Say("problem.too_many_solutions", "limit", maxSolutions))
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

// checkPattern refuses a pattern that could take too long to match.
func (l *loader) checkPattern(pattern string) bool {
	ok := strings.Count(pattern, "{") <= 4 && strings.Count(pattern, "*") <= 8
	if !ok {
		l.faults.AddOnce(promisesFile, i18n.Say("problem.pattern_too_complex", "pattern", pattern))
	}
	return ok
}

func (l *loader) readRules() (rules map[string]promiseSettings) {
	l.decode(promisesFile, &rules, allowUnknownKeys)
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		if !l.checkPattern(pattern) {
			delete(rules, pattern)
		} else if !slices.ContainsFunc(l.Solutions, func(s Solution) bool { return s.isMatchedBy(pattern) }) {
			l.warnings.Add(promisesFile, i18n.Say("problem.pattern_matches_no_solution", "pattern", pattern))
		}
	}
	return rules
}

// readPromises lets a rule that is named for a folder replace that folder's defaults, key by key.
func (l *loader) readPromises(s *Solution, rules map[string]promiseSettings) {
	usual, folderHasPromise := folderPromise(s.Folder, l.Legacy)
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
			l.faults.AddOnce(promisesFile, i18n.Say("problem.bad_entry_point", "value", s.Entry))
		}
		if pattern == s.Folder && rule.Permitted != nil {
			usual.Permitted = nil
		}
		if pattern == s.Folder && rule.Required != nil {
			usual.Required = nil
		}
		// A setter who opts out of timing means the folder's promise too, though the format wants it said twice.
		usual.Untimed = usual.Untimed || rule.optsOut()
		l.addPromise(s, "", rule)
		l.addPromisesOnTests(s, rule.Rest)
	}
	if folderHasPromise {
		s.Promises = append(s.Promises, usual)
	}
}

func (r promiseSettings) optsOut() bool { return strings.EqualFold(r.UseForTime, "false") }

// addPromisesOnTests reads the keys of a rule that are patterns over tests.
func (l *loader) addPromisesOnTests(s *Solution, rest map[string]yaml.Node) {
	for _, key := range slices.Sorted(maps.Keys(rest)) {
		if key == "author" || key == "authors" || key == "model_solution" {
			continue
		}
		node := rest[key]
		var rule promiseSettings
		if err := node.Decode(&rule); err != nil {
			l.warnOfKey(promisesFile, key)
			continue
		}
		if l.checkPattern(key) {
			l.warnOfUnused(promisesFile, rule.Rest)
			l.addPromise(s, key, rule)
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
			l.faults.AddOnce(promisesFile, i18n.Say("problem.unknown_verdict", "value", verdict))
		}
	}
	if len(rule.Score) > 0 { // It is one score, or a range.
		least := l.readScore(promisesFile, "score", rule.Score[0])
		most := l.readScore(promisesFile, "score", rule.Score[len(rule.Score)-1])
		p.Score = []unit.Score{least, most}
	}
	if p.Permitted != nil || p.Required != nil || p.Score != nil || p.Message != "" {
		s.Promises = append(s.Promises, p)
	}
	l.addPromiseOnTime(s, tests, rule)
}

// addPromiseOnTime turns use_for_time_limit into the promise that bounds the limit in the same way.
func (l *loader) addPromiseOnTime(s *Solution, tests string, rule promiseSettings) {
	switch Bound(strings.ToLower(rule.UseForTime)) {
	case LowerBound:
		s.Promises = append(s.Promises, Promise{Tests: tests, Permitted: []string{"AC", "WA", "RTE"}})
	case UpperBound:
		s.Promises = append(s.Promises, Promise{Tests: tests, Required: []string{"TLE"}})
	case "", "true", "false":
	default:
		l.warnings.Add(promisesFile, i18n.Say("problem.bad_use_for_time_limit", "value", rule.UseForTime))
	}
}

// checkPromises warns of promises that are about no test or group. It runs once those are known.
func (l *loader) checkPromises() {
	var groups []string
	if l.Scoring != nil {
		l.Scoring.Walk(func(g *Group) { groups = append(groups, g.Name) })
	}
	checked := map[string]bool{"": true}
	for _, s := range l.Solutions {
		for _, p := range s.Promises {
			isCovered := func(t TestSource) bool { return p.Covers(t.Name) }
			if !checked[p.Tests] && !slices.ContainsFunc(l.Tests, isCovered) {
				l.warnings.Add(promisesFile, i18n.Say("problem.pattern_matches_no_test", "pattern", p.Tests))
			}
			checked[p.Tests] = true
			if p.Score != nil && !slices.ContainsFunc(groups, p.Names) {
				where := cmp.Or(p.Tests, s.Path)
				l.warnings.Add(promisesFile, i18n.Say("problem.score_of_unscored_group", "groups", where))
			}
		}
	}
}
