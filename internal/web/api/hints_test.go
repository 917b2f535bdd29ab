package api_test

import (
	"net/http"
	"slices"
	"sync"
	"testing"

	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

const (
	firstHint  = "Think of <b>sums</b>."
	secondHint = "Add them."
)

// addRiddle makes a ready version of a puzzle that has two hints, and a starter in Python.
func (s *site) addRiddle() {
	s.addVersion(s.admin, "riddle")
	s.Query(s.t.(*testing.T), `
		UPDATE languages SET puzzles = true, syntax = id;
		UPDATE problem_versions SET
			facts = facts || '{"kind": "puzzle", "templates": {"python": "broken"}, "puzzle":
				{"params": [{"name": "n", "type": "int"}], "returns": "int", "examples": [], "hint_count": 2}}',
			problem = problem || '{"secret": {"hints": [{"en": "`+firstHint+`"}, {"en": "`+secondHint+`", "zh": "相加。"}]}}'
		WHERE id = (SELECT max(id) FROM problem_versions)`)
}

func newPuzzleSite(t *testing.T) *site {
	s := newSite(t)
	s.addRiddle()
	s.admin.do("POST /problems/riddle/versions/1/publish", nil)
	return s
}

// pageReply is a page as a user gets it, in a browser that they have not used before.
func (s *site) pageReply(u user, path string) reply {
	return reply{testenv.Reply{Body: []byte(s.page(u, path))}, s.t, u.name + ": " + path}
}

func hint(number int) object { return object{"number": number} }

func TestHintsComeOneAtATimeAndAreRemembered(t *testing.T) {
	s := newPuzzleSite(t)
	const hints = "/problems/riddle/hints"
	ann, bob := s.entrant("ann"), s.entrant("bob")
	ann.get("/problems/riddle").has("puzzle.hints puzzle.repairs starters.python", "2 [python] broken").hides("sums", secondHint)
	ann.get(hints).has("items total", "[] 2")
	s.stranger.refused("401 bad_token", "POST "+hints, hint(1))
	ann.refused("409 hints_in_order", "POST "+hints, hint(2))
	ann.refused("404 no_hint", "POST "+hints, hint(3))
	ann.refused("404 no_puzzle", "POST /problems/sum/hints", hint(1))

	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() {
			if r := ann.send("POST "+hints, hint(1)); r.Status != http.StatusOK || r.pick("items") != "["+firstHint+"]" {
				t.Errorf("got %d %s, want the first hint alone", r.Status, r.Body)
			}
		})
	}
	clicks.Wait()
	s.pageReply(ann, "/problems/riddle").mentions("Think of &lt;b&gt;sums", "Show hint 2 of 2").hides(secondHint)
	bob.get(hints).has("items", "[]")

	ann.do("POST "+hints, hint(2))
	ann.do("POST "+hints, hint(1)).mentions(secondHint) // from a stale tab
	inChinese := reply{testenv.Must(ann.Do(http.MethodGet, hints, nil, "Accept-Language", "zh"))(t), t, "in Chinese"}
	inChinese.has("items", "["+firstHint+" 相加。]")

	s.addRiddle()
	s.admin.do("POST /problems/riddle/versions/2/publish", nil)
	ann.get(hints).mentions(secondHint)
	bob.do("POST "+hints, hint(1))
	s.admin.do("DELETE /users/ann", nil)
	s.admin.do("DELETE /problems/riddle", nil)
}

func TestAContestHasHintsOffUnlessItAllowsThem(t *testing.T) {
	s := newPuzzleSite(t)
	const inPractice, inContest = "/problems/riddle/hints", "/problems/riddle/hints?contest=r"
	ann, twin := s.entrant("ann"), s.entrant("twin")
	ann.do("POST "+inPractice, hint(1))
	early := ann.submit("", "riddle")
	s.judge(early, wrong)

	s.contest("r", "hunt", nil, "riddle").has("hints", "false")
	s.admin.do("PUT /contests/r/entries/ann", nil)
	try := s.play(ann, "r", "riddle", 1, wrong)
	ann.refused("403 hints_off", "GET "+inContest, nil)
	ann.refused("403 hints_off", "POST "+inContest, hint(2))
	ann.refused("403 hints_off", "POST /submissions/"+try+"/failing-line", nil)
	ann.refused("403 hints_withheld", "POST /submissions/"+early+"/failing-line", nil)
	for _, u := range []user{ann, twin} {
		u.refused("403 hints_withheld", "GET "+inPractice, nil)
		u.refused("403 hints_withheld", "POST "+inPractice, hint(1))
	}
	for _, path := range []string{"/problems/riddle", "/problems/riddle?contest=r", "/submissions/" + try} {
		s.pageReply(ann, path).mentions("Wrong answer").hides("sums", "next-hint", "ask-line")
	}

	s.admin.do("PATCH /contests/r", object{"hints": true}).has("hints", "true")
	ann.do("POST "+inContest, hint(2)).mentions(secondHint)
	ann.do("POST /submissions/"+try+"/failing-line", nil)
	twin.do("POST "+inPractice, hint(1))

	s.admin.do("PATCH /contests/r", object{"hints": false, "freeze_at": s.minute(50)})
	s.end("r")
	ann.refused("403 hints_withheld", "GET "+inContest, nil)
	s.admin.do("PATCH /contests/r", object{"freeze_at": nil})
	ann.get(inContest).mentions(secondHint)
}

func TestAPuzzleThatIsKeptForALaterHeatGivesNoHints(t *testing.T) {
	s := newSite(t)
	s.addRiddle()
	s.contest("heat1", "hunt", object{"hints": true}, "riddle")
	s.contest("heat2", "hunt", object{"starts_at": s.minute(300), "ends_at": s.minute(400)}, "riddle")
	ann, bob := s.entrant("ann", "heat1", "heat2"), s.entrant("bob", "heat2")
	bob.refused("404 no_problem", "POST /problems/riddle/hints", hint(1))
	bob.refused("403 not_started", "POST /problems/riddle/hints?contest=heat2", hint(1))
	ann.do("POST /problems/riddle/hints", hint(1))
	s.end("heat1")
	ann.refused("403 hints_withheld", "POST /problems/riddle/hints", hint(2))
}

// findLine plays the worker for the one search that is waiting.
func (s *site) findLine(outcome store.TrialResult) {
	s.t.Helper()
	s.claimAll()
	i := slices.IndexFunc(s.held, func(job store.Job) bool { return job.Kind == store.LineJob })
	if i < 0 {
		s.t.Fatalf("no search for a line is waiting")
	}
	_, err := s.worker.FinishTrial(s.ctx, s.held[i], outcome, nil)
	check(s.t, err)
	s.held = slices.Delete(s.held, i, i+1)
}

func TestAFailingLineIsSoughtOnceAndOnlyOnRequest(t *testing.T) {
	s := newPuzzleSite(t)
	ann := s.entrant("ann")
	try := ann.submit("", "riddle")
	line := "/submissions/" + try + "/failing-line"
	ann.refused("409 not_refuted", "POST "+line, nil)
	s.judge(try, wrong)
	if jobs := s.Query(t, `SELECT count(*) FROM jobs`); jobs != "0" {
		t.Errorf("a wrong try left %s jobs", jobs)
	}
	ann.refused("404 no_trial", "GET "+line, nil)
	s.admin.refused("403 author_only", "POST "+line, nil)

	id := ann.do("POST "+line, nil).has("status result", "queued -").pick("id")
	ann.do("POST "+line, nil).has("id", id)
	s.findLine(store.TrialResult{Error: "the secret is 2n"})
	ann.get(line).has("status error result", "done judge_error -")

	ann.do("POST "+line, nil).has("status", "queued")
	s.findLine(store.TrialResult{Line: &store.FailingLine{Number: 3, Text: "return 0"}})
	ann.do("POST "+line, nil).has("status result.found result.line result.text", "done true 3 return 0")

	s.addRiddle()
	s.admin.do("POST /problems/riddle/versions/2/publish", nil)
	ann.refused("404 no_trial", "GET "+line, nil)
	ann.do("POST "+line, nil)
	s.findLine(store.TrialResult{Line: &store.FailingLine{}})
	ann.get(line).has("result.found result.line", "false -")

	for slug, report := range map[string]result.Report{"riddle": right, "sum": wrong} {
		other := ann.submit("", slug)
		s.judge(other, report)
		ann.refused("409 not_refuted", "POST /submissions/"+other+"/failing-line", nil)
	}
	for asked := 0; ann.send("POST "+line, nil).Status != http.StatusTooManyRequests; asked++ {
		if asked > 20 {
			t.Fatal("asking again and again is never refused")
		}
	}
}

func TestStartersAndHintsAreEditedAndExportedAndNeedNoRejudge(t *testing.T) {
	_, sam := newSetter(t)
	edit := func(puzzle object) { t.Helper(); sam.do("PATCH "+addDraft, object{"puzzle": puzzle}) }
	sam.do("POST "+addDraft, object{"kind": "puzzle"})
	sam.do("PATCH "+addDraft, object{"write": object{
		"submissions/accepted/reference.go": "package main\nfunc Puzzle(x int) int { return x + 1 }",
	}})
	sam.do("POST "+checked(t, sam, "ready")+"/publish", nil)
	sam.Judged(t, "add", "python", "def Puzzle(x): return x")

	edit(object{"starters": object{"python": "def Puzzle(x): return x + 1", "go": "package main\nfunc Puzzle(x int) int { oops }"}})
	tried(t, sam, object{}).has("warnings: file", "starters/starter.go; starters/starter.py").
		mentions("does not compile", "oops", "is accepted as it is")
	const broken = "def Puzzle(x):\n    return x - 1\n"
	edit(object{"starters": object{"python": broken, "go": ""}, "hints": []object{{"en": "Up.", "zh": "向上。"}}})
	sam.get(addDraft).has("puzzle.starters.python puzzle.starters.go puzzle.hints.0.zh errors", broken+" - 向上。 []")
	version := checked(t, sam, "ready")
	sam.get(version).hides("starter")
	sam.get(addDraft+"/review").has("rejudge.needed", "false").
		has("difference.settings: name new", "hint.1.en Up.; hint.1.zh 向上。; starter.python starters/starter.py").
		has("difference.files: name", "quarry.yaml; starters/starter.py")

	// A starter may lie where an export would otherwise tidy it away.
	sam.do("PATCH "+addDraft, object{"write": object{
		"submissions/start.py": "def Puzzle(x): return 1 + x",
		"quarry.yaml": `puzzle: {params: [{name: x, type: int, range: [0, 99]}], returns: int,
  starters: {python: submissions/start.py}, hints: [Up.]}`,
	}})
	version = checked(t, sam, "ready")
	sam.get(version).mentions("is accepted as it is")
	upload(t, sam, form{"slug": "copy", "package=add.zip": string(sam.get(version + "/export").Body)}).has("status", "ready")
	sam.get("/problems/copy").has("starters.python", "def Puzzle(x): return 1 + x")
	sam.do("POST /problems/copy/hints", hint(1)).has("items total", "[Up.] 1")
}
