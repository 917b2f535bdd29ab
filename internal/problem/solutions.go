package problem

import (
	"cmp"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"quarry/internal/base/unit"
)

// Solution is a program filed under submissions/.
type Solution struct {
	Source
	Folder   string    // such as "accepted"
	Promises []Promise // none if its folder means nothing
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
	// Untimed keeps the promise from bounding the time limit.
	Untimed bool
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
		p.Untimed = p.Overall != "TLE" // only accepted solutions bound a legacy limit from below
	}
	return p, ok
}
