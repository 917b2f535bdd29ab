//go:build release

package e2e

import (
	"maps"
	"slices"
	"strings"
	"time"

	"quarry/internal/testenv"
)

// This file fills a site that the release is running, through its API.

const (
	goSum = "package main\n\nimport \"fmt\"\n\nfunc main() {\n\tvar a, b int\n\tfmt.Scan(&a, &b)\n\tfmt.Println(a + b)\n}\n"
	// cheat passes the first version of sum, and not the second.
	cheat = "print({'1 2': 3, '20 22': 42}.get(input().strip()))\n"
	// smallOnly earns the first group of parts.
	smallOnly = "print(sum(map(int, input().split())) % 100)\n"
)

// sumPackage takes more files as pairs of a name and a text.
func sumPackage(slug string, more ...string) upload {
	files := upload{
		"problem.yaml":                "name: {en: Sum, zh: 求和}\nlimits: {time_limit: 10}\n",
		"statement/problem.en.md":     "Add *two* numbers, $a + b$.",
		"statement/problem.zh.md":     "求两数之和。",
		"data/sample/1.in":            "1 2\n",
		"data/sample/1.ans":           "3\n",
		"submissions/accepted/sum.py": testenv.RightPython,
	}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = pair[1]
	}
	return inFolder(slug, files)
}

func inFolder(slug string, files map[string]string) upload {
	fields := upload{"slug": slug}
	for name, text := range files {
		fields[slug+"/"+name] = text
	}
	return fields
}

// publish is done by Sam, the setter.
func (s oldSite) publish(version, visibility string, files upload) {
	path := "/problems/" + files["slug"] + "/versions/" + version
	s.do("sam", "POST /problems", files)
	s.want("sam", path, `{"status": "ready"}`)
	s.do("sam", "POST "+path+"/publish", object{"visibility": visibility})
}

// create keeps the ID of what a request has made.
func (s oldSite) create(name, who, route string, body any) {
	s.t.Helper()
	s.IDs[name] = s.do(who, route, body)["id"].(string)
}

// submit takes a problem as CONTEST/PROBLEM, or alone for practice.
func (s oldSite) submit(name, who, problem, source string) {
	contest, slug, inContest := strings.Cut(problem, "/")
	if !inContest {
		contest, slug = "", problem
	}
	s.IDs[name] = testenv.Must(submitPython(s.as(who), contest, slug, source))(s.t)
}

func (s oldSite) judged(name, who, problem, source, verdict string) {
	s.t.Helper()
	s.submit(name, who, problem, source)
	s.want(who, "/submissions/{"+name+"}", `{"verdict": "`+verdict+`"}`)
}

// openRound starts a contest with a far-off end, and a sector for each problem.
func (s oldSite) openRound(slug, format string, settings object, problems []string, entrants ...string) {
	var sectors []object
	for _, problem := range problems {
		sectors = append(sectors, object{"name": "Sector of " + problem, "problems": []object{{"slug": problem}}})
	}
	body := object{
		"slug": slug, "title": "Round " + slug + " · 比赛", "format": format, "sectors": sectors,
		"starts_at": time.Now().Add(-30 * time.Minute), "ends_at": "2200-01-01T00:00:00Z",
	}
	maps.Copy(body, settings)
	s.do("admin", "POST /contests", body)
	for _, name := range entrants {
		s.do(name, "POST /contests/"+slug+"/entries", nil)
	}
}

// playOnRelease needs a worker, and leaves it nothing to do.
func (s oldSite) playOnRelease() {
	s.addPeople()
	s.addProblems()
	s.playHeats()
	s.playRunningContests()
	s.practise()
}

func (s oldSite) addPeople() {
	s.Tokens["admin"] = testenv.Must(s.as("stranger").SignIn("admin", testenv.Password))(s.t).Token
	for _, name := range []string{"sam", "ann", "bob", "cat", "dan"} {
		s.Tokens[name] = testenv.Must(s.as("stranger").As(name))(s.t).Token
	}
	s.do("admin", "PATCH /users/sam", object{"role": "setter"})
	s.do("admin", "PATCH /users/ann", object{"name": "张安", "school": "南京大学", "student_number": "0012"})
}

func (s oldSite) addProblems() {
	s.publish("1", "public", stressableSum())
	s.publish("1", "private", sumPackage("vault", "data/secret/1.in", "31337 271828\n", "data/secret/1.ans", "303165\n"))
	s.publish("1", "public", sumPackage("parts",
		"problem.yaml", "problem_format_version: 2025-09\nname: Parts\ntype: scoring\nlimits: {time_limit: 10}\n",
		"data/secret/a/test_group.yaml", "max_score: 30", "data/secret/a/1.in", "4 5\n",
		"data/secret/b/test_group.yaml", "max_score: 70", "data/secret/b/1.in", "400 500\n",
		"submissions/accepted/reference.go", goSum))
	puzzle := maps.Clone(fixturePuzzle)
	puzzle["quarry.yaml"] = "puzzle: {params: [{name: n, type: int, range: [1, 9]}], returns: int, probes: true}"
	s.publish("1", "public", inFolder("twice", puzzle))
	s.do("sam", "PUT /problems/vault/staff/cat", object{"role": "tester"}) // which makes her unofficial

	// These fail for a missing answer, for solutions that break their promises, and for a misspelt key.
	s.do("sam", "POST /problems", sumPackage("broken", "data/secret/1.in", "5 6\n"))
	s.want("sam", "/problems/broken/versions/1", `{"status": "failed"}`)
	s.do("sam", "POST /problems", sumPackage("broken", "data/secret/1.in", "5 6\n", "data/secret/1.ans", "11\n",
		"submissions/accepted/three.py", "print(3)\n", "submissions/wrong_answer/right.py", testenv.RightPython,
		"submissions/accepted/typo.py", "print(\n", "submissions/odd/sum.py", testenv.RightPython))
	s.want("sam", "/problems/broken/versions/2", `{"status": "failed"}`)
	s.do("sam", "POST /problems", sumPackage("broken", "quarry.yaml", "wieght: 8\n"))
	s.want("sam", "/problems/broken/versions/3", `{"status": "failed"}`)
}

// stressableSum has warnings, for its line ends and its misspelt key among others.
func stressableSum(more ...string) upload {
	return sumPackage("sum", append(more,
		"quarry.yaml", "weight: 7\nstress: generators/small.go\n",
		"problem.yaml", "name: {en: Sum, zh: 求和}\nlimits: {time_limit: 10}\nlicence: cc0\n",
		"generators/small.go", "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(2, 2) }\n",
		"submissions/accepted/reference.go", goSum,
		"solution/solution.en.md", "Use the plus sign.",
		"data/secret/1.in", "20 22\r\n")...)
}

func (s oldSite) playHeats() {
	s.openRound("heat1", "icpc", object{"qualify": 1}, []string{"sum"}, "ann", "bob", "cat", "dan")
	s.judged("heat1-dan", "dan", "heat1/sum", testenv.RightPython, "accepted")
	s.judged("heat1-cat", "cat", "heat1/sum", testenv.RightPython, "accepted")
	s.judged("heat1-typo", "ann", "heat1/sum", "print(", "compile_error")
	s.judged("heat1-ann", "ann", "heat1/sum", testenv.RightPython, "accepted")
	s.judged("heat1-wrong", "bob", "heat1/sum", "print(3)  # 只对样例\n", "wrong_answer")
	s.judged("heat1-bob", "bob", "heat1/sum", testenv.RightPython, "accepted")
	s.do("admin", "PUT /contests/heat1/entries/cat", object{"official": false})
	s.do("admin", "PUT /contests/heat1/entries/dan", object{"disqualified": true})
	s.do("admin", "PATCH /contests/heat1", object{"ends_at": time.Now()})
	s.do("admin", "POST /contests/heat1/finalise", nil)

	s.openRound("heat2", "ioi", object{"qualify": 1, "excludes": []string{"heat1"}}, []string{"parts"}, "ann", "bob")
	s.judged("heat2-ann", "ann", "heat2/parts", testenv.RightPython, "accepted")
	s.judged("heat2-bob", "bob", "heat2/parts", smallOnly, "wrong_answer")
	s.wantBoard("stranger", "/contests/heat2/leaderboard", "1 ann 100 1", "2 bob 30 0")
	s.do("admin", "PATCH /contests/heat2", object{"ends_at": time.Now()})

	final := object{"admits": []string{"heat1", "heat2"}, "starts_at": "2199-01-01T00:00:00Z", "languages": []string{"python"}}
	s.openRound("final", "icpc", final, []string{"vault"})
}

func (s oldSite) playRunningContests() {
	s.openRound("live", "icpc", nil, []string{"vault"}, "ann", "bob", "cat", "dan")
	s.judged("live-ann", "ann", "live/vault", testenv.RightPython, "accepted")
	s.judged("live-dan", "dan", "live/vault", testenv.RightPython, "accepted")
	s.judged("live-wrong", "bob", "live/vault", "print(3)", "wrong_answer")
	s.do("admin", "PUT /contests/live/entries/dan", object{"disqualified": true})
	s.do("admin", "PATCH /contests/live", object{"freeze_at": time.Now()})
	s.judged("live-frozen", "cat", "live/vault", testenv.RightPython, "accepted")

	s.do("admin", "POST /contests/live/messages", object{"text": "Welcome · 欢迎"})
	s.create("private", "ann", "POST /contests/live/messages", object{"text": "Is it sorted?", "problem": "vault"})
	s.create("public", "bob", "POST /contests/live/messages", object{"text": "How large?"})
	s.do("bob", "POST /contests/live/messages", object{"text": "Unanswered"})
	s.do("admin", "PUT /contests/live/messages/{private}", object{"answer": "No comment"})
	s.do("admin", "PUT /contests/live/messages/{public}", object{"answer": "Up to a million", "public": true})

	// Ann opens the second sector, and Bob does not.
	s.openRound("hunt", "hunt", nil, []string{"twice", "vault"}, "ann", "bob")
	s.judged("hunt-ann", "ann", "hunt/twice", fixturePuzzleSolution, "accepted")
	s.judged("hunt-bob", "bob", "hunt/twice", "def Puzzle(n):\n    return n\n", "wrong_answer")
}

func (s oldSite) practise() {
	s.judged("cheat", "cat", "sum", cheat, "accepted")
	s.judged("second-cheat", "dan", "sum", cheat, "accepted")
	s.judged("wrong", "bob", "sum", "print(3)", "wrong_answer")
	s.judged("second-wrong", "bob", "sum", "print(0)", "wrong_answer")
	s.judged("crash", "ann", "sum", "1 / 0", "runtime_error")
	s.do("dan", "POST /problems/sum/give-up", nil)
	s.publish("2", "public", stressableSum("data/secret/2.in", "7 8\n"))

	s.create("held", "sam", "POST /submissions/{cheat}/rejudge", object{"preview": true})
	s.want("sam", "/rejudges/{held}", `{"state": "held", "changed": 1}`)
	s.create("run", "ann", "POST /runs", object{"problem": "sum", "language": "python", "source": "print(4)"})
	s.await("ann", "/runs/{run}")
	s.create("probe", "bob", "POST /problems/twice/probes?contest=hunt", object{"args": []int{3}})
	s.await("bob", "/probes/{probe}")
	s.do("bob", "POST /submissions/{wrong}/stress", nil)
	s.await("bob", "/submissions/{wrong}/stress")
	s.do("sam", "POST /problems/sum/versions/1/mutants", nil)
	s.await("sam", "/problems/sum/versions/1")
}

// queueOnRelease leaves a job of each kind that needs a judging slot.
func (s oldSite) queueOnRelease() {
	s.submit("queued-live", "bob", "live/vault", testenv.RightPython)
	s.submit("queued-hunt", "ann", "hunt/vault", testenv.RightPython)
	s.submit("queued-practice", "dan", "parts", smallOnly)
	s.create("queued-rejudge", "sam", "POST /submissions/{second-cheat}/rejudge", nil)
	s.create("queued-run", "ann", "POST /runs", object{
		"problem": "vault", "contest": "live", "language": "python", "source": testenv.RightPython,
		"test": object{"input": "5 6", "expected": "11"},
	})
	s.create("queued-probe", "bob", "POST /problems/twice/probes?contest=hunt", object{"args": []int{7}})
	s.do("bob", "POST /submissions/{second-wrong}/stress", nil)
}

// queueBuildsOnRelease leaves the jobs that a worker takes even with no slot.
func (s oldSite) queueBuildsOnRelease() {
	s.do("sam", "POST /problems/parts/versions/1/mutants", nil)
	s.do("sam", "POST /problems", sumPackage("late", "data/secret/1.in", "5 6\r\n", "data/secret/1.ans", "11\n"))
}

// keep records what some readers, named with spaces between, are told.
func (s oldSite) keep(language, readers string, paths ...string) {
	for _, path := range paths {
		for reader := range strings.FieldsSeq(readers) {
			s.Answers = append(s.Answers, s.ask(reader, language, s.withIDs(path)))
		}
	}
}

// keepAnswers leaves out what a build or a bundled problem would change.
func (s oldSite) keepAnswers() {
	s.keep("en", "admin", "/users", "/site", "/rejudges", "/submissions?user=*&limit=100")
	s.keep("en", "stranger", "/leaderboard", "/users/ann", "/users/dan", "/contests/heat1/leaderboard.csv")
	s.keep("en", "ann bob", "/me", "/tokens", "/submissions", "/problems/twice/rows?contest=hunt", "/problems/vault?contest=hunt")
	for _, slug := range []string{"heat1", "heat2", "final", "live", "hunt"} {
		contest := "/contests/" + slug
		s.keep("en", "stranger bob admin", contest, contest+"/leaderboard")
		s.keep("en", "admin", contest+"/entries")
	}
	s.keep("en", "admin", "/contests/heat1/qualifiers.csv", "/contests/heat2/qualifiers.csv",
		"/contests/heat1/statistics", "/contests/heat1/reveal", "/contests/live/leaderboard.csv")
	s.keep("en", "ann bob dan admin", "/contests/live/messages")
	s.keep("en", "cat dan", "/contests/live", "/contests/live/leaderboard", "/problems/vault?contest=live", "/problems/sum/solution")
	s.keep("en", "bob ann sam admin", "/submissions/{live-wrong}", "/submissions/{wrong}")
	s.keep("en", "bob", "/submissions/{heat1-wrong}/source", "/submissions/{heat2-bob}", "/submissions/{hunt-bob}",
		"/submissions/{queued-live}", "/probes/{probe}", "/probes/{queued-probe}",
		"/submissions/{wrong}/stress", "/submissions/{second-wrong}/stress")
	s.keep("en", "ann", "/runs/{run}", "/runs/{queued-run}", "/submissions/{heat1-typo}", "/submissions/{crash}")
	s.keep("en", "sam", "/rejudges/{held}", "/rejudges/{held}/changes", "/rejudges/{queued-rejudge}", "/problems/vault/staff")
	for _, language := range []string{"en", "zh"} {
		s.keep(language, "ann", "/problems/sum", "/problems/parts", "/problems/twice", "/problems/broken")
		s.keep(language, "admin", "/contests/hunt")
		s.keep(language, "sam", "/problems/sum/versions", "/problems/sum/versions/1", "/problems/twice/versions/1",
			"/problems/broken/versions/1", "/problems/broken/versions/2", "/problems/broken/versions/3")
	}
}
