package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"quarry/internal/testenv"
	"quarry/internal/web/wire"
	"quarry/internal/worker"
)

func fpsOf(items ...string) string {
	return `<fps version="1.4"><item>` + strings.Join(items, "</item><item>") + "</item></fps>"
}

const fpsSum = `<title>求和</title><time_limit>10</time_limit><memory_limit>256</memory_limit><description>&lt;p>求 $a+b$ 的值。</description>
<sample_input>1 2</sample_input><sample_output>3</sample_output><test_input>5 6</test_input><test_output>11</test_output>
<solution language="Python">` + testenv.RightPython + `</solution><solution language="Python">print 3</solution>`

const fpsCheckerWithoutHeader = `<tpj language="C++"><![CDATA[#include "testlib.h"
int main(int argc, char **argv) { registerTestlibCmd(argc, argv); quit(ans.readInt() != ouf.readInt(), ""); }]]></tpj>`

func TestAnotherJudgesProblemsAreConvertedJudgedAndUploaded(t *testing.T) {
	d := newDesk(t)
	d.write("题库.xml", fpsOf(fpsSum, "<title>Empty</title>", fpsSum+fpsCheckerWithoutHeader))
	d.write("testlib.h", testenv.Testlib)
	d.write("sum.py", testenv.RightPython)
	var report struct {
		Format   string
		Problems []struct {
			Slug, Title      string
			Errors, Warnings []wire.Note
		}
	}
	d.run(1, "convert", "题库.xml", "out", "--json").decode(&report)
	var got []string
	for _, p := range report.Problems {
		got = append(got, fmt.Sprintln(report.Format, p.Slug, p.Title, len(p.Errors), strings.Contains(fmt.Sprint(p.Warnings), "needs testlib.h")))
	}
	if want := []string{"fps 1 求和 0 false\n", "fps 2 Empty 1 false\n", "fps 3 求和 0 true\n"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	d.run(0, "verify", "out/1").says("warning: submissions/accepted/2.py", "The package is sound.")
	d.run(2, "judge", "out/3", "sum.py").warns("needs testlib.h")
	d.run(0, "judge", "out/3", "sum.py", "--testlib", "testlib.h")

	d.write("out/1/statement/problem.zh.md", "mine")
	d.run(1, "convert", "题库.xml", "out").says("exists already", "Converted: 0. Refused: 3.")
	if got := d.read("out/1/statement/problem.zh.md"); got != "mine" {
		t.Errorf("an edited file became %q", got)
	}
	d.run(1, "convert", "题库.xml", "again", "--testlib", "testlib.h")
	d.run(0, "judge", "again/3", "sum.py")
	d.run(2, "convert", "sum.py", "none").warns("holds no problem")

	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 1}, "python")
	d.login(p.Client.Site, "admin")
	d.write("one.xml", fpsOf(fpsSum))
	d.run(0, "upload", "one.xml", "--publish")
	d.run(0, "submit", "sum.py", "--problem", "one", "--run").says("Sample 1  ✓ Right")
	d.run(0, "submit", "sum.py", "--problem", "one").says("Accepted")
}
