package contest

import (
	"fmt"
	"testing"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

func TestWhatAProblemIsOutOfDependsOnTheFormat(t *testing.T) {
	bounded := Problem{Weight: 2, GivenWeight: new(2), MaxScore: 50 * unit.Point}
	unbounded := Problem{Weight: 2}
	for format, want := range map[Format]string{
		Homework: "200 100", IOI: "50 <nil>", OI: "50 <nil>", ICPC: "1 1", Hunt: "6 6",
	} {
		rules := &Rules{Settings: Settings{Format: format}}
		if got := fmt.Sprint(rules.Most(bounded), rules.Most(unbounded)); got != want {
			t.Errorf("%s: got %s, want %s", format, got, want)
		}
	}
}

func TestOnlyAJudgeErrorThatCouldHaveCountedIsNoted(t *testing.T) {
	attempts := []Attempt{
		judged(result.JudgeError, problemA, 1),
		judged(result.JudgeError, problemA, 200), // late
		judged(result.JudgeError, problemA, 240), // too late
	}
	if got := homeworkRules().Marks(official("ann"), attempts, Staff)[0].JudgeErrors; got != 2 {
		t.Errorf("got %d, want 2", got)
	}
}

func TestAnOverrideChangesOnlyAHomeworksScoreboard(t *testing.T) {
	ann := official("ann")
	ann.Overrides = Overrides{problemA: 5 * unit.Point}
	attempts := []Attempt{partial(problemA, 1, 70)}
	for format, want := range map[Format]string{Homework: "5 5 70", IOI: "70 5 70"} {
		rules := newRules(format)
		mark := rules.Marks(ann, attempts, Staff)[0]
		if got := fmt.Sprint(rules.Score(ann, attempts, Staff).Points, mark.Points, mark.Computed); got != want {
			t.Errorf("%s: the board, the mark and the computed mark are %s, want %s", format, got, want)
		}
	}
}
