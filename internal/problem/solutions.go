package problem

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"quarry/internal/unit"
)

// Solution is a program filed under submissions/.
type Solution struct {
	Source
	Folder   string    // such as "accepted"
	Promises []Promise // none if its folder means nothing
	// Untimed keeps it out of deriving the time limit.
	Untimed bool
}

// Promise is what a solution must do on some tests. Verdicts are the format's: AC, WA, TLE and RTE.
type Promise struct {
	Tests     string // a glob over tests and groups, or "" for all
	Permitted []string
	Required  []string
	Score     []unit.Score // the least and the greatest, if it is bound
	Message   string
	// Overall, in the legacy format, is a verdict of the whole that keeps the promise whatever the
	// single tests got. Partial is AC with less than the full score.
	Overall string
}

// Partial is the legacy verdict of the folder partially_accepted.
const Partial = "PAC"

// Covers reports whether a promise is about a test or group.
func (p Promise) Covers(name string) bool { return p.Tests == "" || globCovers(p.Tests, name) }

// Names reports whether a promise is about the score of a group. The whole is "".
func (p Promise) Names(group string) bool {
	ok, _ := doublestar.Match(p.Tests, group) // a malformed pattern matches nothing
	return ok && (p.Tests == "") == (group == "")
}

// globCovers reports whether a pattern matches a path or a folder above it.
func globCovers(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if ok, _ := doublestar.Match(pattern, name); ok { // a malformed pattern matches nothing
			return true
		}
	}
	return false
}

// otherSpellings are what real contests call the format's folders.
var otherSpellings = map[string]string{"runtime_error": "run_time_error", "time_limit": "time_limit_exceeded"}

func folderPromise(folder string, legacy bool) (Promise, bool) {
	f := strings.Fields
	p, ok := map[string]Promise{
		"accepted":            {Permitted: f("AC")},
		"wrong_answer":        {Permitted: f("AC WA"), Required: f("WA")},
		"time_limit_exceeded": {Permitted: f("AC TLE"), Required: f("TLE")},
		"run_time_error":      {Permitted: f("AC RTE"), Required: f("RTE")},
		"rejected":            {Required: f("WA TLE RTE")},
		"brute_force":         {Permitted: f("AC TLE RTE"), Required: f("TLE RTE")},
		"partially_accepted":  {Overall: Partial},
	}[cmp.Or(otherSpellings[folder], folder)]
	if legacy && len(p.Required) == 1 {
		p.Overall = p.Required[0]
		p.Permitted = map[string][]string{"WA": p.Permitted, "TLE": f("AC WA TLE")}[p.Overall]
	}
	return p, ok
}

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
	var rules map[string]promiseSettings
	l.decode(promisesFile, &rules, false)
	for pattern := range rules {
		if strings.Count(pattern, "{") > 4 || strings.Count(pattern, "*") > 8 {
			l.faults.Add(promisesFile, "the pattern %.60q has more than 4 braces or 8 stars", pattern)
			delete(rules, pattern)
		}
	}
	for _, folder := range l.list("submissions") {
		if !folder.IsDir() {
			continue
		}
		for _, source := range l.programsIn("submissions/" + folder.Name()) {
			source.Header = ""
			l.Solutions = append(l.Solutions, Solution{Source: source, Folder: folder.Name()})
		}
	}
	if len(l.Solutions) > maxSolutions {
		l.faults.Add("submissions", "there are more than %d solutions", maxSolutions)
		return
	}
	for i := range l.Solutions {
		l.readPromises(&l.Solutions[i], rules)
	}
}

// readPromises lets a rule that is named for a folder replace that folder's defaults, key by key.
func (l *loader) readPromises(s *Solution, rules map[string]promiseSettings) {
	usual, known := folderPromise(s.Folder, l.Legacy)
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		rule := rules[pattern]
		if !globCovers(pattern, strings.TrimPrefix(s.Path, "submissions/")) {
			continue
		}
		s.Language, s.Entry = cmp.Or(rule.Language, s.Language), cmp.Or(rule.Entry, s.Entry)
		if s.Entry != "" && !plainName.MatchString(s.Entry) {
			l.faultOnce(promisesFile, "%.60q is not an entry point", s.Entry)
		}
		s.Untimed = s.Untimed || rule.UseForTime == "false"
		if pattern == s.Folder && rule.Permitted != nil {
			usual.Permitted = nil
		}
		if pattern == s.Folder && rule.Required != nil {
			usual.Required = nil
		}
		l.addPromise(s, "", rule)
		for _, tests := range slices.Sorted(maps.Keys(rule.Rest)) {
			var scoped promiseSettings
			if node := rule.Rest[tests]; !strings.HasPrefix(tests, "author") && strings.Count(tests, "{") <= 4 && node.Decode(&scoped) == nil {
				l.addPromise(s, tests, scoped)
			}
		}
	}
	if known {
		s.Promises = append(s.Promises, usual)
	}
}

func (l *loader) addPromise(s *Solution, tests string, rule promiseSettings) {
	p := Promise{Tests: tests, Permitted: rule.Permitted, Required: rule.Required, Message: rule.Message}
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
}
