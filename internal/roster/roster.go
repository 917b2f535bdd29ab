// Package roster reads a list of people from a spreadsheet, as a registrar sends it.
package roster

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/sheet"
	"quarry/internal/textenc"
)

// MaxPeople is for one file.
const MaxPeople = 20_000

// ErrNoHeader means that no row names a column of usernames or student numbers.
var ErrNoHeader = errors.New("no header")

// Person is a row. With no username of its own, its student number is that.
type Person struct {
	Line                                            int
	Username, Name, School, StudentNumber, Password string
	// Mangled says that a spreadsheet has turned the student number into something like 2.02E+11.
	Mangled bool
}

// headers has each column's names, best first, in lower case and with letters only.
var headers = [...][]string{
	strings.Fields("username login account user handle 用户名 账号 帐号 账户 登录名"),
	strings.Fields("name displayname fullname realname studentname 姓名 学生姓名 真实姓名 名字 昵称"),
	strings.Fields("school university institution organization organisation affiliation college 学校 学校名称 院校 所在学校 单位 学院 院系"),
	strings.Fields("studentnumber studentid studentno number id 学号 学工号 学生学号 考号 准考证号 工号"),
	strings.Fields("password 密码 初始密码"),
}

var (
	remark     = regexp.MustCompile(`\(.*\)`)
	scientific = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
)

// columns returns where each field is in a header row, or -1.
func columns(cells []string) (at [len(headers)]int, found int) {
	words := make([]string, len(cells))
	for i, cell := range cells {
		words[i] = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, remark.ReplaceAllString(norm.NFKC.String(cell), ""))
	}
	for field, names := range headers {
		at[field] = -1
		for i := 0; i < len(names) && at[field] < 0; i++ {
			at[field] = slices.Index(words, names[i])
		}
		if at[field] >= 0 {
			found++
		}
	}
	if at[0] < 0 && at[3] < 0 {
		return at, 0
	}
	return at, found
}

// headerWithin is how many title rows may come first.
const headerWithin = 20

// Read takes the sheet or separator, and the row, that make the best header. Its other errors are package sheet's.
func Read(data []byte) ([]Person, error) {
	readings, err := sheet.Read(data, MaxPeople+headerWithin)
	if err != nil {
		return nil, err
	}
	var rows []sheet.Row
	var at [len(headers)]int
	best := 0
	for _, reading := range readings {
		for i, row := range reading[:min(len(reading), headerWithin)] {
			if places, found := columns(row.Cells); found > best {
				rows, at, best = reading[i+1:], places, found
			}
		}
	}
	if best == 0 {
		return nil, ErrNoHeader
	}
	people := []Person{}
	for _, row := range rows {
		if _, found := columns(row.Cells); found == best { // the header again, atop another page
			continue
		}
		field := func(i int) string {
			if at[i] < 0 || at[i] >= len(row.Cells) {
				return ""
			}
			return clean(row.Cells[at[i]])
		}
		p := Person{Line: row.Line, Name: field(1), School: field(2), StudentNumber: norm.NFKC.String(field(3)), Password: field(4)}
		p.Username = cmp.Or(field(0), p.StudentNumber)
		p.Mangled = scientific.MatchString(p.StudentNumber) || scientific.MatchString(p.Username)
		people = append(people, p)
	}
	return people, nil
}

// clean removes the marks by which people make a spreadsheet keep a cell as text.
func clean(cell string) string {
	cell = strings.Join(strings.Fields(strings.NewReplacer("\u200b", "", "\ufeff", "").Replace(textenc.Printable(cell))), " ")
	if inner, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(cell, "'")
}
