package judge_test

import (
	"strings"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

func TestStressShowsASmallInputButNeverASecretTest(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p, _, err := testenv.Build(t, slot, testenv.Files(map[string]string{
		"problem.yaml": "limits: {time_limit: 1}", "quarry.yaml": "stress: small.go", "data/secret/1.in": "3 1\n",
		"small.go":                          `package main; import ("fmt"; "os"); func main() { fmt.Println(os.Args[1], os.Args[2][:1]) }`,
		"submissions/accepted/reference.go": `package main; import "fmt"; func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }`,
	}))
	testenv.Check(t, err)
	for condition, want := range map[string]result.Stress{
		"a >= 3":           {Found: true, Size: 3, Seed: 2, Input: "3 2\n", Expected: "5\n", Actual: "0", Verdict: result.WrongAnswer, InputsTried: 19},
		"a == 3 && b == 1": {InputsTried: 14*9 - 1},
	} {
		source := strings.Replace(testenv.RightC, "a + b", condition+" ? 0 : a + b", 1)
		if got := testenv.Must(slot.Stress(t.Context(), p, judge.Submission{Language: "c", Source: []byte(source)}))(t); got != want {
			t.Errorf("%s: got %+v, want %+v", condition, got, want)
		}
	}
}
