package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/sheet"
	"quarry/internal/site/refusal"
)

var totals = []string{
	"total", "totals", "sum", "subtotal", "grandtotal",
	"合计", "总计", "共计", "小计", "人数", "总人数", "合计人", "总计人", "共计人", "共人", "合計", "總計",
}

// doubtRow notes what can be told from one row.
func (l layout) doubtRow(p *Person, row sheet.Row, block map[Field]int) {
	if isTotal(*p, row) {
		p.NoPerson = refusal.Invalid("total_of_people")
		return
	}
	if row.Hidden {
		p.Doubt(refusal.Invalid("hidden_row"))
	}
	beyondHeader := row.Cells[min(l.width, len(row.Cells)):]
	if l.width > 0 && clean(strings.Join(beyondHeader, "")) != "" && !l.readsBeyond() {
		p.Doubt(refusal.Invalid("extra_cells"))
	}
	_, hasNames := block[Name]
	_, hasFamilyNames := block[FamilyName]
	if p.Name == "" && (hasNames || hasFamilyNames) {
		p.Doubt(refusal.Invalid("nameless_row"))
	}
	if refusal.CheckEmail(p.Email) != nil {
		p.Doubt(refusal.Invalid("address_left_out", "Text", refusal.Quote(p.Email)))
		p.Email = ""
	}
}

// readsBeyond reports whether the user has given a field to a column that the header does not reach.
func (l layout) readsBeyond() bool {
	return slices.ContainsFunc(l.columns, func(c Column) bool { return c.index >= l.width && c.Field != Ignored })
}

// isTotal looks at the username, and at the first cell of a row that has no name. Someone may be called "sum", so in
// English it needs a count beside it.
func isTotal(p Person, row sheet.Row) bool {
	if len(p.Username) <= longestHeading && slices.Contains(totals, asHeading(p.Username)) {
		hasCount := p.Name != "" && unicode.IsDigit([]rune(p.Name)[0])
		return hasCount || strings.ContainsFunc(p.Username, isHan)
	}
	first := row.Cell(0)
	hasName := strings.ContainsFunc(p.Name, unicode.IsLetter) && first != p.Name
	return !hasName && len(first) <= longestHeading && slices.Contains(totals, asHeading(first))
}

// doubtPeople notes what sets a row apart from the others.
func doubtPeople(people []Person) {
	doubtWords(people)
	doubtScripts(people)
	doubtLengths(people)
	firstWith := map[string]*Person{}
	for i := range people {
		p := &people[i]
		if p.StudentNumber == "" {
			continue
		}
		if first := firstWith[p.StudentNumber]; first == nil {
			firstWith[p.StudentNumber] = p
		} else if !strings.EqualFold(first.Username, p.Username) {
			p.Doubt(refusal.Invalid("repeated_number", "Line", first.Line))
		}
	}
}

var (
	// garbled matches what no name has: a Chinese character inside a Western word.
	garbled = regexp.MustCompile(`[A-Za-z]\p{Han}[a-z]`)
	// oddSigns matches what few names have.
	oddSigns = regexp.MustCompile(`[\x{a1}-\x{b6}\x{b8}-\x{bf}\x{fffd}\p{Co}]`)
)

// doubtEncoding is for a file that is not Unicode. A garbled name is imported only in an encoding that the user has
// named, since the file may be valid in several.
func doubtEncoding(people []Person, encoding string, isNamed bool) {
	for i := range people {
		p := &people[i]
		text := p.Name + " " + p.School
		isGarbled := garbled.MatchString(text)
		switch {
		case isGarbled && !isNamed && p.NoPerson == nil:
			p.NoPerson = refusal.Invalid("garbled_row", "Encoding", encoding)
		case isGarbled || oddSigns.MatchString(text):
			p.Doubt(refusal.Invalid("perhaps_misread", "Encoding", encoding))
		}
	}
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func looksLikeNumber(text string) bool { return hasDigit(text) && !strings.ContainsFunc(text, isHan) }

// isNumbered reports whether a row has its student number for a username.
func (p *Person) isNumbered() bool {
	return p.StudentNumber != "" && norm.NFKC.String(p.Username) == p.StudentNumber
}

// doubtWords finds the titles and signatures that stand in a column of numbers.
func doubtWords(people []Person) {
	var words []*Person
	numbers := 0
	for i := range people {
		switch p := &people[i]; {
		case !p.isNumbered() || p.NoPerson != nil:
		case looksLikeNumber(p.StudentNumber):
			numbers++
		default:
			words = append(words, p)
		}
	}
	if numbers < len(words) {
		return
	}
	for _, p := range words {
		isChineseWord := strings.ContainsFunc(p.StudentNumber, isHan) && !hasDigit(p.StudentNumber)
		if isChineseWord || !strings.ContainsFunc(p.Name, unicode.IsLetter) {
			p.NoPerson = refusal.Invalid("note_row")
		} else {
			p.Doubt(refusal.Invalid("odd_number"))
		}
	}
}

// doubtScripts finds the few Chinese words in a column of usernames. They may be usernames too.
func doubtScripts(people []Person) {
	var chinese []*Person
	for i, p := range people {
		if !p.isNumbered() && p.NoPerson == nil && strings.ContainsFunc(p.Username, isHan) {
			chinese = append(chinese, &people[i])
		}
	}
	if 2*len(chinese) > len(people) {
		return
	}
	for _, p := range chinese {
		p.Doubt(refusal.Invalid("odd_username"))
	}
}

// doubtLengths finds a number that is shorter than four in five, as one is that has lost its leading zeros.
func doubtLengths(people []Person) {
	byLength := map[int]int{}
	usual, numbers := 0, 0
	for _, p := range people {
		if length := len(p.StudentNumber); digits.MatchString(p.StudentNumber) {
			numbers++
			byLength[length]++
			if byLength[length] > byLength[usual] {
				usual = length
			}
		}
	}
	if 5*byLength[usual] < 4*numbers {
		return
	}
	for i, p := range people {
		if len(p.StudentNumber) < usual && digits.MatchString(p.StudentNumber) {
			people[i].Doubt(refusal.Invalid("short_number", "N", usual))
		}
	}
}
