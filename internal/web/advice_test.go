package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"quarry/internal/testenv"
	"quarry/internal/worker"
)

func TestAdviceIsInTheReadersLanguageAndCarriesNothingOfASecretTest(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 1}, "python", "cpp")
	ann := testenv.Must(p.As("ann"))(t)
	english, chinese := signIn(t, p, "ann"), signIn(t, p, "ann")
	chinese.get("/locale/zh")
	const intoPointer = "#include <iostream>\nchar s[9];\nint main() { std::cin >> s + 1; }"
	for _, c := range []struct{ language, source, english, chinese string }{
		{"python", "open('<b>.out', 'w')", "wrote the file &lt;b&gt;.out", "写入了文件 &lt;b&gt;.out"},
		{"cpp", intoPointer, "Choose the language C&#43;&#43;17", "请改选 C&#43;&#43;17"},
	} {
		path := "/submissions/" + ann.Judged(t, "sum", c.language, c.source).ID
		if got := strings.Count(english.get(path).body, c.english); got != 1 {
			t.Errorf("the English page says %q %d times", c.english, got)
		}
		if body := chinese.get(path).body; !strings.Contains(body, c.chinese) || strings.Contains(body, c.english) {
			t.Errorf("the Chinese page lacks %q, or has it in English too", c.chinese)
		}
	}

	const smuggles = "line = input()\nprint(3) if line == '1 2' else open('secret ' + line, 'w')"
	id := ann.Judged(t, "sum", "python", smuggles).ID
	admin := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	for reader, sees := range map[*testenv.Client]bool{&ann: false, &admin: true} {
		var got testenv.Submission
		testenv.Check(t, reader.Call(http.MethodGet, "/submissions/"+id, nil, http.StatusOK, &got))
		if advice := fmt.Sprint(got.Advice, got.Tests[len(got.Tests)-1].Advice); strings.Contains(advice, "the file secret") != sees {
			t.Errorf("a reader who may see it (%t) got %q", sees, advice)
		}
	}
}

func TestTheEditorBeginsWithAPackagesTemplates(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.AddPackage(t, "given", map[string]string{
		"problem.yaml": "limits: {time_limit: 1}", "data/secret/1.in": "1", "data/secret/1.ans": "1",
		"attachments/templates/python3/main.py": "def solve(n): ...\n", "attachments/templates/default/main.txt": "Read n.\n",
	})
	p.StartWorker(t, worker.Config{Slots: 1}, "python")
	var given struct{ Starters map[string]string }
	testenv.Eventually(t, "the problem to be built", func() bool {
		return p.Call(http.MethodGet, "/problems/given", nil, http.StatusOK, &given) == nil
	})
	if given.Starters["python"] != "def solve(n): ...\n" || given.Starters["cpp"] != "Read n.\n" {
		t.Errorf("got the starters %q", given.Starters)
	}
	if got := newVisitor(t, p).get("/problems/given"); !strings.Contains(got.body, "def solve(n): ...") {
		t.Errorf("the page lacks the template: %s", got.body)
	}
}
