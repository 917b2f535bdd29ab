package api_test

import (
	"archive/zip"
	"io"
	"maps"
	"strings"
	"testing"

	"quarry/internal/site/access"
)

const teamImport = "POST /contests/r/teams/import"

func applied(files form) form {
	files = maps.Clone(files)
	files["apply"] = "true"
	return files
}

// importAgain checks that nothing changes, not even the contest's revision.
func (s *site) importAgain(t *testing.T, files form) {
	t.Helper()
	const state = `SELECT revision, (SELECT count(*) FROM audit), (SELECT json_agg(u ORDER BY id)::text FROM users u) FROM contests`
	before := s.Query(t, state)
	s.admin.do(teamImport, applied(files)).hides(`"create"`, `"update"`, `"password"`)
	if after := s.Query(t, state); after != before {
		t.Errorf("importing again changed\n%v\nto\n%v", before, after)
	}
}

func TestARosterMakesTeamsAndAccountsOnceAndSkipsTheBad(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	s.entrant("alone", "r")
	s.entrant("busy", "r").submit("r", "sum")
	s.account("teacher", access.Setter)
	roster := form{"file=a.csv": `队名,学校,座位,队员1,队员2,教练
		猫头鹰,南大,A1,张三(001),alone,赵
		Larks,,A2,cat,teacher
		Twice,,,dan,CAT
		Late,,,eve,busy
		larks,,,fay
		Spaced,,,gus,Hal Ray
		,,,ida`}

	const planned = "猫头鹰 create [alone]; Larks create -; Twice skip -; Late skip -; larks skip -; Spaced skip -;  skip -"
	s.admin.do(teamImport, roster).has("teams: name action absorbed", planned).has("ignored", "[教练]").
		mentions("is in the team", "has begun to compete alone", "already has a team called", "Hal Ray", "student numbers (1 of them)").hides(`"password"`)
	s.admin.get("/users?search=cat").has("items: username", "")

	done := s.admin.do(teamImport, applied(roster)).has("teams: name action absorbed", planned)
	s.stranger.do("POST /tokens", login("001", done.pick("teams.0.members.0.password")))
	s.admin.get("/users").has("items: username name school student_number role",
		"001 张三 南大 001 contestant; admin    admin; alone    contestant; busy    contestant; cat    contestant; teacher    setter")
	s.admin.get("/contests/r/teams").has("items: name members school seat", "Larks [teacher cat] - A2; 猫头鹰 [alone 001] 南大 A1")
	s.importAgain(t, roster)

	// Two teams swap members. One that is skipped frees nobody.
	s.admin.do(teamImport, applied(form{"file=a.csv": "team,members\n猫头鹰,001 cat\nLarks,teacher busy"})).
		has("teams: action", "skip; skip")
	s.admin.do(teamImport, applied(form{"file=a.csv": "team,members\n猫头鹰,001 cat\nLarks,alone busy", "merge": "true"})).
		has("teams: action leaving absorbed seat", "update [alone] - A1; update [teacher cat] [busy] A2")
	s.admin.get("/contests/r/entries").has("items: user members", "Larks [alone busy]; 猫头鹰 [001 cat]")
}

func TestAnOrganiserImportsTeamsButMakesAndChangesNoAccount(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	s.entrant("ann")
	roster := applied(form{"file=a.csv": "team,username,name\nOwls,ann,Renamed\nLarks,bob,Bob"})
	s.staff("olga", "organiser", "r").do(teamImport, roster).has("teams: action", "create; skip").mentions("only an admin")
	s.admin.get("/users").has("items: username name", "admin ; ann ; olga ")
}

var registered = form{
	"file=groups.json":        `[{"id": "3", "name": "Students"}, {"id": 4, "name": "Guests", "hidden": true}]`,
	"file=organizations.json": `[{"id": "u1", "name": "TU", "formal_name": "Taihu University"}]`,
	"file=teams.json": `[
		{"id": "007", "label": "7", "name": "Owls", "group_ids": ["3"], "organization_id": "u1", "location": {"description": "Hall 2"}, "members": "Ann\nBob"},
		{"id": "8", "label": "B8", "name": "l", "display_name": "Larks", "group_ids": [4], "organization_id": null, "location": {"x": 1}},
		{"id": "9", "name": "Absent"}]`,
	"file=accounts.yaml": `
- {id: a, username: owls, password: 00123456, type: team, team_id: 007}
- {id: b, username: team008, type: Team, name: Cat}
- {id: c, username: boss, password: long enough, type: admin}
- {id: d, username: lost, type: team, team_id: 99}`,
}

func zipOfFiles(t *testing.T, files form) string {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for key, text := range files {
		entry, err := archive.Create("package/" + strings.TrimPrefix(key, "file="))
		check(t, err)
		_, err = io.WriteString(entry, text)
		check(t, err)
	}
	check(t, archive.Close())
	return content.String()
}

func TestARegistrationSystemsFilesGiveTheSameTeamsHoweverTheyCome(t *testing.T) {
	singly := func(names ...string) (steps []form) {
		for _, name := range names {
			steps = append(steps, form{"file=" + name: registered["file="+name]})
		}
		return steps
	}
	withOthers := maps.Clone(registered)
	withOthers["contest.json"] = "{}"
	s := newSite(t)
	for name, steps := range map[string][]form{
		"together":     {registered},
		"zipped":       {{"file=a.zip": zipOfFiles(t, withOthers)}},
		"singly":       singly("groups.json", "organizations.json", "teams.json", "accounts.yaml"),
		"schools last": singly("teams.json", "groups.json", "accounts.yaml", "organizations.json"),
	} {
		t.Log(name)
		s.contest("r", "icpc", nil, "sum")
		for _, files := range steps {
			s.admin.do(teamImport, applied(files))
		}
		s.admin.get("/contests/r/teams").has("items: name members school seat external_id label group official",
			"Larks [team008] - B8 8 B8 Guests false; Owls [owls] Taihu University Hall 2 007 7 Students true")
		s.importAgain(t, steps[len(steps)-1])
		s.admin.do(teamImport, registered).has("teams: action", "keep; keep; wait").
			has("unplaced: username", "boss; lost").has("teams.0.members: name keeps_password", "Ann, Bob true")
		s.admin.do("DELETE /contests/r", nil)
	}
	s.stranger.do("POST /tokens", login("owls", "00123456"))
	s.admin.get("/users").has("items: username", "admin; owls; team008")

	s.contest("r", "icpc", nil, "sum")
	tabbed := form{
		"file=groups.tsv":   "File_Version\t1\r\n3\tStudents\r\n",
		"file=teams2.tsv":   "File_Version\t2\r\n1\t447\t3\t\"Quoted\" Owls\tTaihu University\tTU\tCHN\tINST-1\r\n",
		"file=accounts.tsv": "accounts\t1\r\nteam\tOwls\tteam-001\tlong enough\r\njudge\tJo\tjo\tlong enough\r\n",
	}
	s.admin.do(teamImport, applied(tabbed))
	s.admin.get("/contests/r/teams").has("items: name members school group", `"Quoted" Owls [team-001] Taihu University Students`)
	s.importAgain(t, tabbed)
	s.admin.do(teamImport, applied(form{"file=teams.yaml": "- {id: 1, name: Renamed}"})).has("teams: action members.0.username", "update team-001")
}

func TestAFileOfTeamsThatCannotBeReadSaysWhy(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	for want, files := range map[string]form{
		"422 missing_field":         {},
		"422 no_team_header":        {"file=a.csv": "username\nann"},
		"422 one_roster":            {"file=a.csv": "team,members", "file=b.csv": "team,members"},
		"422 no_teams_listed":       {"file=a.csv": "team,members"},
		"422 value_too_long":        {"file=groups.yaml": "- {id: 1, name: " + strings.Repeat("x", 501) + "}"},
		"422 bad_team_file":         {"file=teams.json": `[{"id": "1",}]`},
		"422 not_a_list_of_objects": {"file=accounts.yaml": "username: ann"},
		"422 unknown_team_file":     {"file=list.json": `[{"id": "1", "name": "Owls"}]`},
		"422 needs_own_id":          {"file=teams.json": `[{"id": "1"}, {"id": 1}]`},
		"422 too_few_columns":       {"file=teams2.tsv": "File_Version\t2\n1 2 3 Owls"},
		"413 team_files_too_large":  {"file=a.zip": zipOfFiles(t, form{"teams.json": strings.Repeat(" ", 9<<20)})},
	} {
		s.admin.refused(want, teamImport, files)
	}
}
