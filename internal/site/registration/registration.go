package registration

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/importer/archive"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
)

// Sent is what some files say.
type Sent struct {
	contest.Register
	// Order has the IDs of the teams as the files list them.
	Order    []string
	Accounts []Account
	// Ignored names the files of a zip that were not read.
	Ignored  []string
	Encoding string // in which a file was read, or "" if all were Unicode

	contestants map[string][]string // their names, by team ID
}

// Account is someone who signs in. Its Sheet is the file.
type Account struct {
	roster.Person
	Type   string
	TeamID string // "" if the file does not say
}

// Read takes files in any order. encoding is as in roster.Read.
func Read(files []File, encoding string) (Sent, error) {
	sent := Sent{Register: contest.NewRegister(), contestants: map[string][]string{}}
	for _, file := range files {
		unpacked := []File{file}
		if archive.IsZip(file.Content) {
			inside, ignored, err := unzip(file)
			if err != nil {
				return Sent{}, err
			}
			unpacked = inside
			sent.Ignored = append(sent.Ignored, ignored...)
		}
		for _, one := range unpacked {
			if err := sent.read(one, encoding); err != nil {
				return Sent{}, err
			}
		}
	}
	for id, team := range sent.Teams {
		team.People = cmp.Or(team.People, strings.Join(sent.contestants[id], ", "))
		sent.Teams[id] = team
	}
	return sent, nil
}

func (s *Sent) read(file File, encoding string) error {
	text, used, err := textenc.DecodeAs(file.Content, encoding)
	if err != nil {
		return refusal.Invalid("unknown_encoding")
	}
	s.Encoding = cmp.Or(s.Encoding, used)
	records, of, err := readRecords(file.Name, textenc.Printable(strings.ReplaceAll(text, "\x00", "")))
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, r := range records {
		if of != accounts && (r.get("id") == "" || seen[r.get("id")]) {
			return refusal.Invalid("needs_own_id", "File", refusal.Quote(file.Name), "N", r.line)
		}
		if key := r.tooLong(); key != "" {
			return refusal.Invalid("value_too_long",
				"File", refusal.Quote(file.Name), "N", r.line, "Name", key, "Max", maxValue)
		}
		seen[r.get("id")] = true
		s.add(of, r, file.Name)
	}
	if max(len(s.Accounts), s.Size()) > roster.MaxPeople {
		return refusal.TooLarge("too_many_rows", "Max", roster.MaxPeople)
	}
	return nil
}

func (s *Sent) add(of kind, r record, file string) {
	id := r.get("id")
	switch of {
	case groups:
		s.Groups[id] = contest.Group{Name: r.get("name"), Hidden: r.is("hidden")}
	case organizations:
		s.Organizations[id] = cmp.Or(r.get("formal_name"), r.get("name"))
	case persons:
		if team := cmp.Or(r.get("team_ids"), r.get("team_id")); r.get("role") == "contestant" {
			s.contestants[team] = append(s.contestants[team], r.get("name"))
		}
	case teams:
		if _, isListed := s.Teams[id]; !isListed {
			s.Order = append(s.Order, id)
		}
		s.Teams[id] = newTeam(r, file)
	case accounts:
		person := roster.Person{
			Sheet:    file,
			Line:     r.line,
			Username: r.get("username"),
			Name:     r.get("name"),
			Password: r.fields["password"],
		}
		accountType := strings.ToLower(norm.NFKC.String(r.get("type")))
		s.Accounts = append(s.Accounts, Account{Person: person, Type: accountType, TeamID: r.get("team_id")})
	}
}

func newTeam(r record, file string) contest.RegisteredTeam {
	var people []string
	for line := range strings.Lines(r.fields["members"]) {
		if name := strings.Join(strings.Fields(line), " "); name != "" {
			people = append(people, name)
		}
	}
	return contest.RegisteredTeam{
		File:           file,
		Line:           r.line,
		Name:           r.get("name"),
		DisplayName:    r.get("display_name"),
		Label:          r.get("label"),
		Location:       cmp.Or(r.get("location"), r.get("room")),
		GroupID:        r.get("group_ids"),
		OrganizationID: r.get("organization_id"),
		Institution:    cmp.Or(r.get("institution"), r.get("short_name"), r.get("affiliation")),
		People:         strings.Join(people, ", "),
		Hidden:         r.is("hidden"),
	}
}

var teamNumber = regexp.MustCompile(`^\D*(0*(\d+))\D*$`)

// TeamIn returns the ID of the account's team, or false if that is not registered. Where the file names none, it
// is the number in a username such as team007, as in DOMjudge.
func (a Account) TeamIn(register contest.Register) (string, bool) {
	candidates := []string{a.TeamID}
	if a.TeamID == "" {
		candidates = []string{a.Username}
		if number := teamNumber.FindStringSubmatch(a.Username); number != nil {
			candidates = append(candidates, number[1:]...)
		}
	}
	for _, id := range candidates {
		if _, found := register.Teams[id]; found {
			return id, true
		}
	}
	return "", false
}
