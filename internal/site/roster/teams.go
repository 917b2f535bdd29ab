package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/sheet"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
)

// Team is one that a file lists. Its People stand for its Members.
type Team struct {
	contest.Team
	Sheet      string // or the file, unless all teams are on one sheet
	Line       int
	People     []Person
	Unofficial bool
	Fault      *refusal.Error // that reading it has shown
}

// Teams is what a roster of teams says.
type Teams struct {
	Teams    []Team
	Ignored  []string // the headings of the columns that were not read
	Encoding string
}

// ReadTeams is Read for a roster with a column of teams. It may have a row for each person, or a row for each team
// with columns for each member or with lists in its cells.
func ReadTeams(data []byte, encoding string) (Teams, error) {
	readings, used, err := sheet.Read(data, encoding, maxRows)
	if err != nil {
		return Teams{}, err
	}
	tables := findTeamTables(readings)
	if len(tables) == 0 {
		return Teams{}, ErrNoHeader
	}
	if len(tables) == 1 {
		tables[0].sheet = ""
	}
	read := Teams{Encoding: used}
	for _, t := range tables {
		read.Teams = append(read.Teams, t.teams()...)
		read.Ignored = append(read.Ignored, t.ignored()...)
	}
	return read, nil
}

func (t teamTable) teams() []Team {
	var rows []Team
	for _, row := range t.rows {
		// A list made for printing repeats its header on each page.
		if clean(cellAt(row.Cells, t.team)) != clean(t.header[t.team]) {
			rows = append(rows, t.readRow(row))
		}
	}
	hasRowPerTeam := slices.ContainsFunc(rows, func(row Team) bool { return len(row.People) > 1 })
	if hasRowPerTeam {
		return rows
	}
	return gather(rows)
}

func (t teamTable) readRow(row sheet.Row) Team {
	cell := func(column int) string { return clean(cellAt(row.Cells, column)) }
	team := Team{
		Team:  contest.Team{Name: cell(t.team), School: clean(row.Cell(t.school)), Seat: cell(t.seat)},
		Sheet: t.sheet,
		Line:  row.Line,
	}
	if slices.Contains(totals, asHeading(team.Name)) && !strings.ContainsAny(team.Name, "0123456789") {
		team.Fault = refusal.Invalid("total_row")
	}
	for _, columns := range t.people {
		people, fault := columns.read(row.Cells)
		team.People = append(team.People, people...)
		team.Fault = cmp.Or(team.Fault, fault)
	}
	for i := range team.People {
		team.People[i].Sheet = t.sheet
		team.People[i].Line = row.Line
		team.People[i].School = team.School
	}
	return team
}

// gather makes teams of rows that have one person each. If no name is written twice, a row with none is in the team
// just above it, as under a merged cell.
func gather(rows []Team) (teams []Team) {
	places := map[string]int{}
	isMerged := !repeatsAName(rows)
	last, lastLine := -1, 0
	for _, row := range rows {
		key := access.UsernameKey(row.Name)
		place, isKnown := places[key]
		hasAccount := len(row.People) > 0 && row.People[0].Username != ""
		if key == "" && isMerged && last >= 0 && row.Line == lastLine+1 && hasAccount {
			place, isKnown = last, true
		}
		if isKnown {
			teams[place].add(row, place == last)
		} else {
			place = len(teams)
			teams = append(teams, row)
		}
		if key != "" {
			places[key] = place
		}
		last, lastLine = place, row.Line
	}
	return teams
}

func repeatsAName(rows []Team) bool {
	seen := map[string]bool{}
	for _, row := range rows {
		key := access.UsernameKey(row.Name)
		if key != "" && seen[key] {
			return true
		}
		seen[key] = true
	}
	return false
}

// add takes a row that has the team's name. Members who are listed together may be of several schools. Rows that
// are apart and disagree are more likely two teams with one name.
func (t *Team) add(row Team, isAdjacent bool) {
	t.People = append(t.People, row.People...)
	if t.Fault = cmp.Or(t.Fault, row.Fault); t.Fault != nil {
		return
	}
	otherSeat := t.Seat != "" && row.Seat != "" && t.Seat != row.Seat
	otherSchool := t.School != "" && row.School != "" && !slices.Contains(strings.Split(t.School, " / "), row.School)
	if otherSeat || (otherSchool && !isAdjacent) {
		t.Fault = refusal.Invalid("team_rows_disagree", "Line", row.Line)
	}
	if otherSchool && t.School != row.School {
		t.School += " / " + row.School
	}
	t.School = cmp.Or(t.School, row.School)
	t.Seat = cmp.Or(t.Seat, row.Seat)
}

// read returns the people in some columns of a row. Lists in them are paired in order.
func (columns personColumns) read(cells []string) ([]Person, *refusal.Error) {
	cell := func(f Field) string {
		if column, ok := columns.at[f]; ok {
			return cellAt(cells, column)
		}
		return ""
	}
	list := func(f Field) []string { return splitList(cell(f), columns.isOne) }
	usernames, numbers := list(Username), list(StudentNumber)
	bare, names := list(bareField), list(Name)
	_, hasUsernames := columns.at[Username]
	_, hasNumbers := columns.at[StudentNumber]
	if !hasUsernames && !hasNumbers {
		return peopleCalled(bare, names, cleanPassword(cell(Password))), nil
	}
	count := max(len(usernames), len(numbers), min(len(names)+len(bare), 1))
	switch {
	case count == 1 && len(names) > 0: // A name may have a comma or a space.
		names = []string{clean(cell(Name))}
	case count == 1 && len(bare) > 0: // With several, the team shares an account.
		names = []string{strings.Join(bare, ", ")}
	case len(names) == 0:
		names = bare
	}
	for _, items := range [][]string{usernames, numbers, names} {
		if len(items) != 0 && len(items) != count {
			return nil, refusal.Invalid("lists_differ")
		}
	}
	people := make([]Person, count)
	for i := range people {
		people[i] = newMember(cellAt(usernames, i), cellAt(numbers, i), cellAt(names, i), cleanPassword(cell(Password)))
	}
	return people, nil
}

func newMember(username, number, name, password string) Person {
	number = norm.NFKC.String(number)
	username = cmp.Or(username, number)
	p := Person{
		Username:      username,
		Name:          name,
		StudentNumber: number,
		Password:      password,
		Mangled:       scientific.MatchString(number) || scientific.MatchString(username),
	}
	p.undoNumberFormat()
	return p
}

// nameAndID matches "Ann Lee (ann)" and "张三（2021001）", and nameAndNumber "张三 2021001".
var (
	nameAndID     = regexp.MustCompile(`^(.+?) ?[(（]([^()（） ]+)[)）]$`)
	nameAndNumber = regexp.MustCompile(`^(\D+) (\pL?\d{4,})$`)
	digits        = regexp.MustCompile(`^\d+$`)
)

// peopleCalled is for a row that has no column of usernames or student numbers. What it calls someone is their
// username, unless that is given beside it.
func peopleCalled(called, names []string, password string) []Person {
	if len(called) == 0 {
		called = names
	}
	people := make([]Person, len(called))
	for i, text := range called {
		username, name := text, ""
		if len(names) == len(called) {
			name = names[i]
		}
		for _, pattern := range []*regexp.Regexp{nameAndID, nameAndNumber} {
			if parts := pattern.FindStringSubmatch(text); parts != nil {
				name, username = parts[1], parts[2]
			}
		}
		number := ""
		if name != "" && digits.MatchString(username) {
			number = username
		}
		if strings.Contains(username, " ") {
			username, name = "", text
		}
		people[i] = newMember(username, number, name, password)
	}
	return people
}

var (
	listSeparators = regexp.MustCompile(`[,;/|、，；／&\r\n]`)
	// nobody is what people write where a team has no third member.
	nobody = []string{"", "-", "--", "—", "——", "–", "无", "n/a", "none"}
)

// splitList cuts a cell at punctuation, or with none at the spaces between words that are not parts of one name.
func splitList(cell string, isOne bool) []string {
	whole := clean(cell)
	if slices.Contains(nobody, strings.ToLower(whole)) {
		return nil
	}
	if isOne || scientific.MatchString(whole) { // The number may have a decimal comma.
		return []string{whole}
	}
	parts := listSeparators.Split(strings.TrimSpace(cell), -1)
	words := strings.Fields(whole)
	isOnePerson := slices.ContainsFunc(words, isPartOfAName) || nameAndID.MatchString(whole) ||
		nameAndNumber.MatchString(whole)
	if len(parts) == 1 && !isOnePerson {
		parts = words
	}
	var items []string
	for _, part := range parts {
		if item := clean(part); item != "" {
			items = append(items, item)
		}
	}
	return items
}
