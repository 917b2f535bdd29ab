package chaos

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"syscall"
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

// Each problem asks for a sum. Its weight is its place in this list, from 1.
var problems = []string{"sum1", "sum2", "sum3"}

// manyTests is one more such problem, which is in no contest.
const manyTests = "many"

var practiceProblems = append(slices.Clone(problems), manyTests)

// Each contest has all the problems, and is named for its format.
var contests = []string{"icpc", "hunt"}

// program is a solution to any of the problems.
type program struct {
	language, source string
	verdict          result.Verdict
	stars            int
}

// par gives the shortest of the right programs a star more than the others.
const par = 7

const longC = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b + 0 * a * b * a * b); }\n"

var (
	// slow waits before it reads, for the faults that need time to strike within one run.
	slow  = program{"python", "import time\ntime.sleep(0.2)\na, b = map(int, input().split())\nprint(a + b + 0 * a * b * a * b)\n", result.Accepted, 2}
	quick = program{"python", testenv.RightPython, result.Accepted, 3}
	right = []program{slow, quick, {"c", longC, result.Accepted, 2}}
	wrong = []program{
		{"python", "print(3)\n", result.WrongAnswer, 0}, // on the secret test only
		{"python", "raise SystemExit(1)\n", result.RuntimeError, 0},
		{"python", "while True: print('x' * 65536)\n", result.OutputLimit, 0},
		{"c", "int main(void) { return 0; }\n", result.WrongAnswer, 0},
		{"c", "int main(void) { return }\n", result.CompileError, 0},
	}
)

// setProblems uploads and publishes the problems, and opens the contests.
func setProblems(t *testing.T, c *cluster, admin testenv.Client) (contestsStart time.Time) {
	c.exec(t, `DELETE FROM jobs`) // building the bundled problems would take longer than the whole run
	// Only a worker with Go builds. This one uses the host's cache, where Go has been prepared before.
	builder := &node{
		env:  append(c.env(c.services.Worker), "QUARRY_LANGUAGES="+testenv.OnlyLanguages(t, "go", "python")),
		args: []string{binary(t, "quarry-worker"), "--workers", "0"}, ready: "worker started",
	}
	var listed []any
	for i, slug := range problems {
		upload(t, admin, slug, map[string]string{
			"problem.yaml":                "name: Sum\nlimits: {time_limit: 10, output: 1}",
			"quarry.yaml":                 fmt.Sprintf("weight: %d\npar: %d", i+1, par),
			"statement/problem.en.md":     "Add two numbers.",
			"data/sample/1.in":            "1 2\n",
			"data/sample/1.ans":           "3\n",
			"data/secret/1.in":            fmt.Sprintln(100+i, 200),
			"data/secret/1.ans":           fmt.Sprintln(300 + i),
			"submissions/accepted/sum.py": testenv.RightPython,
		})
		listed = append(listed, map[string]string{"slug": slug})
	}
	many := map[string]string{"problem.yaml": "name: Many\nlimits: {time_limit: 10}", "statement/problem.en.md": "Add."}
	many["quarry.yaml"] = fmt.Sprintf("weight: %d\npar: %d", len(practiceProblems), par)
	for i := range 20 {
		many[fmt.Sprintf("data/secret/%d.in", i)] = fmt.Sprintln(i, 0)
		many[fmt.Sprintf("data/secret/%d.ans", i)] = fmt.Sprintln(i)
	}
	upload(t, admin, manyTests, many)
	c.start(t, builder)
	c.await(t, "the problems to be built", `SELECT NOT EXISTS (SELECT FROM jobs)`)
	builder.Stop(syscall.SIGTERM)
	for _, slug := range practiceProblems {
		testenv.Check(t, admin.Call(http.MethodPost, "/problems/"+slug+"/versions/1/publish", map[string]string{"visibility": "public"}, http.StatusOK, nil))
	}
	contestsStart = time.Now().Add(-10 * time.Minute).Truncate(time.Second)
	for _, format := range contests {
		testenv.Check(t, admin.Call(http.MethodPost, "/contests", map[string]any{
			"slug": format, "title": format, "format": format, "starts_at": contestsStart, "ends_at": contestsStart.Add(24 * time.Hour),
			"sectors": []any{map[string]any{"name": "All", "problems": listed}},
		}, http.StatusCreated, nil))
	}
	return contestsStart
}

func upload(t *testing.T, admin testenv.Client, slug string, files map[string]string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	testenv.Check(t, form.WriteField("slug", slug))
	archive := zip.NewWriter(testenv.Must(form.CreateFormFile("package", slug+".zip"))(t))
	for name, content := range files {
		testenv.Must(io.WriteString(testenv.Must(archive.Create(name))(t), content))(t)
	}
	testenv.Check(t, archive.Close())
	testenv.Check(t, form.Close())
	reply := testenv.Must(admin.Do(http.MethodPost, "/problems", body.Bytes(), "Content-Type", form.FormDataContentType()))(t)
	if reply.Status != http.StatusAccepted {
		t.Fatalf("upload %s: got status %d: %s", slug, reply.Status, reply.Body)
	}
}
