package api_test

import (
	"encoding/json"
	"strings"
	"testing"

	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
	"quarry/internal/site/access"
)

// failing passes the sample, and fails some secret tests.
func failing(tests ...string) result.Report {
	report := wrong
	report.Tests = []result.TestResult{{Name: "sample/1", Sample: true, Verdict: result.Accepted}}
	for _, name := range tests {
		report.Tests = append(report.Tests, result.TestResult{Name: name, Verdict: result.WrongAnswer})
	}
	return report
}

func mismatching(inputs ...string) result.Report {
	report := wrong
	for _, input := range inputs {
		row := puzzle.Row{Args: []json.RawMessage{[]byte(input)}, Expected: []byte(input + "0")}
		report.Cases = append(report.Cases, puzzle.Case{Row: row, Match: input == "1"})
	}
	return report
}

func TestProgressCountsStudentsByTheirLatestTries(t *testing.T) {
	s := newClassScene(t)
	teacher, student, classmate := s.by["teacher"], s.by["student"], s.by["classmate"]
	s.addVersion(teacher, "riddle")
	s.Query(t, `UPDATE problem_versions SET problem = problem || '{"tests": [{"name": "sample/1"}, {"name": "secret/big"}, {"name": "secret/empty"}]}'`)
	s.homework(teacher, "week", "cs", nil, "hush sum riddle")
	s.Query(t, `UPDATE problem_versions SET kind = 'puzzle',
		facts = facts || '{"puzzle": {"params": [{"name": "n", "type": "int"}], "returns": "int"}}'
		WHERE problem_id = (SELECT id FROM problems WHERE slug = 'riddle')`)
	others := map[string]user{}
	for _, name := range []string{"idle", "quick", "unlucky", "cheat"} {
		others[name] = s.account(name, access.Contestant)
		teacher.do("PUT /classes/cs/members/"+name, nil)
	}
	teacher.do("POST /contests/week/entries", nil)
	teacher.do("PUT /contests/week/entries/cheat", object{"disqualified": true})
	for _, slug := range []string{"hush", "sum"} {
		s.play(student, "week", slug, 1, failing("secret/old"))
		s.play(student, "week", slug, 2, failing("secret/big", "secret/empty"))
		s.play(student, "week", slug, 3, failed)
		s.play(classmate, "week", slug, 1, failing("secret/empty"))
	}
	s.play(others["quick"], "week", "hush", 1, right)
	s.play(others["quick"], "week", "hush", 2, failing("secret/big"))
	s.play(others["unlucky"], "week", "hush", 1, failed)
	s.play(others["cheat"], "week", "hush", 1, failing("secret/big"))
	s.play(teacher, "week", "hush", 1, failing("secret/big"))
	s.play(student, "week", "riddle", 1, mismatching("3", "7", "1"))
	s.play(classmate, "week", "riddle", 1, mismatching("7", "1"))

	teacher.get("/contests/week/progress").
		has("entrants not_started", "5 [idle]").
		has("problems: slug solved waiting not_started", "hush 1 [unlucky] [idle]; sum 0 [] [idle quick unlucky]; riddle 0 [] [idle quick unlucky]").
		has("problems.0.stuck: user tries", "student 2; classmate 1").
		has("problems.0.tests: number name entrants", "3 secret/empty 2; 2 secret/big 1").
		has("problems.1.tests: number name entrants", "3 - 2; 2 - 1"). // sum is borrowed
		has("problems.2.inputs: call expected entrants", "Puzzle(7) 70 2; Puzzle(3) 30 1")

	page := (&scene{t: t, cast: []user{teacher}}).pageDoors()[0].read("GET /contests/week/progress", nil)
	for text, want := range map[string]int{"secret/empty": 1, "secret/old": 0, "Puzzle(7)": 1, "have only numbers": 1, "王小明": 3} {
		if got := strings.Count(page, text); got != want {
			t.Errorf("the page has %q %d times, want %d:\n%s", text, got, want, page)
		}
	}
}
