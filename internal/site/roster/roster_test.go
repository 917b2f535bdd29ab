package roster_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"quarry/internal/base/sheet"
	"quarry/internal/site/roster"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func summary(t *testing.T, file []byte) string {
	t.Helper()
	return summaryOf(read(t, file, roster.Options{}))
}

func read(t *testing.T, file []byte, options roster.Options) roster.Roster {
	t.Helper()
	r, err := roster.Read(file, options)
	if err != nil {
		t.Fatalf("%.80q: %v", file, err)
	}
	return r
}

// summaryOf has each person's place, username, name, school and student number, and whatever else there is.
func summaryOf(r roster.Roster) string {
	var lines []string
	for _, p := range r.People {
		line := fmt.Sprintf("%s%d %s|%s|%s|%s", p.Sheet, p.Line, p.Username, p.Name, p.School, p.StudentNumber)
		if p.Class+p.Email != "" {
			line += "|" + p.Class + "|" + p.Email
		}
		if p.NoPerson != nil {
			line += " !" + p.NoPerson.Code
		}
		for _, doubt := range p.Doubts {
			line += " ?" + doubt.Code
		}
		if p.Mangled {
			line += " mangled"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestTextIsReadAsPeopleSaveIt(t *testing.T) {
	const plain, both = "学号,姓名,学校\n0012,张三,南大\n0013,Li Si,东大\n", "2 0012|张三|南大|0012; 3 0013|Li Si|东大|0013"
	for name, c := range map[string][2]string{
		"plain":              {plain, both},
		"a mark and CRLF":    {"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"), both},
		"GBK and semicolons": {must(simplifiedchinese.GBK.NewEncoder().String(strings.ReplaceAll(plain, ",", ";"))), both},
		"UTF-16 and tabs":    {must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, ",", "\t"))), both},
		"padding with NULs":  {strings.ReplaceAll(plain, "三", "三\x00"), both},
		"full-width commas":  {strings.ReplaceAll(plain, ",", "，"), both},
		"marks of text":      {"Student No.,Full name,School (in full)\n\"=\"\"0012\"\"\", 张三 ,南大\n'００１３,Li  Si,东大", both},
		"a title and gaps":   {"报名表, 2026\n\n序号,姓 名,学号\n1,张三,0012\n,,\n序号,姓 名,学号\n2,李四,0013", "4 0012|张三||0012; 7 0013|李四||0013"},
		"usernames":          {"username\nann\nuser\n", "2 ann|||; 3 user|||"},
		"quoted cells":       {"username,name,school\nann, \"Lee, Ann\",\"North\nCampus\"\nbob,Bob,", "2 ann|Lee, Ann|North Campus|; 4 bob|Bob||"},
		"an unpaired quote":  {"username,name,remark\n\nann,Ann,\"late\nbob,Bob \"B\",\n\ncy,Cy,", `3 ann|Ann||; 4 bob|Bob "B"||; 6 cy|Cy||`},
		"a rounded number":   {"学号\n2.02301E+11", "2 2.02301E+11|||2.02301E+11 mangled"},
	} {
		if got := summary(t, []byte(c[0])); got != c[1] {
			t.Errorf("%s: got %s, want %s", name, got, c[1])
		}
	}
}

func TestEveryVisibleSheetOfAWorkbookIsRead(t *testing.T) {
	book := excelize.NewFile()
	defer book.Close()
	for _, s := range []struct {
		name string
		rows [][]any
	}{
		{"Sheet1", [][]any{{"How to fill this in"}, {"学号"}, {"as on the card"}}},
		{"一班", [][]any{{"报名表"}, {}, {"学号", "姓名"}, {"0012", "张三"}, {13, "李四"}, {202301010014, "王五"}, {320102200001010015, "赵六"}}},
		{"old", [][]any{{"学号", "姓名"}, {"0099", "Gone"}}},
		{"二班", [][]any{{"姓名", "学校", "学号"}, {"孙七", "南大", "0016"}}},
	} {
		must(book.NewSheet(s.name))
		for i, row := range s.rows {
			must(0, book.SetSheetRow(s.name, fmt.Sprint("A", i+1), &row))
		}
	}
	must(0, book.SetSheetVisible("old", false))
	must(0, book.SetCellStyle("一班", "A5", "A5", must(book.NewStyle(&excelize.Style{CustomNumFmt: new("0000")}))))
	must(0, book.SetCellStyle("一班", "A6", "A6", must(book.NewStyle(&excelize.Style{NumFmt: 11}))))
	got := strings.Split(summary(t, must(book.WriteToBuffer()).Bytes()), "; ")
	unread := read(t, must(book.WriteToBuffer()).Bytes(), roster.Options{}).UnreadSheets
	if !slices.Equal(unread, []string{"Sheet1", "old"}) {
		t.Errorf("the sheets that are named as unread are %q", unread)
	}
	if len(got) != 5 || !strings.HasSuffix(got[3], "mangled") {
		t.Fatalf("got %q, want five people, of whom the fourth has more digits than a spreadsheet keeps", got)
	}
	want := []string{"一班4 0012|张三||0012", "一班5 0013|李四||0013", "一班6 202301010014|王五||202301010014", "二班2 0016|孙七|南大|0016"}
	if got = slices.Delete(got, 3, 4); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOurOwnSheetsComeBackAsTheyWere(t *testing.T) {
	table := sheet.Table{{"username", "name", "student_number"}, {"ann", "=1+1", "0012"}}
	var csv, xlsx strings.Builder
	must(0, errors.Join(sheet.WriteCSV(&csv, table.Rows), sheet.WriteXLSX(&xlsx, table.Rows)))
	for _, file := range []string{csv.String(), xlsx.String()} {
		if got, want := summary(t, []byte(file)), "2 ann|=1+1||0012"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzPeopleComeFromLinesOfTheFileInOrder(f *testing.F) {
	f.Add("ann,\"Ann\nbob,\"\"\"\n\n\"cy\"x,\"a\nb\"")
	f.Fuzz(func(t *testing.T, rows string) {
		r, _ := roster.Read([]byte("username,name\n"+rows), roster.Options{}) // it may be refused
		if len(r.Columns) > 2 {
			return // it may have blocks, which are read one after another
		}
		last := 1
		for _, p := range r.People {
			if p.Line <= last || p.Line > 2+strings.Count(rows, "\n")+strings.Count(rows, "\r") {
				t.Fatalf("line %d comes after line %d", p.Line, last)
			}
			last = p.Line
		}
	})
}

func TestTheEncodingIsReportedAndCanBeNamed(t *testing.T) {
	western := sample("western.csv") // This is valid GBK too.
	r := read(t, western, roster.Options{})
	if got := summaryOf(r); r.Encoding != "gbk" || strings.Count(got, "!garbled_row") != 2 {
		t.Errorf("with no name: got %s in %q; want gbk, and neither row imported", got, r.Encoding)
	}
	if sample := (roster.Sample{Encoding: "windows-1252", Text: "Jörg Müller"}); !slices.Contains(r.Samples, sample) {
		t.Errorf("the samples to choose by are %q", r.Samples)
	}
	if got := summaryOf(read(t, western, roster.Options{Encoding: "gbk"})); strings.Count(got, "?perhaps_misread") != 2 {
		t.Errorf("named as gbk: got %s; want both rows doubted, and imported", got)
	}
	r = read(t, western, roster.Options{Encoding: "latin1"})
	const want = "2 u1|Jörg Müller|Universität Köln|; 3 u2|Inês Gonçalves|Porto|"
	if got := summaryOf(r); r.Encoding != "windows-1252" || got != want {
		t.Errorf("as latin1: got %s in %q", got, r.Encoding)
	}
	if r := read(t, []byte("学号\n1\n"), roster.Options{}); r.Encoding != "" {
		t.Errorf("UTF-8: got %q; want no name", r.Encoding)
	}
	wantRefused(t, "unknown_encoding", western, roster.Options{Encoding: "klingon"})
}
