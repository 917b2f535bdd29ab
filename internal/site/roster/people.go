package roster

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
)

// Person is a row, or one block of it. If it gives no username, the student number is the username.
type Person struct {
	Sheet         string // "" unless the people are on several sheets
	Line          int
	Username      string
	Name          string
	School        string
	StudentNumber string
	Class         string
	Email         string
	Password      string
	// Mangled says that a spreadsheet has turned the student number into something like 2.02E+11.
	Mangled bool
	// NoPerson says why the row is not to be imported, as a total or a note is not, or is nil.
	NoPerson *refusal.Error
	// Doubts are reasons to look at the row, which is imported all the same.
	Doubts []*refusal.Error
}

// Doubt adds one.
func (p *Person) Doubt(doubt *refusal.Error) { p.Doubts = append(p.Doubts, doubt) }

// people reads one block of a table.
func (l layout) people(t table, block map[Field]int) (people []Person) {
	for _, row := range t.rows {
		p := readPerson(row, block)
		if len(l.blocks) > 1 && p.Username == "" && p.Name == "" { // The last block is often shorter.
			continue
		}
		p.Sheet = t.sheet
		l.doubtRow(&p, row, block)
		people = append(people, p)
	}
	return people
}

var scientific = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)

func readPerson(row sheet.Row, block map[Field]int) Person {
	cell := func(field Field) string {
		if column, ok := block[field]; ok {
			return row.Cell(column)
		}
		return ""
	}
	text := func(field Field) string { return clean(cell(field)) }
	number := norm.NFKC.String(text(StudentNumber))
	username := cmp.Or(text(Username), number)
	p := Person{
		Line:          row.Line,
		Username:      username,
		Name:          wholeName(text(Name), text(GivenName), text(FamilyName)),
		School:        text(School),
		StudentNumber: number,
		Class:         text(Class),
		Email:         norm.NFKC.String(text(Email)),
		Password:      cleanPassword(cell(Password)),
		Mangled:       scientific.MatchString(number) || scientific.MatchString(username),
	}
	p.undoNumberFormat()
	return p
}

var (
	withDecimals  = regexp.MustCompile(`^(\d+)[.,]00?$`)
	withThousands = regexp.MustCompile(`^\d{1,3}([,' ]\d{3})+$`)
	// withPoints may be how a school writes its numbers, and is a valid username.
	withPoints = regexp.MustCompile(`^\d{1,3}(\.\d{3})+$`)
	nonDigits  = regexp.MustCompile(`\D`)
)

// undoNumberFormat mends a student number that was saved as an amount, such as 2026001.0 or 2,026,001.
func (p *Person) undoNumberFormat() {
	saved := p.StudentNumber
	switch {
	case withDecimals.MatchString(saved):
		p.StudentNumber = withDecimals.ReplaceAllString(saved, "$1")
	case withThousands.MatchString(saved):
		p.StudentNumber = nonDigits.ReplaceAllString(saved, "")
	}
	if p.StudentNumber != saved {
		p.Doubt(refusal.Invalid("number_mended", "Text", refusal.Quote(saved)))
	}
	if p.Username == saved {
		p.Username = p.StudentNumber
	}
	if withPoints.MatchString(saved) || withPoints.MatchString(p.Username) || withDecimals.MatchString(p.Username) {
		p.Doubt(refusal.Invalid("number_formatted"))
	}
}

// wholeName takes a plain name beside one part for the other part, as under "Surname, Name", unless it has both.
func wholeName(name, given, family string) string {
	switch {
	case name == "":
	case given == "" && !strings.Contains(name, family):
		given = name
	case family == "" && !strings.Contains(name, given):
		family = name
	default:
		return name
	}
	isWestern := func(r rune) bool { return !unicode.In(r, unicode.Han, unicode.Hangul) }
	if !strings.ContainsFunc(family+given, isWestern) {
		return family + given
	}
	return strings.TrimSpace(given + " " + family)
}

// fillGaps reports whether a row lacks a school or a class that the one above has, as where a sheet with merged
// cells was saved as text.
func fillGaps(people []Person, fill bool) (hasGaps bool) {
	for i := 1; i < len(people); i++ {
		p, above := &people[i], people[i-1]
		if p.NoPerson != nil || p.Username == "" {
			continue
		}
		hasGaps = hasGaps || (p.School == "" && above.School != "") || (p.Class == "" && above.Class != "")
		if fill {
			p.School = cmp.Or(p.School, above.School)
			p.Class = cmp.Or(p.Class, above.Class)
		}
	}
	return hasGaps
}

// ErrLeftOut is the NoPerson of a row that the user has left out.
var ErrLeftOut = refusal.Invalid("left_out_row")

func leaveOut(people []Person, usernames []string) {
	isLeftOut := map[string]bool{}
	for _, username := range usernames {
		isLeftOut[access.UsernameKey(username)] = true
	}
	for i, p := range people {
		if isLeftOut[access.UsernameKey(p.Username)] {
			people[i].NoPerson = ErrLeftOut
		}
	}
}

var invisible = strings.NewReplacer("\u200b", "", "\ufeff", "", "\x00", "")

// clean removes stray space, and the marks by which people make a spreadsheet keep a cell as text.
func clean(cell string) string {
	cell = textenc.Printable(invisible.Replace(cell))
	cell = strings.Join(strings.Fields(cell), " ")
	if inner, isQuoted := unquote(cell); isQuoted {
		return inner
	}
	return strings.TrimPrefix(cell, "'")
}

// cleanPassword keeps all that its holder will see in the file, which is where they have it from.
func cleanPassword(cell string) string {
	password, _ := unquote(strings.TrimSpace(textenc.Printable(invisible.Replace(cell))))
	return password
}

// unquote makes ="0012" into what a spreadsheet shows for it.
func unquote(cell string) (text string, isQuoted bool) {
	if inner, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`), true
	}
	return cell, false
}
