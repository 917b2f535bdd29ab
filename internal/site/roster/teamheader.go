package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/sheet"
)

// These are in the form of headings, best first.
var (
	teamHeadings = []string{
		"teamname", "team", "nameofteam", "队名", "队伍名称", "队伍名", "中文队名", "队伍中文名", "队伍中文名称", "团队名称",
		"战队名称", "队伍", "团队", "所在队伍", "所属队伍", "参赛队", "参赛队伍", "组名", "小组", "英文队名",
	}
	seatHeadings = []string{
		"seat", "seatnumber", "seatno", "desk", "table", "workstation", "location",
		"座位", "座位号", "座号", "机位", "机位号", "机号", "桌号",
	}
)

var (
	// memberWords and captainWords begin a heading such as "Member 2 student ID" or "队长学号".
	memberWords = regexp.MustCompile(
		`^(team|队伍|团队|小组|参赛)?(member|contestant|participant|player|student|队员|成员|组员|选手|学生)`)
	captainWords = regexp.MustCompile(`^((team)?(captain|leader)|队长|组长)`)
	ordinal      = regexp.MustCompile(`\d+|[一二三四五六七八九十]`)
)

// bareField is that of a column such as "Member 1", which says who they are without saying how.
const bareField Field = "member"

// personColumns has where one member's fields are.
type personColumns struct {
	at map[Field]int
	// isOne is true of "Member 2" and "Captain". Under any other heading a cell may list several people.
	isOne bool
}

// teamTable is the rows under a header that names a column of teams.
type teamTable struct {
	sheet  string
	header []string
	rows   []sheet.Row
	// These are -1 if there is no such column.
	team, school, seat int
	// people has the columns of each member that a row may have.
	people []personColumns
}

// used lists the columns that mean something.
func (t teamTable) used() []int {
	columns := []int{t.team, t.school, t.seat}
	for _, person := range t.people {
		for _, column := range person.at {
			columns = append(columns, column)
		}
	}
	return slices.DeleteFunc(columns, func(column int) bool { return column < 0 })
}

// ignored lists the headings of the other columns.
func (t teamTable) ignored() (names []string) {
	used := t.used()
	for column, heading := range t.header {
		if heading = clean(heading); heading != "" && !slices.Contains(used, column) {
			names = append(names, heading)
		}
	}
	return names
}

// findTeamTables takes every sheet that has a header or, of the ways to cut a text, the one that makes the best.
func findTeamTables(readings []sheet.Reading) (tables []teamTable) {
	for _, reading := range readings {
		t, found := findTeamTable(reading)
		switch {
		case !found:
		case reading.Name != "" || len(tables) == 0:
			tables = append(tables, t)
		case len(t.used()) > len(tables[0].used()):
			tables[0] = t
		}
	}
	return tables
}

func findTeamTable(reading sheet.Reading) (best teamTable, found bool) {
	try := func(header []string, rows []sheet.Row) {
		t := readTeamHeader(header)
		if t.team >= 0 && len(t.people) > 0 && (!found || len(t.used()) > len(best.used())) {
			t.sheet = reading.Name
			t.rows = rows
			best, found = t, true
		}
	}
	for i, row := range reading.Rows[:min(len(reading.Rows), headerWithin)] {
		below := reading.Rows[i+1:]
		try(row.Cells, below)
		if len(below) > 0 {
			try(stacked(row.Cells, below[0].Cells), below[1:])
		}
	}
	return best, found
}

// stacked makes one header of two rows, as where "Member 1" is merged over "Name" and "Student ID".
func stacked(upper, lower []string) []string {
	header := make([]string, max(len(upper), len(lower)))
	merged := ""
	for column := range header {
		above, below := cellAt(upper, column), cellAt(lower, column)
		if above != "" || below == "" {
			merged = above
		}
		header[column] = strings.TrimSpace(merged + " " + below)
	}
	return header
}

func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

func readTeamHeader(cells []string) teamTable {
	words := make([]string, len(cells))
	for i, cell := range cells {
		words[i] = asHeading(cell)
	}
	t := teamTable{
		header: cells,
		team:   bestColumn(words, teamHeadings),
		school: bestColumn(words, headings[School]),
		seat:   bestColumn(words, seatHeadings),
	}
	// Beside a column of members and none of teams, a plain "Name" is the team's.
	if t.team < 0 && slices.Contains(words, "members") {
		t.team = slices.Index(words, "name")
	}
	t.people = findPeople(cells, t.team)
	return t
}

func bestColumn(words, names []string) int {
	for _, name := range names {
		if column := slices.Index(words, name); column >= 0 {
			return column
		}
	}
	return -1
}

// findPeople sorts the columns by whom they are about. A heading that comes again is about the next person.
func findPeople(cells []string, teamColumn int) (people []personColumns) {
	type label struct {
		who   string
		times int // that the heading has come before
	}
	type heading struct {
		who, word string
	}
	seen := map[heading]int{}
	byLabel := map[label]personColumns{}
	lastWho := ""
	for column, cell := range cells {
		who, f, ok := readPersonHeading(cell)
		if !ok || column == teamColumn {
			continue
		}
		// In "Member 1, Student ID, Member 2, Student ID", a number belongs to the member before it.
		if _, isGiven := byLabel[label{who: lastWho}].at[f]; who == "" && f == StudentNumber && !isGiven {
			who = lastWho
		}
		lastWho = who
		h := heading{who: who, word: asHeading(cell)}
		l := label{who: who, times: seen[h]}
		seen[h]++
		if byLabel[l].at == nil {
			byLabel[l] = personColumns{at: map[Field]int{}, isOne: who != ""}
			people = append(people, byLabel[l])
		}
		if other, isGiven := byLabel[l].at[f]; !isGiven || ranksBefore(f, cell, cells[other]) {
			byLabel[l].at[f] = column
		}
	}
	return people
}

// ranksBefore reports whether one heading is a better name for a field than another.
func ranksBefore(f Field, heading, other string) bool {
	rank := slices.Index(headings[f], asHeading(heading))
	return rank >= 0 && rank < slices.Index(headings[f], asHeading(other))
}

// readPersonHeading says whom a column is about, which is "" if it names nobody in particular.
func readPersonHeading(cell string) (who string, f Field, ok bool) {
	cell = norm.NFKC.String(cell)
	who = ordinal.FindString(remark.ReplaceAllString(cell, ""))
	word := asHeading(ordinal.ReplaceAllString(cell, ""))
	// A plain "ID" or "Number" in a list of teams is more often the row's than a person's.
	if word == "id" || word == "number" {
		return "", "", false
	}
	if f, ok := personField(word); ok {
		return who, f, true
	}
	role := memberWords.FindString(word)
	if captain := captainWords.FindString(word); captain != "" {
		role, who = captain, "captain"
	}
	if role == "" {
		return "", "", false
	}
	rest := strings.TrimPrefix(word, role)
	if rest == "" || rest == "s" || rest == "名单" {
		return who, bareField, true
	}
	if f, ok = personField(rest); !ok {
		f, ok = personField(strings.TrimPrefix(rest, "s")) // as in "Members' names"
	}
	return who, f, ok
}

func personField(word string) (Field, bool) {
	for _, f := range []Field{Username, Name, StudentNumber, Password} {
		if slices.Contains(headings[f], word) || slices.Contains(headings[f], strings.TrimSuffix(word, "s")) {
			return f, true
		}
	}
	return "", false
}

// isPartOfAName is true of "Ann" and of "张", and not of "ann", "s2021" or "张三".
func isPartOfAName(word string) bool {
	runes := []rune(word)
	if len(runes) == 1 {
		return unicode.IsLetter(runes[0])
	}
	return unicode.IsUpper(runes[0]) && !strings.ContainsFunc(word, unicode.IsDigit)
}
