package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/sheet"
)

// field is something that a roster may say about a person.
type field int

const (
	usernameField field = iota
	nameField
	schoolField
	studentNumberField
	passwordField
)

// headings has the names of each field's column, best first, in lower case and with letters only.
var headings = map[field][]string{
	usernameField: {"username", "login", "account", "user", "handle", "用户名", "账号", "帐号", "账户", "登录名"},
	nameField: {
		"name", "displayname", "fullname", "realname", "studentname",
		"姓名", "学生姓名", "真实姓名", "名字", "昵称",
	},
	schoolField: {
		"school", "university", "institution", "organization", "organisation", "affiliation", "college",
		"学校", "学校名称", "院校", "所在学校", "单位", "学院", "院系",
	},
	studentNumberField: {
		"studentnumber", "studentid", "studentno", "number", "id",
		"学号", "学工号", "学生学号", "考号", "准考证号", "工号",
	},
	passwordField: {"password", "密码", "初始密码"},
}

// headerWithin is how many rows are tried as the header, since titles may come first.
const headerWithin = 20

// table is the rows under a header.
type table struct {
	sheet   string // "" in a text
	header  sheet.Row
	rows    []sheet.Row
	columns map[field]int
}

// findTables takes every sheet that has a header or, of the ways to cut a text, the one that makes the best.
func findTables(readings []sheet.Reading) []table {
	var tables []table
	for _, reading := range readings {
		t := findTable(reading)
		if len(t.columns) == 0 {
			continue
		}
		isSheet := t.sheet != ""
		if isSheet || len(tables) == 0 {
			tables = append(tables, t)
		} else if len(t.columns) > len(tables[0].columns) {
			tables[0] = t
		}
	}
	return withoutNotes(tables)
}

// withoutNotes drops the sheets that have just one likely heading, if another has more.
func withoutNotes(tables []table) []table {
	if !slices.ContainsFunc(tables, func(t table) bool { return len(t.columns) > 1 }) {
		return tables
	}
	return slices.DeleteFunc(tables, func(t table) bool { return len(t.columns) == 1 })
}

// findTable takes the row that names the most fields for the header.
func findTable(reading sheet.Reading) table {
	var best table
	for i, row := range reading.Rows[:min(len(reading.Rows), headerWithin)] {
		columns := findColumns(row.Cells)
		if len(columns) > len(best.columns) {
			best = table{
				sheet:   reading.Name,
				header:  row,
				rows:    reading.Rows[i+1:],
				columns: columns,
			}
		}
	}
	return best
}

// findColumns returns where the fields are in a header, or nil if none of them could be the username.
func findColumns(cells []string) map[field]int {
	words := make([]string, len(cells))
	for i, cell := range cells {
		words[i] = asHeading(cell)
	}
	columns := map[field]int{}
	for f, names := range headings {
		for _, name := range names {
			if column := slices.Index(words, name); column >= 0 {
				columns[f] = column
				break
			}
		}
	}
	_, hasUsername := columns[usernameField]
	_, hasNumber := columns[studentNumberField]
	if !hasUsername && !hasNumber {
		return nil
	}
	return columns
}

var remark = regexp.MustCompile(`\(.*\)`)

// asHeading makes "Student No. (required)" into "studentno".
func asHeading(cell string) string {
	cell = remark.ReplaceAllString(norm.NFKC.String(cell), "")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell)
}
