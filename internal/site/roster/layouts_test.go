package roster_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
)

func sample(name string) []byte { return must(os.ReadFile("testdata/" + name)) }

func wantRefused(t *testing.T, code string, file []byte, options roster.Options) {
	t.Helper()
	_, err := roster.Read(file, options)
	if refused, ok := errors.AsType[*refusal.Error](err); !ok || refused.Code != code {
		t.Errorf("%.60q with %v: got %v, want %s", file, options, err, code)
	}
}

func TestRegistrarsLayoutsAreRead(t *testing.T) {
	for name, want := range map[string]string{
		"id-column.csv":      "2 2026001|张三||2026001; 3 2026002|李四||2026002",
		"two-blocks.csv":     "2 2026001|张三||2026001; 3 2026002|李四||2026002; 2 2026003|王五||2026003; 3 2026004|赵六||2026004",
		"split-names.csv":    "2 astone|Ada Stone||",
		"merged-school.xlsx": "2 001|张三|甲大学|001; 3 002|李四|甲大学|002",
		"footer.csv":         "2 2026001|张三||2026001; 3 合计|1人||合计 !total_of_people",
	} {
		if got := summary(t, sample(name)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestTheirRelativesAreRead(t *testing.T) {
	for file, want := range map[string]string{
		"Number,Student ID,Name\n1,s7,Ann":                  "2 s7|Ann||s7",
		"ID,Username\n1,ann\n2,bob":                         "2 ann|||; 3 bob|||",
		"ID,Username\n4711,ann":                             "2 ann|||4711",
		"ID,Name\n4711,Ann":                                 "2 4711|Ann||4711",
		"学号 Student ID,姓名/Name,E-mail\n1,张三,z@example.edu":  "2 1|张三||1||z@example.edu",
		"学号,姓,名\n1,欧阳,修\n2,Li,Si":                           "2 1|欧阳修||1; 3 2|Si Li||2",
		"login,Surname,Name\na,Stone,Ada\nb,Ray,Bob Ray":    "2 a|Ada Stone||; 3 b|Bob Ray||",
		"login,First name,Name\na,Ada,Stone":                "2 a|Ada Stone||",
		"login,Name,First name,Last name\na,Al,Alan,Turing": "2 a|Al||",
		"login,name,name\na,Ann,Coach":                      "2 a|Ann||",

		"班级,姓名,学号,姓名,学号\n一班,张三,1,李四,2\n二班,王五,3,,":           "2 1|张三||1|一班|; 3 3|王五||3|二班|; 2 2|李四||2|一班|",
		"学号,姓名\n1,张三\n二班名单\n姓名,学号,学校\n李四,2,南大":              "2 1|张三||1; 3 二班名单|||二班名单 !note_row ?nameless_row; 5 2|李四|南大|2",
		"username,name\n用户名,姓名\nann,Ann":                    "3 ann|Ann||",
		"username,password\nuser1,password1\nuser,password": "2 user1|||; 3 user|||",

		"username,name\nsum,Sam Um\nTotal,2":           "2 sum|Sam Um||; 3 Total|2|| !total_of_people",
		"序号,学号,姓名\n1,7,张三\n合计,1,":                      "2 7|张三||7; 3 1|||1 !total_of_people",
		"学号,姓名\n1,张三\n2,李四\n共2人,\n制表人,王老师":             "2 1|张三||1; 3 2|李四||2; 4 共2人|||共2人 !total_of_people; 5 制表人|王老师||制表人 !note_row",
		"学号,姓名\n1,张三\nabc,Ann":                         "2 1|张三||1; 3 abc|Ann||abc ?odd_number",
		"学号,姓名\n浙A01,张三\n浙A02,李四":                      "2 浙A01|张三||浙A01; 3 浙A02|李四||浙A02",
		"username,name\nann,Ann\n制表人,王老师":              "2 ann|Ann||; 3 制表人|王老师|| ?odd_username",
		"username,name\nann,Lee, Ann":                  "2 ann|Lee|| ?extra_cells",
		"username,email\nann,安@example.edu":            "2 ann||| ?address_left_out",
		"username,email\nann,ann at example.edu":       "2 ann||| ?address_left_out",
		"学号;姓名\n2026001.0;A\n2,026,002;B\n2 026 003;C": "2 2026001|A||2026001 ?number_mended; 3 2026002|B||2026002 ?number_mended; 4 2026003|C||2026003 ?number_mended",
		"学号\n2.026.001":                                "2 2.026.001|||2.026.001 ?number_formatted",
		"username\n12.0":                               "2 12.0||| ?number_formatted",
		"username,学号\nann,7\nbob,7":                    "2 ann|||7; 3 bob|||7 ?repeated_number",
		"学号\n011\n012\n013\n014\n15":                   "2 011|||011; 3 012|||012; 4 013|||013; 5 014|||014; 6 15|||15 ?short_number",
	} {
		if got := summary(t, []byte(file)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", file, got, want)
		}
	}
}

func TestMergedCellsCoverTheirRowsAndHiddenRowsAreDoubted(t *testing.T) {
	book := excelize.NewFile()
	defer book.Close()
	for i, row := range [][]any{
		{"学校", "班级", "学号", "姓名", "联系方式", nil, "队名"}, {nil, nil, nil, nil, "邮箱", "电话"},
		{"甲", "一班", "1", "张三", "z@example.edu", nil, "A"}, {nil, nil, "2", "李四", nil, nil, "B"},
		{nil, "二班", "3", "王五", nil, nil, "C"}, {nil, nil, "4", "赵六", nil, nil, "D"},
	} {
		must(0, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	for cells := range strings.FieldsSeq("A1:A2 B1:B2 C1:C2 D1:D2 E1:F1 G1:G2 A3:A5 B3:B4") {
		must(0, book.MergeCell("Sheet1", cells[:2], cells[3:]))
	}
	must(0, book.SetRowVisible("Sheet1", 4, false))
	file := must(book.WriteToBuffer()).Bytes()
	const want = "3 1|张三|甲|1|一班|z@example.edu; 4 2|李四|甲|2|一班| ?hidden_row; 5 3|王五|甲|3|二班|; 6 4|赵六||4"
	if got := summary(t, file); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if teams := must(roster.ReadTeams(file, "")).Teams; teams[len(teams)-2].School != "甲" || teams[len(teams)-1].School != "" {
		t.Errorf("as teams, got %+v", teams)
	}
}

func TestRowsAboveTheHeaderAreNamed(t *testing.T) {
	r := read(t, []byte("报名表,2026\n\n6,赵六\n学号,姓名\n7,张三"), roster.Options{})
	if got := fmt.Sprint(r.Titles); got != "[{ 1 报名表 2026} { 3 6 赵六}]" {
		t.Errorf("got %s", got)
	}
}

func TestGapsAreFilledOnlyIfTheUserSaysSo(t *testing.T) {
	file := []byte("班级,学号\n一班,1\n,2\n,3")
	if r := read(t, file, roster.Options{}); !r.HasGaps || r.People[2].Class != "" {
		t.Errorf("got %+v", r)
	}
	if r := read(t, file, roster.Options{FillDown: true}); !r.HasGaps || r.People[2].Class != "一班" {
		t.Errorf("filled down, got %+v", r)
	}
}

func TestColumnsAreNamedAndCanBeReassigned(t *testing.T) {
	type chosen = map[string]roster.Field
	for _, c := range []struct {
		file          string
		options       roster.Options
		fields, first string
	}{
		{"ID,学号,姓名,,备注\n1,7,张三,x", roster.Options{}, "A ignored B student_number C name D ignored E ignored", "2 7|张三||7"},
		{"ID,学号\n1,7", roster.Options{Columns: chosen{"A": "student_number"}}, "A student_number B ignored", "2 1|||1"},
		{"学号,学院\n7,理", roster.Options{Columns: chosen{"B": "ignored"}}, "A student_number B ignored", "2 7|||7"},
		{"学号,x,学校\n7,a\n姓名,学号,y\n李四,8,b", roster.Options{Columns: chosen{"B": "username", "2C": "username"}},
			"A student_number B username C school 2A name 2B student_number 2C username", "2 a|||7; 4 b|李四||8"},
		{"Liste\nMatrikel;Wer\n7;Ann", roster.Options{}, "A ignored B ignored", ""},
		{"Liste\nMatrikel;Wer\n7;Ann", roster.Options{Columns: chosen{"A": "student_number", "B": "name"}}, "A student_number B name", "3 7|Ann||7"},
		{"7,Ann", roster.Options{Headerless: true, Columns: chosen{"A": "username", "B": "name"}}, "A username B name", "1 7|Ann||"},
	} {
		r := read(t, []byte(c.file), c.options)
		var fields []string
		for _, column := range r.Columns {
			fields = append(fields, column.Key, string(column.Field))
		}
		if got := strings.Join(fields, " "); got != c.fields || summaryOf(r) != c.first {
			t.Errorf("%q with %v: got %s and %s", c.file, c.options.Columns, got, summaryOf(r))
		}
	}
	file := []byte("username,a,b\nann,x,y")
	wantRefused(t, "field_twice", file, roster.Options{Columns: chosen{"B": "name", "C": "name"}})
	wantRefused(t, "no_column", file, roster.Options{Columns: chosen{"D": "name"}})
	wantRefused(t, "no_field", file, roster.Options{Columns: chosen{"B": "age"}})
	wantRefused(t, "too_many_rows", []byte("学号,学号\n"+strings.Repeat("1,2\n", 10_001)), roster.Options{})
}

func TestAPasswordIsReadAsItStandsAndIsNoSample(t *testing.T) {
	for _, password := range []string{"-Dash2026pw", "two  spaces", "'apostrophe", "'=both at once"} {
		file := []byte("team,username,password\nOwls,ann," + password + " \n")
		r := read(t, file, roster.Options{})
		member := must(roster.ReadTeams(file, "")).Teams[0].People[0]
		if r.People[0].Password != password || member.Password != password || r.Columns[2].Sample != "" {
			t.Errorf("%q: got %+v, and in a team %q", password, r, member.Password)
		}
	}
}
