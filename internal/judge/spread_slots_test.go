package judge_test

import (
	"context"
	"fmt"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/testenv"
)

func TestASpareSlotJudgesAsTheSubmissionsOwnDoes(t *testing.T) {
	engine := testenv.Engine(t, "")
	own, spare := testenv.Slot(t, engine), testenv.Slot(t, engine)
	p := buildPackage(t, own, groupedTests(), files{
		"problem.yaml":                  currentFormat + "type: scoring",
		".timelimit":                    "0.3",
		"data/secret/a/test_group.yaml": "max_score: 40",
		"data/secret/b/test_group.yaml": "max_score: 60\nscore_aggregation: sum",
		"output_validator/v.py":         "import sys\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)",
	})
	// The first test outlasts the wait before a slot is borrowed.
	const slowStart = "import time\nx = input()\ntime.sleep(0.11 if x == 's' else 0.02)\n"
	for _, program := range []string{"print(x != '4' and x)", "assert x != '1'\nprint(x)", "while x == '3': pass\nprint(x)"} {
		want := judgePython(t, own, p, slowStart+program)
		loans, out := 0, make(chan bool, 1)
		lend := func(ctx context.Context) (judge.Loan, bool) {
			select {
			case out <- true:
				loans++
				return judge.Loan{Slot: spare, Lasts: ctx, GiveBack: func() { <-out }}, true
			default:
				return judge.Loan{}, false
			}
		}
		submission := judge.Submission{Language: "python", Source: []byte(slowStart + program)}
		got := testenv.Must(own.JudgeWith(t.Context(), p, submission, judge.Options{Spare: lend}))(t)
		if scores(got) != scores(want) || loans == 0 || len(out) != 0 {
			t.Errorf("%q: after %d loans got %s, want %s", program, loans, scores(got), scores(want))
		}
		for i, test := range got.Tests {
			if got, want := fmt.Sprint(test.Name, test.Verdict), fmt.Sprint(want.Tests[i].Name, want.Tests[i].Verdict); got != want {
				t.Errorf("%q: got %s, want %s", program, got, want)
			}
		}
	}
}
