package audit

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/site/changes"
	"quarry/internal/store"
)

// Entry is something that a member of staff did.
type Entry struct {
	store.AuditEntry
	// Facts are the changes that were stored with it, or else what its detail says.
	Facts []changes.Change
}

// Deed is the entry's first line. An action with no words in the catalogs stands for itself.
func (e Entry) Deed(locale i18n.Locale) string {
	id := "audit." + strings.ReplaceAll(e.Action, " ", "_")
	if !locale.Knows(id) {
		return e.Action + " " + e.Subject
	}
	subject := e.Subject
	if e.Action == "import" {
		subject = strings.TrimSuffix(subject, " accounts")
	}
	if e.Action == "registration" {
		subject = locale.Say("change." + strings.TrimPrefix(subject, "open="))
	}
	return locale.Say(id, "Subject", subject)
}

func read(stored store.AuditEntry) Entry {
	entry := Entry{AuditEntry: stored}
	if stored.Changes == nil || json.Unmarshal(stored.Changes, &entry.Facts) != nil {
		entry.Facts = readDetail(stored.Action, stored.Detail)
	}
	return entry
}

// detailPatterns read the details of each action, as every release has written them. A group is a field.
var detailPatterns = map[string]*regexp.Regexp{
	"account": pattern(`(?:role=(?P<role>\w+) ?)?(?:disabled=(?P<disabled>\w+) ?)?(?:name=(?P<name>.*?) ?)?` +
		`(?:school=(?P<school>.*?) ?)?(?:number=(?P<student_number>.*?) ?)?` +
		"(?:password (?P<password>reset)(?: with `(?P<command>.*)`)?)?"),
	"entry": pattern(`(?P<user>\S+)(?: official=(?P<official>\w+))?(?: disqualified=(?P<disqualified>\w+))?`),
	"rejudge": pattern(`\{Problem:(?P<problem>\S+)? Contest:(?P<contest>\S+)? Submission:(?P<submission>\S+)? ` +
		`ErrorsOnly:(?P<errors_only>\w+) Preview:(?P<preview>\w+)\}`),
	"edit problems": pattern(`(?P<visibility>public|private)? ?(?:difficulty=(?P<difficulty>\d+) ?)?` +
		`(?:hide_tags=(?P<hide_tags>\w+) ?)?(?P<tags>[+-]".*)?`),
	"import":               pattern(`\[(?P<contests>.+)?\]`),
	"extra time":           pattern(`(?P<user>\S+) (?P<extra_minutes>\d+)`),
	"announce":             pattern(`(?P<text>.*)`),
	"answer":               pattern(`(?P<question>\d+): (?P<answer>.*)`),
	"team":                 teamAndMembers,
	"remove team":          teamAndMembers,
	"import teams":         pattern(`(?P<teams>\d+) teams`),
	"import students":      pattern(`(?P<students>\d+)`),
	"remove entry":         onlyAUser,
	"remove contest staff": onlyAUser,
	"finalise":             pattern(`(?P<qualifiers>\d+) qualifiers`),
	"staff":                pattern(`(?P<user>\S+)(?P<staff>(?: \w+)?)`),
	"upload":               pattern(`version (?P<version>\d+)`),
	"publish":              pattern(`version (?P<version>\d+)(?: (?P<visibility>\w+))?`),
	"publish import":       pattern(`(?P<visibility>\w+)`),
	"export":               pattern(`version (?P<version>\d+)|(?P<visibility>draft)`),
	"draft":                pattern(`(?P<kind>.+)`),
	"import problems":      pattern(`(?P<file>.+)`),
	"testlib":              pattern(`retried=(?P<retried>\d+)`),
	"list":                 pattern(`(?P<problems>\d+) problems`),
	"delete list":          pattern(`(?P<title>.+)`),
	"delete problem":       lostSubmissions,
	"delete contest":       lostSubmissions,
	"delete account":       lostSubmissions,
}

var (
	teamAndMembers  = pattern(`(?P<team_name>.+): (?P<members>[^:]*)`)
	onlyAUser       = pattern(`(?P<user>\S+)`)
	lostSubmissions = pattern(`(?P<submissions>\d+) submissions`)
	yesOrNoFields   = []string{"disabled", "official", "disqualified", "errors_only", "preview", "hide_tags"}
)

func pattern(whole string) *regexp.Regexp { return regexp.MustCompile(`(?s)^(?:` + whole + `)$`) }

// readDetail gives a detail whole if it knows no better.
func readDetail(action, detail string) []changes.Change {
	if detail == "" {
		return nil
	}
	if facts, ok := readObject(detail); ok && action == "contest" {
		return facts
	}
	if facts, ok := readGroups(detailPatterns[action], detail); ok {
		return facts
	}
	return []changes.Change{changes.Set("text", detail)}
}

// readObject keeps the order of a JSON object's fields, and leaves out those that are empty.
func readObject(detail string) (facts []changes.Change, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(detail))
	if opening, _ := decoder.Token(); opening != json.Delim('{') || !json.Valid([]byte(detail)) {
		return nil, false
	}
	for decoder.More() {
		// These cannot fail, since it is valid.
		name, _ := decoder.Token()
		var value json.RawMessage
		_ = decoder.Decode(&value)
		if text := string(value); text != "null" && text != "[]" {
			facts = append(facts, changes.Change{Field: fmt.Sprint(name), New: value})
		}
	}
	return facts, true
}

func readGroups(p *regexp.Regexp, detail string) (facts []changes.Change, ok bool) {
	if p == nil {
		return nil, false
	}
	bounds := p.FindStringSubmatchIndex(detail)
	if bounds == nil {
		return nil, false
	}
	for i, field := range p.SubexpNames() {
		if field == "" || bounds[2*i] < 0 {
			continue
		}
		text := strings.TrimSpace(detail[bounds[2*i]:bounds[2*i+1]])
		if slices.Contains(yesOrNoFields, field) {
			facts = append(facts, changes.Set(field, text == "true"))
		} else {
			facts = append(facts, changes.Set(field, text))
		}
	}
	return facts, true
}
