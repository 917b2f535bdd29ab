package api_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"quarry/internal/site/access"
	"quarry/internal/testenv"
)

const addDraft = "/problems/add/draft"

// tried waits for a run of a draft.
func tried(t *testing.T, u user, request object) (run reply) {
	t.Helper()
	id := u.do("POST "+addDraft+"/runs", request).pick("id")
	testenv.Eventually(t, "the run", func() bool { run = u.get(addDraft + "/runs/" + id); return run.pick("status") == "done" })
	return run
}

// checked returns the path of the version that a draft has become.
func checked(t *testing.T, u user, status string) string {
	t.Helper()
	path := "/problems/add/versions/" + u.do("POST "+addDraft+"/check", nil).pick("version")
	if version := settled(t, u, path); version.pick("status") != status {
		t.Fatalf("got %s, want it %s", version.Body, status)
	}
	return path
}

func typedTest(place, input string) object {
	return object{"add_tests": []object{{"place": place, "input": input}}}
}

func TestAScoredProblemIsWrittenRunPublishedAndExportedThroughItsDraft(t *testing.T) {
	s, sam := newSetter(t)
	edit := func(body object) reply { t.Helper(); return sam.do("PATCH "+addDraft, body) }
	sam.do("POST "+addDraft, object{"kind": "classic", "title": "求和"}).has("revision", "1")
	sam.get(addDraft).has("kind settings.time_limit errors.0.file", "classic 1 data/secret")
	sam.get("/problems?own=true").mentions(`"add"`)
	for _, role := range []string{"solver", "generator", "validator", "checker"} {
		edit(object{"add_program": object{"role": role}})
	}
	edit(object{"add_program": object{"role": "wrong_answer", "name": "abs.py", "text": "print(sum(abs(int(x)) for x in input().split()))"}})
	edit(object{
		"settings":   object{"time_limit": "5", "tags": "入门, sums"},
		"write":      object{"statement/problem.zh.md": "求 $a+b$。![图](图.png)", "solution/solution.zh.md": "相加。"},
		"groups":     []object{{"name": "a", "score": "30"}, {"name": "b", "score": "70", "requires": []string{"a"}}},
		"generators": []object{{"place": "secret/b", "name": "big", "program": "generators/random.go", "args": []string{"1000"}, "seeds": 2}},
		"add_tests":  []object{{"place": "sample", "input": "1 2"}, {"place": "secret/a", "input": "3 4", "answer": "7"}},
	}).has("made", "[sample/01 secret/a/01]")
	sam.refused("422 bad_edit", "PATCH "+addDraft, typedTest("secret", "5 6")).mentions("has groups")
	sam.do("POST "+addDraft+"/files", form{"tests=全负数.in": "-3 -4\n", "place": "secret/b"}).has("made", "[secret/b/全负数]")
	sam.do("POST "+addDraft+"/files", form{"images=图.png": testenv.Picture(8), "folder": "statement"})
	starter := zipOf(t, map[string]string{"main.py": "pass"})
	sam.do("POST "+addDraft+"/files", form{"files=starter.zip": starter, "folder": "attachments"}).has("made", "[attachments/starter.zip]")
	sam.get(addDraft+"/preview?path=statement/problem.zh.md").mentions(`class=\"math\"`, "/draft/files/statement/%E5%9B%BE.png")
	edit(object{"write": object{"solution/solution.zh.md": "相加。![](图.png) ![](无.png)"}})
	sam.get(addDraft+"/preview?path=solution/solution.zh.md").mentions("/draft/files/solution/%E5%9B%BE.png").has("warnings.1", "-")
	if warning := sam.get(addDraft + "/preview?path=solution/solution.zh.md").pick("warnings.0"); !strings.Contains(warning, "无.png") {
		t.Errorf("the preview warns of %q", warning)
	}
	sam.get(addDraft + "/files/solution/图.png")

	run := func(request object) reply { t.Helper(); return tried(t, sam, request) }
	run(object{"input": "20 22"}).has("test.output errors", "42\n -")
	run(object{"test": "secret/b/全负数"}).has("test.input test.output", "-3 -4\n -7\n")
	generated := run(object{"program": "generators/random.go", "args": []string{"1000", "2"}}).pick("test.output")
	run(object{"test": "secret/b/big-2"}).has("test.input", generated)
	run(object{"program": "input_validators/validate.py", "input": "1 2"}).has("test.verdict", "accepted")
	run(object{"program": "input_validators/validate.py", "input": "-1 2"}).has("test.verdict", "wrong_answer").mentions("AssertionError")
	run(object{"program": "output_validator", "input": "1 2", "output": "3"}).has("test.verdict", "accepted")
	run(object{"program": "output_validator", "input": "1 2", "output": "3", "answer": "4"}).has("test.verdict", "wrong_answer")
	run(object{"program": "submissions/wrong_answer/abs.py", "input": "-1 2"}).has("test.verdict test.output test.expected", "wrong_answer 3\n 1\n")
	run(object{"program": "submissions/wrong_answer/abs.py", "input": "1 2"}).has("test.verdict test.output", "accepted 3\n")
	run(object{"program": "statement/problem.zh.md"}).has("errors.0.file", "statement/problem.zh.md")
	run(object{"test": "secret/none"}).has("errors.0.file", "secret/none")

	checked(t, sam, "failed")
	sam.get(addDraft+"/review").has("version.errors.0.file difference rejudge.needed", "data/secret/b/全负数.in - false")
	edit(object{"write": object{"input_validators/validate.py": "import sys\nsys.exit(42)\n"}})
	version := checked(t, sam, "ready")
	if again := checked(t, sam, "ready"); again != version {
		t.Errorf("the same draft became %s and %s", version, again)
	}
	sam.do("POST "+version+"/publish", nil)
	amy := s.account("amy", access.Contestant)
	amy.Judged(t, "add", "python", "a, b = map(int, input().split())\nprint(a + b if a < 10**6 else 0)")

	edit(object{"write": object{"statement/problem.zh.md": "求 $a+b$ 的值。![图](图.png)"}})
	checked(t, sam, "ready")
	sam.get(addDraft+"/review").has("difference.files.0.name difference.added_tests rejudge.needed", "statement/problem.zh.md - false")
	edit(object{"settings": object{"time_limit": "4"}, "remove_tests": []string{"secret/a/01"}, "add_tests": []object{{"place": "secret/a", "input": "1000000 1"}}})
	version = checked(t, sam, "ready")
	sam.get(addDraft+"/review").has("difference.added_tests difference.removed_tests difference.settings.0.new rejudge.submissions rejudge.aspects",
		"[secret/a/02] [secret/a/01] 4 1 [limits tests]")

	// Once that is published, the need lasts however the draft changes.
	sam.do("POST "+version+"/publish", nil)
	sam.do("POST "+addDraft+"/files", form{"tests=8.in": "1 1", "tests=8.out": "3", "tests=说明.txt": "", "place": "secret/a"}).has("left_out", "[说明.txt]")
	sam.get(addDraft+"/review").has("version rejudge.submissions", "- 1")
	run(object{"test": "secret/a/08"}).has("test.output errors.0.file", "2\n submissions/accepted/reference.go")
	edit(object{"remove_tests": []string{"secret/a/08"}})

	upload(t, sam, form{"slug": "twin", "package=add.zip": string(sam.get(addDraft + "/export").Body)}).has("status", "ready")
	sam.do("POST /problems/twin/draft", nil)
	if !maps.Equal(sam.get("/problems/twin/draft/export").unzip(), sam.get(addDraft+"/export").unzip()) {
		t.Error("the draft's own zip came back as another package")
	}
	sam.refused("422 bad_edit", "PATCH "+addDraft, object{"settings": object{"languages": "Python, Cobol"}}).mentions("Cobol", "Go, ")

	exported := sam.get(version + "/export")
	upload(t, sam, form{"slug": "copy", "package=add.zip": string(exported.Body)}).has("status", "ready")
	if again := sam.get("/problems/copy/versions/1/export").unzip(); !maps.Equal(again, exported.unzip()) || again["attachments/starter.zip"] != starter {
		t.Errorf("a second export differs from the first")
	}
	sam.do("POST /problems/copy/draft", nil)
	for path := range strings.FieldsSeq("settings statements write_ups groups places programs.0") {
		sam.get("/problems/copy/draft").has(path, sam.get(addDraft).pick(path))
	}
	sam.get("/problems/copy/draft").has("tests: name", sam.get(addDraft).pick("tests: name"))

	edit(object{"settings": object{"languages": "Go，PYTHON", "time_factors": "Python：3"}})
	sam.get(addDraft).has("settings.languages settings.time_factors", "go, python python: 3")
}

func TestAnInteractorIsTriedAgainstTheSolver(t *testing.T) {
	_, sam := newSetter(t)
	sam.do("POST "+addDraft, object{"kind": "classic"})
	sam.do("PATCH "+addDraft, object{"add_program": object{"role": "interactor"}, "settings": object{"time_limit": "5"}})
	request := object{"program": "output_validator", "input": "20 22"}
	tried(t, sam, request).mentions("there is none yet")
	sam.do("PATCH "+addDraft, object{"add_program": object{"role": "solver"}, "add_tests": []object{{"place": "secret", "input": "1 2"}}})
	tried(t, sam, request).has("test.verdict errors", "accepted -")
	checked(t, sam, "ready")
	sam.do("PATCH "+addDraft, object{"write": object{"submissions/accepted/reference.go": "package main\nfunc main() { oops }"}})
	tried(t, sam, request).mentions("does not compile", "oops")
}

func TestAPuzzleIsBuiltAndPlayedBeforeItHasAVersion(t *testing.T) {
	_, sam := newSetter(t)
	sam.do("POST "+addDraft, object{"kind": "puzzle"})
	const secret = "package main\n\nfunc Puzzle(a []int) int {\n\tif len(a) > 50 {\n\t\treturn -1\n\t}\n\treturn a[0]\n}\n"
	sam.do("PATCH "+addDraft, object{"write": object{"submissions/accepted/reference.go": secret}})
	sam.do("PATCH "+addDraft, object{"puzzle": object{
		"params": []object{{"name": "a", "range": []string{"0", "99"}, "length": []string{"1", "5"}}}, "examples": []string{"[7, 8]"},
	}})
	sam.get(addDraft).has("puzzle.params.0.type puzzle.returns errors", "int[] int []")
	built := tried(t, sam, object{}).has("examples.0.args examples.0.expected", "[[7 8]] 7").mentions("line 4: no input")
	if built.pick("pars.go.size") == "-" {
		t.Errorf("got no par in %s", built.Body)
	}
	tried(t, sam, object{"language": "python", "source": "def Puzzle(a): return a[-1]"}).has("report.verdict report.cases.0.match", "wrong_answer false")
	tried(t, sam, object{"language": "python", "source": "def Puzzle(a): return a[0]"}).has("report.verdict report.rating", "accepted 3")
	sam.refused("422 unknown_language", "POST "+addDraft+"/runs", object{"language": "cobol", "source": "x"})
	sam.get("/problems/add/versions").has("items", "[]")
	sam.get("/submissions").has("items", "[]")
	sam.do("DELETE /problems/add", nil)
}

// newCoSetters share a blank draft, and have no worker.
func newCoSetters(t *testing.T) (s *site, sam, kim user) {
	s = newBareSite(t)
	sam, kim = s.account("sam", access.Setter), s.account("小金", access.Setter)
	sam.do("POST "+addDraft, object{"kind": "classic"})
	sam.do("PUT /problems/add/staff/小金", object{"role": "setter"})
	return s, sam, kim
}

func TestAChangeNeverAltersWhatItsAuthorHasNotSeen(t *testing.T) {
	_, sam, kim := newCoSetters(t)
	const statement = "statement/problem.en.md"
	write := func(revision int, path, text string) object {
		return object{"revision": revision, "write": object{path: text}}
	}
	kim.do("PATCH "+addDraft, write(1, statement, "Kim's")).has("revision", "2")
	sam.refused("409 draft_changed", "PATCH "+addDraft, write(1, statement, "Sam's")).mentions("小金", statement)
	sam.refused("409 draft_changed", "POST "+addDraft, object{"revision": 1, "kind": "puzzle"})
	sam.refused("409 draft_exists", "POST "+addDraft, object{"kind": "puzzle"})
	sam.refused("409 draft_too_old", "PATCH "+addDraft, write(9, statement, "Sam's"))
	sam.do("PATCH "+addDraft, write(1, statement, "Kim's")).has("revision", "2")
	sam.do("PATCH "+addDraft, write(1, "solution/solution.en.md", "Sam's")).has("revision", "3")
	sam.do("PATCH "+addDraft, write(3, statement, "Sam's")).has("revision", "4")
	sam.refused("409 draft_changed_elsewhere", "PATCH "+addDraft, write(3, statement, "From another tab"))
	sam.get(addDraft + "/files/" + statement + "?revision=2").mentions("Kim's")
	sam.do("POST "+addDraft, object{"revision": 4, "kind": "puzzle"})
	sam.get(addDraft+"/history?after=1").has("items: revision user", "5 sam; 4 sam; 3 sam; 2 小金")

	kim.do("POST "+addDraft+"/restore", object{"to": 2, "revision": 5}).has("revision", "6")
	kim.get(addDraft).has("kind write_ups", "classic []")
	if got := string(kim.get(addDraft + "/files/" + statement).Body); got != "Kim's" {
		t.Errorf("the statement is %q", got)
	}
	kim.refused("404 no_revision", "POST "+addDraft+"/restore", object{"to": 7})
	kim.refused("422 bad_edit", "PATCH "+addDraft, object{"write": object{statement: "Half"}, "settings": object{"time_limit": "1000"}})
	kim.get(addDraft).has("revision", "6")
}

func TestChangesMadeAtOnceAllCountAndEachOnlyOnce(t *testing.T) {
	_, sam, kim := newCoSetters(t)
	var all sync.WaitGroup
	for i := range 6 {
		for _, u := range []user{sam, sam, kim} { // Sam clicks twice.
			all.Go(func() {
				body := typedTest("secret", fmt.Sprint(u.name, i))
				body["revision"] = 1
				if r := u.send("PATCH "+addDraft, body); r.Status != 200 {
					t.Errorf("got %d %s", r.Status, r.Body)
				}
			})
		}
	}
	all.Wait()
	inputs := map[string]bool{}
	var draft struct{ Tests []struct{ Input string } }
	check(t, json.Unmarshal(sam.get(addDraft).Body, &draft))
	for _, test := range draft.Tests {
		inputs[string(sam.get(addDraft+"/files/"+test.Input).Body)] = true
	}
	if len(draft.Tests) != 12 || len(inputs) != 12 {
		t.Errorf("got %d tests with the inputs %v", len(draft.Tests), inputs)
	}
}

func TestADraftAndItsHistorySurvivePruningAndTheirAuthorsDeletion(t *testing.T) {
	s, sam, kim := newCoSetters(t)
	sizes := []int{0, 1, 255, 256, 700, 1 << 20, 1<<20 + 1, 3_000_000}
	for _, size := range sizes {
		kim.do("POST "+addDraft+"/files", form{fmt.Sprint("files=f", size): strings.Repeat("0123456789", size/10+1)[:size]})
	}
	for _, size := range sizes {
		sam.get(addDraft).has(fmt.Sprint("files.f", size), fmt.Sprint(size))
	}
	before := sam.get(addDraft).pick("revision")
	kim.do("PATCH "+addDraft, object{"remove": []string{"f700"}})
	kim.do("POST "+addDraft+"/runs", object{})
	s.admin.do("DELETE /users/小金", nil)
	s.Query(t, `UPDATE blobs SET created_at = now() - interval '2 days'`)
	testenv.Must(s.Store.Prune(t.Context()))(t)
	sam.do("POST "+addDraft+"/restore", object{"to": json.Number(before)})
	for _, size := range []int{256, 700} {
		if got := len(sam.get(fmt.Sprint(addDraft, "/files/f", size)).Body); got != size {
			t.Errorf("got %d bytes of %d", got, size)
		}
	}
}

func TestAChangeByUploadBuildsOnAVersionThatHasNotFailedOrOnTheOneNamed(t *testing.T) {
	_, sam := newSetter(t)
	upload(t, sam, form{"slug": "add", "package=1.in": "1 2", "package=1.out": "3", "time_limit": "3"}).has("status", "ready")
	upload(t, sam, form{"slug": "add", "package=7.in": "1 2"}).has("status", "failed")
	sam.do("POST /problems", form{"slug": "add", "title": "Renamed"}).has("version from", "3 1")
	settled(t, sam, "/problems/add/versions/3").has("status time_limit_ms", "ready 3000")
	sam.do("POST /problems", form{"slug": "add", "from": "2", "tests=7.out": "3"}).has("from", "2")
	settled(t, sam, "/problems/add/versions/4").has("status time_limit_ms", "ready 1000")
	sam.refused("404 no_version", "POST /problems", form{"slug": "add", "from": "9", "title": "x"})
	sam.refused("409 problem_exists", "POST /problems", form{"slug": "add", "only_new": "true", "package=1.in": "1"})
}
