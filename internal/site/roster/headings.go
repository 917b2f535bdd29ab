package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Field is something that a roster may say about a person.
type Field string

// The fields. A column that has none is Ignored.
const (
	Ignored       Field = "ignored"
	Username      Field = "username"
	StudentNumber Field = "student_number"
	Name          Field = "name"
	FamilyName    Field = "family_name"
	GivenName     Field = "given_name"
	School        Field = "school"
	Class         Field = "class"
	Email         Field = "email"
	Password      Field = "password"
)

// Fields are all that a column may be read as.
var Fields = []Field{Ignored, Username, StudentNumber, Name, FamilyName, GivenName, School, Class, Email, Password}

// headings has the names of each field's column, best first, in lower case and with letters only.
var headings = map[Field][]string{
	Username: {
		"username", "login", "account", "user", "handle", "用户名", "账号", "帐号", "账户", "登录名",
		"用戶名", "帳號",
	},
	StudentNumber: {
		"studentnumber", "studentid", "studentno", "学号", "学工号", "学生学号", "考号", "准考证号", "工号",
		"學號", "学籍号", "idnumber", "sisuserid", "matriculationnumber", "rollnumber", "rollno",
		"number", "id",
	},
	Name: {
		"name", "displayname", "fullname", "realname", "studentname",
		"姓名", "学生姓名", "真实姓名", "名字", "昵称", "學生姓名",
	},
	FamilyName: {"familyname", "lastname", "surname", "姓", "姓氏"},
	GivenName:  {"givenname", "givennames", "firstname", "firstnames", "forename", "forenames", "名"},
	School: {
		"school", "university", "institution", "organization", "organisation", "affiliation", "college",
		"学校", "学校名称", "院校", "所在学校", "单位", "学院", "院系", "學校",
	},
	Class: {
		"class", "classname", "班级", "班级名称", "教学班", "教学班名称", "行政班", "行政班级", "所在班级", "专业班级",
		"班級", "班别", "section",
	},
	Email:    {"email", "emailaddress", "mail", "邮箱", "电子邮箱", "电子邮件", "邮箱地址", "邮件", "電郵", "電子郵件"},
	Password: {"password", "密码", "初始密码", "密碼"},
}

// vagueHeadings may be over student numbers, or over a count of the rows.
var vagueHeadings = []string{"number", "id"}

// meaning is what a heading names. Of two for one field, that with the lower rank is read.
type meaning struct {
	field Field
	rank  int
}

var meanings = func() map[string]meaning {
	byWord := map[string]meaning{}
	for field, words := range headings {
		for rank, word := range words {
			byWord[word] = meaning{field: field, rank: rank}
		}
	}
	return byWord
}()

// longestHeading is in bytes. It keeps the search for headers among all rows quick.
const longestHeading = 200

// meaningOf also knows a heading that is in both languages, as "学号 Student ID" is.
func meaningOf(cell string) (meaning, bool) {
	if len(cell) > longestHeading {
		return meaning{}, false
	}
	word := asHeading(cell)
	if m, ok := meanings[word]; ok {
		return m, true
	}
	chinese, inChinese := meanings[strings.TrimFunc(word, func(r rune) bool { return !isHan(r) })]
	english, inEnglish := meanings[strings.TrimFunc(word, isHan)]
	return chinese, inChinese && inEnglish && chinese.field == english.field
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

func isVague(heading string) bool { return slices.Contains(vagueHeadings, asHeading(heading)) }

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
