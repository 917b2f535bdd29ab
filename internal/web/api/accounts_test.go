package api_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"quarry/internal/site/access"
	"quarry/internal/testenv"
)

func login(username, password string) object {
	return object{"username": username, "password": password}
}

func TestARegistrarsListIsPreviewedImportedAndImportedAgain(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"entry": "invitation"}, "a")
	s.account("0900", access.Setter)
	s.entrant("0800")
	file := testenv.Must(simplifiedchinese.GBK.NewEncoder().String(strings.Join([]string{
		"2026年程序设计竞赛报名表;;;", "", "序号;学号;姓名;学校", "1;0012;张三;南京大学", "2;0013;李四;东南大学", "3;0012;王五;南京大学",
		"4;;赵六;南京大学", "5;2.02E+11;孙七;南京大学", "6;a b;周八;南京大学", "7;0900;吴九;南京大学", "8;0800;郑十;南京大学",
	}, "\r\n")))(t)
	preview := s.admin.do("POST /users/import", form{"file=名单.csv": file, "contest": "r"}).
		has("items: line action", "4 create; 5 create; 6 skip; 7 skip; 8 skip; 9 skip; 10 skip; 11 take_over").hides("password")
	for i, cause := range []string{"Line 4 has the same", "no username", "rounded this number", "A username has", "a setter's"} {
		if got := preview.pick(fmt.Sprint("items.", i+2, ".error")); !strings.Contains(got, cause) {
			t.Errorf("line %d is skipped for %q, want %q", i+6, got, cause)
		}
	}
	s.admin.get("/users").has("items: username", "0800; 0900; admin")

	made := s.admin.do("POST /users/import", form{"file=名单.csv": file, "contest": "r", "apply": "true"}).has("items.7.password", "-")
	password := made.pick("items.0.password")
	if len(password) != 12 || password == made.pick("items.1.password") {
		t.Fatalf("got the passwords %s", made.pick("items: password"))
	}
	const columns = "items: user name school student_number"
	s.admin.get("/contests/r/leaderboard").has(columns, "0012 张三 南京大学 0012; 0013 李四 东南大学 0013; 0800 郑十 南京大学 0800")

	s.admin.do("PUT /contests/r/entries/0013", object{"disqualified": true})
	s.admin.do("POST /users/import", form{"file=a.csv": "Student ID,Name,Password\n0012,张叁,another password\n0013,李四,\n0014,Ann,short", "contest": "r", "apply": "true"}).
		has("items: action password", "update -; update -; skip -")
	s.admin.get("/contests/r/leaderboard").has(columns, "0012 张叁 南京大学 0012; 0800 郑十 南京大学 0800")
	student := s.stranger
	student.Token = s.stranger.do("POST /tokens", login("0012", password)).pick("token")
	student.submit("r", "a")
}

func TestARostersEncodingIsNamedAndCanBeOverruled(t *testing.T) {
	s := newSite(t)
	const inBig5 = "username,name\nann,\xb1\x69\xa4\x54\n" // which passes for a Western encoding
	s.admin.do("POST /users/import", form{"file=a.csv": inBig5}).has("items: encoding", "windows-1252").hides("張三")
	s.admin.do("POST /users/import", form{"file=a.csv": inBig5, "encoding": "big5", "apply": "true"}).
		has("items: encoding name", "big5 張三")
	s.admin.get("/users?search=ann").has("items: name", "張三")
	s.admin.do("POST /users/import", form{"file=a.csv": "username,name\nbob,張三"}).has("items: encoding name", "- 張三")
	s.admin.refused("422 unknown_encoding", "POST /users/import", form{"file=a.csv": inBig5, "encoding": "klingon"})
}

func TestAFileThatIsNoListOfPeopleIsRefused(t *testing.T) {
	s := newSite(t)
	for file, want := range map[string]string{
		"": "422 no_header", "ann,North\nbob,South": "422 no_header", "PK\x03\x04 torn": "422 bad_sheet", "\xd0\xcf\x11\xe0 old": "422 bad_sheet",
		"username\n" + strings.Repeat("x\n", 20_001): "413 too_many_rows", strings.Repeat("x", 2<<20+1): "413 request_too_large",
	} {
		s.admin.refused(want, "POST /users/import", form{"file=a.csv": file, "apply": "true"})
	}
	s.admin.refused("404 no_contest", "POST /users/import", form{"file=a.csv": "username\nann", "contest": "none", "apply": "true"})
	s.admin.get("/users").has("items: username", "admin")
}

func TestAnAdminManagesAccounts(t *testing.T) {
	s := newSite(t)
	ann := s.entrant("ann")
	s.admin.do("PATCH /users/ANN", object{"role": "setter", "school": "North"}).has("username role", "ann setter")
	ann.get("/me").has("role", "setter")
	s.admin.get("/users?search=nor").has("items: username", "ann")
	s.admin.get("/users?limit=1&cursor="+s.admin.get("/users?limit=1").pick("next")).has("items: username", "ann")

	s.admin.do("PATCH /users/ann", object{"password": "a new password"})
	ann.refused("401 bad_token", "GET /me", nil)
	ann.Token = s.stranger.do("POST /tokens", login("ann", "a new password")).pick("token")
	s.admin.do("PATCH /users/ann", object{"disabled": true})
	ann.refused("401 bad_token", "GET /me", nil)
	s.stranger.refused("403 disabled", "POST /tokens", login("ann", "a new password"))
	s.admin.do("PATCH /users/ann", object{"disabled": false})
	ann.get("/me")

	s.admin.refused("409 last_admin", "PATCH /users/admin", object{"disabled": true})
	s.admin.refused("404 no_user", "PATCH /users/nobody", object{"name": "x"})
	s.admin.refused("422 bad_password", "PATCH /users/ann", object{"password": "short"})
	s.admin.refused("422 bad_text", "PATCH /users/ann", object{"name": "two\nlines"})
	s.admin.refused("422 bad_text", "PATCH /users/ann", object{"school": "\x1b[32mgreen"})

	s.admin.do("PATCH /site", object{"registration_open": false})
	s.stranger.get("/site").has("registration_open", "false")
	s.stranger.refused("403 registration_closed", "POST /users", login("bob", testenv.Password))
	s.admin.do("POST /users", login("bob", testenv.Password))
}
