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

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
)

// MaxPeople is for one file.
const MaxPeople = 20_000

// ErrNoHeader means that no row names a column of usernames or student numbers.
var ErrNoHeader = errors.New("no header")

// Person is a row. With no username of its own, its student number is that.
type Person struct {
	Sheet                                           string // if the people are on several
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

// table is the rows under a header.
type table struct {
	sheet  string
	header sheet.Row
	rows   []sheet.Row
	at     [len(headers)]int
	found  int // how many of the columns it has
}

// findTable takes the row that makes the best header.
func findTable(reading sheet.Reading) (t table) {
	for i, row := range reading.Rows[:min(len(reading.Rows), headerWithin)] {
		if at, found := columns(row.Cells); found > t.found {
			t = table{reading.Name, row, reading.Rows[i+1:], at, found}
		}
	}
	return t
}

// Read takes every sheet that has a header, or the separator that makes the best one. Its other errors
// are package sheet's.
func Read(data []byte) ([]Person, error) {
	readings, err := sheet.Read(data, 2*MaxPeople) // with room for titles, and sheets of something else
	if err != nil {
		return nil, err
	}
	var tables []table
	for _, reading := range readings {
		switch t := findTable(reading); {
		case t.found == 0:
		case t.sheet != "" || len(tables) == 0:
			tables = append(tables, t)
		case t.found > tables[0].found:
			tables[0] = t
		}
	}
	if len(tables) == 0 {
		return nil, ErrNoHeader
	}
	// Beside a real list, a sheet with one likely word in it is only notes.
	if slices.ContainsFunc(tables, func(t table) bool { return t.found > 1 }) {
		tables = slices.DeleteFunc(tables, func(t table) bool { return t.found == 1 })
	}
	people := []Person{}
	for _, t := range tables {
		if len(tables) == 1 {
			t.sheet = ""
		}
		for _, row := range t.rows {
			if !slices.Equal(row.Cells, t.header.Cells) { // which may be atop each page
				people = append(people, t.person(row))
			}
		}
	}
	return people, nil
}

func (t table) person(row sheet.Row) Person {
	field := func(i int) string {
		if t.at[i] < 0 || t.at[i] >= len(row.Cells) {
			return ""
		}
		return clean(row.Cells[t.at[i]])
	}
	p := Person{Sheet: t.sheet, Line: row.Line, Name: field(1), School: field(2), StudentNumber: norm.NFKC.String(field(3)), Password: field(4)}
	p.Username = cmp.Or(field(0), p.StudentNumber)
	p.Mangled = scientific.MatchString(p.StudentNumber) || scientific.MatchString(p.Username)
	return p
}

var invisible = strings.NewReplacer("\u200b", "", "\ufeff", "", "\x00", "")

// clean removes the marks by which people make a spreadsheet keep a cell as text.
func clean(cell string) string {
	cell = strings.Join(strings.Fields(textenc.Printable(invisible.Replace(cell))), " ")
	if inner, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(cell, "'")
}
