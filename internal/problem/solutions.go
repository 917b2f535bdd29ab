package problem

import (
	"path"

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
	if p.Tests == "" || group == "" {
		return p.Tests == group
	}
	return globMatches(p.Tests, group)
}

func globMatches(pattern, name string) bool {
	ok, _ := doublestar.Match(pattern, name) // A malformed pattern matches nothing.
	return ok
}

// globCovers reports whether a pattern matches a path or a folder above it.
func globCovers(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if globMatches(pattern, name) {
			return true
		}
	}
	return false
}

// folderPromise returns what a solution promises by being filed in a folder, if that means anything.
// Besides the format's names for folders, it takes the spellings that real contests use.
func folderPromise(folder string, legacy bool) (Promise, bool) {
	var p Promise
	switch folder {
	case "accepted":
		p.Permitted = []string{"AC"}
	case "wrong_answer":
		p.Permitted = []string{"AC", "WA"}
		p.Required = []string{"WA"}
	case "time_limit_exceeded", "time_limit":
		p.Permitted = []string{"AC", "TLE"}
		p.Required = []string{"TLE"}
	case "run_time_error", "runtime_error":
		p.Permitted = []string{"AC", "RTE"}
		p.Required = []string{"RTE"}
	case "rejected":
		p.Required = []string{"WA", "TLE", "RTE"}
	case "brute_force":
		p.Permitted = []string{"AC", "TLE", "RTE"}
		p.Required = []string{"TLE", "RTE"}
	case "partially_accepted":
		p.Overall = Partial
	default:
		return Promise{}, false
	}
	if legacy && len(p.Required) == 1 {
		return p.inLegacyFormat(), true
	}
	return p, true
}

// inLegacyFormat loosens the promise of a folder that is named for one failing verdict. That format
// lets such a solution get milder verdicts too, and bounds the time limit from below only by accepted
// solutions.
func (p Promise) inLegacyFormat() Promise {
	p.Overall = p.Required[0]
	switch p.Overall {
	case "WA":
		p.Untimed = true
	case "TLE":
		p.Permitted = []string{"AC", "WA", "TLE"}
	case "RTE":
		p.Permitted = nil
		p.Untimed = true
	}
	return p
}
