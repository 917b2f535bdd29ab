package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/testenv"
)

// foreignChecker obeys the output, which it finds by a Python expression.
func foreignChecker(protocol, output string) files {
	return files{
		"quarry.yaml": "checker: check.py\nchecker_protocol: " + protocol,
		"check.py":    "import os, sys\nread = lambda name: open(name).read()\nexec(read(" + output + "))\n",
	}
}

func TestOtherJudgesCheckersAreCalledAndReadByTheirProtocols(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	const half, full = "wrong_answer 25", "accepted 50"
	scores := func(text string) string { return "open(sys.argv[5], 'w').write('" + text + "')" }
	for _, c := range []struct {
		protocol, output string
		want             map[string]string
	}{
		{"hustoj", "sys.argv[3]", map[string]string{
			`assert [read(name) for name in sys.argv[1:3]] == ['1\n', '2\n']`: full,
			"exit(1)": refused, "exit(255)": refused, "os.abort()": refused,
		}},
		{"hustoj-percent", "sys.argv[3]", map[string]string{"exit(100)": full, "exit(50)": half, "exit(0)": refused, "exit(101)": broken}},
		{"qduoj", "sys.argv[2]", map[string]string{
			"assert len(sys.argv) == 3 and input() == read(sys.argv[1]).strip() == '1'": full,
			"exit(1)": refused, "exit(255)": broken, "os.abort()": broken,
		}},
		{"syzoj", "'user_out'", map[string]string{
			"print(100 * (read('input').split() + read('answer').split() == ['1', '2']))": full,
			"print(50.0); exit(1)": half, "print(0)": refused, "print(101)": broken, "print('ok')": broken, "pass": broken,
		}},
		{"lemon", "sys.argv[2]", map[string]string{
			"assert read(sys.argv[3]).strip() == '2'; open(sys.argv[5], 'w').write(sys.argv[4])": full,
			scores("50"): half, scores("0"): refused, scores("500"): full, scores("-1"): broken,
			scores("100") + "; exit(1)": broken, "pass": broken,
		}},
	} {
		t.Run(c.protocol, func(t *testing.T) {
			wantOutcomes(t, slot, oneTest(scoredOutOf50, foreignChecker(c.protocol, c.output)), c.want)
		})
	}
	t.Run("a part of the score passes no pass-fail test", func(t *testing.T) {
		outOf10 := files{"data/secret/test_group.yaml": "output_validator_args: ['10']"}
		wantOutcomes(t, slot, oneTest(outOf10, foreignChecker("lemon", "sys.argv[2]")), map[string]string{scores("10"): passes, scores("9"): refused})
	})
}

func TestASYZOJCheckerCanReadTheSubmission(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p, _ := check(t, slot, foreignChecker("syzoj", ""), files{"check.py": "print(100 * ('forbidden' not in open('code').read()))"})
	for orders, want := range map[string]string{"allowed": passes, "forbidden": refused} {
		if got := outcomeOf(t, slot, p, orders); got != want {
			t.Errorf("%s: got %s, want %s", orders, got, want)
		}
	}
}

func TestAQDUOJCheckerNeedsNoAnswers(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	_, report := check(t, slot, foreignChecker("qduoj", ""), files{
		"data/secret/1.ans": "", "data/secret/2.ans": "", "data/secret/3.ans": "", right: doubles, "submissions/wrong_answer/w.py": "print(2)",
		"check.py": "import sys; exit(open(sys.argv[2]).read().strip() != str(2 * int(input())))",
	})
	if !report.Sound || len(report.Solutions) != 2 {
		t.Errorf("got faults %v and %d solutions", report.Errors, len(report.Solutions))
	}
}

func TestACheckerThatIsCalledByTheWrongProtocolIsNamed(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	forSYZOJ := files{"check.py": "print(100 * (open('user_out').read() == open('answer').read()))"}
	_, report := check(t, slot, foreignChecker("hustoj", ""), forSYZOJ)
	wantWarning(t, report, "check.py: does not accept the answer of test secret/3 as an output. It is called as a hustoj checker")
	_, report = check(t, slot, foreignChecker("syzoj", ""), forSYZOJ)
	if strings.Contains(fmt.Sprint(report.Warnings), "check.py") {
		t.Errorf("by its own protocol, got %v", report.Warnings)
	}
}

func TestComparingByLinesHoldsHereAndInAnExport(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	const exact, padded, shifted, joined, lower = " A\nB C", " A  \r\nB C\n\n", "A\nB  C", "A B C", " a\nb c"
	const windows = " A\r\nB C \r\n"
	for comparison, want := range map[string]map[string]string{
		"lines":          {exact: passes, padded: passes, shifted: refused, joined: refused, lower: refused},
		"tokens-by-line": {padded: passes, shifted: passes, joined: refused, lower: refused},
		"exact":          {exact: passes, windows: passes, padded: refused, lower: refused},
	} {
		t.Run(comparison, func(t *testing.T) {
			wantOutcomes(t, slot, oneTest(files{"quarry.yaml": "comparison: " + comparison, "data/secret/1.ans": exact}), want)
		})
	}
	p, _ := check(t, slot, files{"quarry.yaml": "comparison: lines"})
	for source, want := range map[string]bool{"print('', 2)": true, "print(3)": false} {
		report := testenv.Must(slot.Judge(t.Context(), p, judge.Submission{Language: "python", Source: []byte(source)}))(t)
		if got := report.Tests[0].Advice.String(); strings.HasPrefix(got, "The words are right") != want {
			t.Errorf("%s: got the advice %q", source, got)
		}
	}
}

func TestGroupsScoreByTheirBestTestOrByTheProduct(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	byTest := func(percents string) string { return "exit([" + percents + "][int(read(sys.argv[1])) - 1])" }
	for aggregation, want := range map[string]map[string]string{
		"max": {byTest("0, 40, 20"): "wrong_answer 20", byTest("0, 100, 0"): "accepted 50", byTest("0, 0, 0"): refused},
		"mul": {byTest("50, 40, 100"): "wrong_answer 10", byTest("100, 100, 100"): "accepted 50", byTest("100, 0, 100"): refused},
	} {
		group := files{"data/secret/test_group.yaml": "max_score: 50\nscore_aggregation: " + aggregation}
		wantOutcomes(t, slot, doubling(scoredOutOf50, group, foreignChecker("hustoj-percent", "sys.argv[3]")), want)
	}
}
