package problem

import (
	"quarry/internal/base/i18n"
	"quarry/internal/result"
)

// maxWarnings is how many different warnings a Tally spells out.
const maxWarnings = 100

// Tally collects warnings, and gives one that many files share just once. The zero value is empty.
type Tally struct {
	first result.Findings // each message with its first file, in order
	files map[i18n.Message]map[string]bool
}

// Add notes a warning on a file.
func (t *Tally) Add(file string, message i18n.Message) {
	if t.files == nil {
		t.files = map[i18n.Message]map[string]bool{}
	}
	if t.files[message] == nil {
		t.files[message] = map[string]bool{}
		t.first.Add(file, message)
	}
	t.files[message][file] = true
}

// Findings has each warning with the first file that it was given for, and a count of the others.
func (t *Tally) Findings() result.Findings {
	var findings result.Findings
	for _, first := range t.first[:min(len(t.first), maxWarnings)] {
		message := first.Message
		if others := len(t.files[message]) - 1; others > 0 {
			message = i18n.Say("problem.in_more_files", "message", message, "count", others)
		}
		findings.Add(first.File, message)
	}
	if len(t.first) > maxWarnings {
		findings.Add(".", i18n.Say("result.and_more", "count", len(t.first)-maxWarnings))
	}
	return findings
}
