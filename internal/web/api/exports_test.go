package api_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"quarry/internal/testenv"
)

func TestAnExportedBoardKeepsNamesAsText(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "icpc", nil, "a b")
	u := s.entrant("007", "r")
	s.admin.do("PATCH /users/007", object{"name": `=SUM(1,"2")`, "school": "＠南大", "student_number": "000123456789012345678"})
	s.play(u, "r", "a", 1, wrong)
	s.play(u, "r", "a", 45, right)
	s.submitAt(u, "r", "b", 50)

	csv := s.admin.get("/contests/r/leaderboard.csv")
	const want = "\ufeffrank,user,name,school,student_number,official,points,solved,penalty,qualified,a,b\r\n" +
		`1,007,"'=SUM(1,""2"")",'＠南大,000123456789012345678,true,1,1,65,false,try 2 at 45 min,1 pending` + "\r\n"
	if string(csv.Body) != want || csv.Header.Get("Content-Disposition") != "attachment; filename=r-leaderboard.csv" {
		t.Errorf("got %v %q, want %q", csv.Header, csv.Body, want)
	}
	u.get("/contests/r/leaderboard.csv").mentions("007").hides("000123")
	s.admin.get("/contests/r/leaderboard.csv?public=true").mentions("007").hides("000123")

	book := testenv.Must(excelize.OpenReader(bytes.NewReader(s.admin.get("/contests/r/leaderboard.xlsx").Body)))(t)
	defer book.Close()
	for cell, want := range map[string]string{"B2": "007", "C2": `=SUM(1,"2")`, "D2": "＠南大", "E2": "000123456789012345678", "I2": "65"} {
		got, kind := testenv.Must(book.GetCellValue("Sheet1", cell))(t), testenv.Must(book.GetCellType("Sheet1", cell))(t)
		if got != want || (kind == excelize.CellTypeInlineString) != (cell != "I2") || testenv.Must(book.GetCellFormula("Sheet1", cell))(t) != "" {
			t.Errorf("%s is %q of type %d, want %q", cell, got, kind, want)
		}
	}
}

func TestSourcesAreFiledByProblemAndEntrant(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "icpc", nil, "a b")
	ann, li := s.entrant("ann", "r"), s.entrant("李", "r")
	s.judge(li.do("POST /submissions", form{"contest": "r", "problem": "b", "language": "python", "source=x.py": "# \xd6\xd0\r\n"}).pick("id"), right)
	ann.submit("", "sum")
	for range 50 {
		ann.submit("r", "a")
	}
	files := s.admin.get("/contests/r/sources.zip").unzip()
	if len(files) != 51 || files["b/李/1-accepted.py"] != "# 中\n" || files["a/ann/52-pending.c"] != "int main() {}" {
		t.Errorf("got %s", strings.Join(slices.Sorted(maps.Keys(files)), " "))
	}
}
