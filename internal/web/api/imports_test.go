package api_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

func fpsOf(items ...string) string {
	return `<fps version="1.4"><item>` + strings.Join(items, "</item><item>") + "</item></fps>"
}

func fpsItem(title, more string) string {
	return "<title>" + title + `</title><time_limit>10</time_limit><memory_limit>256</memory_limit><description>Add.</description>
		<test_input>5 6&#10;</test_input><test_output>11&#10;</test_output>` + more
}

const checkerWithoutHeader = `<tpj language="C++"><![CDATA[#include "testlib.h"
int main(int argc, char **argv) { registerTestlibCmd(argc, argv); quit(ans.readInt() != ouf.readInt(), ""); }]]></tpj>`

func startImport(u user, fields form) string {
	u.t.Helper()
	return "/imports/" + u.do("POST /imports", fields).pick("id")
}

func imported(t *testing.T, u user, path string) (done reply) {
	t.Helper()
	testenv.Eventually(t, path, func() bool { done = u.get(path); return done.pick("status") == "done" })
	return done
}

func TestABankIsImportedOncePastItsBadProblemsAndPublishedTogether(t *testing.T) {
	s := newBareSite(t)
	sam := s.account("sam", access.Setter)
	good := fpsItem("求和", `<solution language="Python">`+testenv.RightPython+"</solution>")
	warned := fpsItem("Old", `<solution language="Python">print 11</solution>`)
	bank := form{"package=b.xml": fpsOf(good, "<title>Empty</title>", warned, fpsItem("Broken", `<spj language="C">main</spj>`))}

	// It is sent twice at once, to a site that has no worker yet.
	var paths [2]string
	var both sync.WaitGroup
	for i := range paths {
		both.Go(func() { paths[i] = "/imports/" + sam.send("POST /imports", bank).pick("id") })
	}
	both.Wait()
	const table = "problems: slug title status version repeated"
	sam.get("/imports/1").has("status counts.building", "running 3").
		has(table, "b-1 求和 building 1 false; b-2 Empty failed 0 false; b-3 Old building 1 false; b-4 Broken building 1 false")
	sam.get("/imports/2").has("problems: repeated", "true; false; true; true")
	sam.do("POST /imports/1/publish", nil).has("counts.published", "0")

	s.StartWorker(t, worker.Config{Slots: 1}, "python", "c")
	imported(t, sam, paths[0]).has("counts.total counts.ready counts.warned counts.failed", "4 1 1 2").
		has("problems: status", "ready; failed; ready; failed").mentions("has no tests", "submissions/accepted/1.py")
	s.stranger.get("/problems").has("items: slug", "sum")
	sam.do("POST /imports/1/publish", nil).has("problems: visibility", "public; draft; public; draft")
	s.stranger.get("/problems").has("items: slug", "b-1; b-3; sum")
	if got := sam.Judged(t, "b-1", "python", testenv.RightPython).Verdict; got != "accepted" {
		t.Errorf("a right program got %s", got)
	}

	// Sent again after an edit, with one problem mended and one changed, it undoes and replaces nothing.
	upload(t, sam, form{"slug": "b-1", "title": "Edited"})
	sam.do("POST /problems/b-1/versions/2/publish", object{"visibility": "private"})
	again := startImport(sam, form{"package=b.xml": fpsOf(good, fpsItem("Empty", ""), fpsItem("Old", ""), fpsItem("Broken", ""))})
	imported(t, sam, again).has(table, "b-1 Edited ready 2 true; b-2 Empty ready 1 false; b-3 Old failed 0 false; b-4 Broken ready 2 false").
		mentions("a different problem has the slug b-3")
	sam.do("POST "+again+"/publish", nil).has("problems: visibility", "private; public; draft; public")
	sam.get("/problems/b-1").has("title", "Edited")

	sam.get(startImport(sam, form{"package=copy.xml": fpsOf(good)})).has(table, "b-1 Edited ready 2 true")
	tom := s.account("tom", access.Setter)
	tom.get(startImport(tom, bank)).has("problems: version", "0; 0; 0; 0").hides("Edited")
	bank["prefix"] = "tom-"
	tom.get(startImport(tom, bank)).has("problems: slug version", "tom-b-1 1; tom-b-2 0; tom-b-3 1; tom-b-4 1")
	tom.get("/imports").has("items: user name", "tom b.xml; tom b.xml")
}

func TestAnImportThatCannotBeReadStoresNothing(t *testing.T) {
	s := newBareSite(t)
	bank := fpsOf(fpsItem("A", ""))
	s.admin.refused("422 missing_field", "POST /imports", form{"prefix": "a"})
	s.admin.refused("422 bad_prefix", "POST /imports", form{"prefix": "题", "package=a.xml": bank})
	s.admin.refused("422 unknown_field", "POST /imports", form{"slug": "a", "package=a.xml": bank})
	s.admin.refused("422 bad_package", "POST /imports", form{"package=notes.txt": "Hello"}).mentions("notes.txt: holds no problem")
	s.admin.refused("422 bad_package", "POST /imports", form{"package=a.xml": bank, "testlib=a.cpp": "int main() {}"}).mentions("is not testlib.h")
	s.admin.refused("422 bad_package", "POST /imports", form{"package=a.xml": fpsOf(make([]string, 10_001)...)}).mentions("more than 10000 problems")
	s.admin.get("/imports").has("items: id", "")
}

func TestTheProblemsThatLackTestlibAreBuiltWhenItComes(t *testing.T) {
	s := newBareSite(t)
	sam := s.account("sam", access.Setter)
	s.StartWorker(t, worker.Config{Slots: 1}, "cpp")
	lacking := fpsOf(fpsItem("A", checkerWithoutHeader+`<solution language="PHP">echo</solution>`))
	path := startImport(sam, form{"package=a.xml": lacking})
	sam.get(path).has("status counts.awaiting_testlib", "done 1").mentions("github.com/MikeMirzayanov/testlib")
	upload(t, sam, form{"slug": "single", "package=a.xml": lacking}).has("status", "failed")
	own := startImport(sam, form{"prefix": "own-", "package=a.xml": lacking, "testlib=testlib.h": testenv.Testlib})
	imported(t, sam, own).has("problems: status", "ready")
	s.stranger.get("/site/testlib").has("given", "false")

	s.admin.refused("422 bad_package", "POST /site/testlib", form{"testlib=testlib.h": "<html>Not found</html>"})
	header := form{"testlib=testlib.h": testenv.Testlib + "// The site's."}
	s.admin.do("POST /site/testlib", header).has("retried", "2")
	imported(t, sam, path).has("problems: status version warnings.0.file warnings.1", "ready 1 a.xml#1 -")
	settled(t, sam, "/problems/single/versions/1").has("status warnings.0.file warnings.1", "ready a.xml#1 -")
	upload(t, sam, form{"slug": "later", "package=a.xml": lacking}).has("status", "ready")

	// A header that no problem has used yet is not pruned.
	s.admin.do("POST /site/testlib", form{"testlib=testlib.h": testenv.Testlib + "// Newer."}).has("retried", "0")
	s.Query(t, `UPDATE blobs SET created_at = '2000-01-01'`)
	testenv.Must(s.Store.Prune(s.ctx))(t)
	imported(t, sam, startImport(sam, form{"prefix": "late-", "package=a.xml": lacking})).has("problems: status", "ready")
}

func TestAContestsProblemsStayPrivateUnlessAskedAndUnreserved(t *testing.T) {
	s := newSite(t)
	contest := form{"package=c/problems.yaml": "[{id: b}, {id: a}]", "package=c/contest.yaml": "name: Final"}
	for _, slug := range []string{"a", "b"} {
		for name, content := range doubling(slug) {
			contest["package=c/"+slug+"/"+name] = content
		}
	}
	path := startImport(s.admin, contest)
	s.finishBuild("b")
	s.finishBuild("a")
	s.admin.do("POST "+path+"/publish", nil).has("name contest", "c Final").has("problems: slug in_contest visibility", "b true private; a true private")
	s.contest("r", "icpc", nil, "b")
	s.admin.do("POST "+path+"/publish", object{"visibility": "public"}).has("problems: visibility", "private; public")
	s.admin.do("POST "+startImport(s.admin, contest)+"/publish", nil).has("problems: visibility", "private; public")
}

func TestAnImportWaitsBehindUploadsAndSubmissionsAndHoldsUpNeither(t *testing.T) {
	s := newSite(t)
	var items []string
	for i := range 101 {
		items = append(items, fpsItem(fmt.Sprint(i), ""))
	}
	startImport(s.admin, form{"package=a.xml": fpsOf(items...)})
	s.admin.do("POST /problems", packageForm("own", doubling("own")))
	claimed := func(isBusy bool) string {
		job, err := s.worker.Claim(s.ctx, store.Ability{Queues: []string{store.BuildQueue}, Languages: []string{}, IsBusy: isBusy}, store.Claimant{Name: "w", Lease: time.Hour})
		if err != nil {
			return err.Error()
		}
		return testenv.Must(s.worker.Version(s.ctx, job.VersionID))(t).Slug
	}
	if got, want := fmt.Sprint(claimed(true), ", ", claimed(true), ", ", claimed(false)), "own, not found, a-001"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAWorkerBeginsNoImportWhileSubmissionsWaitForIt(t *testing.T) {
	s := newBareSite(t)
	stop := s.StartWorker(t, worker.Config{Slots: 1}, "python")
	stop()
	s.Query(t, `UPDATE languages SET seen_at = 'infinity'`)
	for i := range 6 {
		_, err := s.account(fmt.Sprint("user", i), access.Contestant).Submit("sum", "python", "import time\ntime.sleep(0.4)\n"+testenv.RightPython)
		check(t, err)
	}
	startImport(s.admin, form{"package=a.xml": fpsOf(fpsItem("A", ""))})
	s.Query(t, `UPDATE jobs SET due_at = now() - interval '1 minute' WHERE kind = 'build'`)
	s.StartWorker(t, worker.Config{Slots: 1}, "python") // It returns when the import is built.
	if got := s.Query(t, `SELECT count(*) FROM jobs WHERE state = 'queued'`); got != "0" {
		t.Errorf("%s submissions were still waiting", got)
	}
}

func TestAnImportOutlastsItsSiteItsWorkerAndRedis(t *testing.T) {
	s := newBareSite(t)
	sam := s.account("sam", access.Setter)
	var items []string
	for i := range 8 {
		items = append(items, fpsItem(fmt.Sprint("Sum ", i), ""))
	}
	path := startImport(sam, form{"package=b.xml": fpsOf(items...)})
	// A worker has taken the first of them, and is never heard of again.
	builder := store.Ability{Queues: []string{store.BuildQueue}, Languages: []string{"go"}}
	for range 2 { // The problem that every test has comes first.
		testenv.Must(s.Store.Claim(t.Context(), builder, store.Claimant{Name: "doomed", Lease: time.Second}))(t)
	}
	testenv.Check(t, testenv.EmptyRedis(t.Context(), s.Services.Site.RedisURL))

	_, restarted := s.StartSite(t)
	sam.Site = restarted.Site
	sam.get(path).has("status counts.building", "running 8")
	s.StartWorker(t, worker.Config{Slots: 1})
	imported(t, sam, path).has("counts.total counts.ready", "8 8")
}
