package contest

import (
	"slices"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// cellCase is some attempts at problem A, and the cell that they make.
type cellCase struct {
	name     string
	attempts []Attempt
	want     Cell
}

func checkCells(t *testing.T, rules *Rules, audience Audience, cases []cellCase) {
	t.Helper()
	for _, c := range cases {
		if got := visible(rules.Score(official("ann"), c.attempts, audience).Cells[0]); got != c.want {
			t.Errorf("%s, %s:\n got %+v\nwant %+v", rules.Format, c.name, got, c.want)
		}
	}
}

// orderCase is the attempts of two participants, and their ranks.
type orderCase struct {
	name     string
	ann, bob []Attempt
	want     string
}

const (
	bobAhead = "1 bob, 2 ann"
	tied     = "1 ann, 1 bob"
)

func checkOrders(t *testing.T, format Format, cases []orderCase) {
	t.Helper()
	for _, c := range cases {
		board := boardOf(newRules(format), Staff, enter(official("ann"), c.ann...), enter(official("bob"), c.bob...))
		if got := ranks(allLines(board)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestTheManualsFormatsAreRegisteredWithTheirTraits(t *testing.T) {
	if got, want := Formats(), []Format{"homework", "hunt", "icpc", "ioi", "oi"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, c := range []struct {
		format Format
		known  bool
		want   Traits
	}{
		{Hunt, true, Traits{Sectors: true, Stars: true, HidesFrozenTries: true}},
		{ICPC, true, Traits{Penalty: true}},
		{IOI, true, Traits{Groups: true}},
		{Homework, true, Traits{Deadline: true}},
		{"ICPC", false, Traits{Groups: true}},
		{"", false, Traits{Groups: true}},
	} {
		if known, got := c.format.Known(), c.format.Traits(); known != c.known || got != c.want {
			t.Errorf("%q: got known %t and %+v, want %t and %+v", c.format, known, got, c.known, c.want)
		}
	}
}

func TestEveryFormatHasItsWordsInBothLanguages(t *testing.T) {
	for _, format := range Formats() {
		for _, prefix := range []string{"format.", "rules.", "legend."} {
			id := prefix + string(format)
			english, chinese := i18n.English.Say(id), i18n.Chinese.Say(id)
			if english == id || chinese == id {
				t.Errorf("%s: got %q and %q, want words in both languages", id, english, chinese)
			}
			// A missing translation falls back to English. Only a name may be the same in both.
			if prefix != "format." && chinese == english {
				t.Errorf("%s: got %q in Chinese, want a translation", id, chinese)
			}
		}
	}
}

func TestSecretTestsFiguresWaitForTheEndUnlessFeedbackIsFull(t *testing.T) {
	for _, format := range Formats() {
		for _, c := range []struct {
			phase Phase
			full  bool
			want  Feedback
		}{
			{Coming, false, SampleFeedback},
			{Running, false, SampleFeedback},
			{Running, true, TestFeedback},
			{Ended, false, TestFeedback},
			{Ended, true, TestFeedback},
		} {
			if format == OI && c.phase != Ended {
				c.want = CompileFeedback
			}
			if got := format.Feedback(c.phase, c.full); got != c.want {
				t.Errorf("%s, %s, full feedback %t: got %d, want %d", format, c.phase, c.full, got, c.want)
			}
		}
	}
}

func TestStarsEarnPointsOnlyInAHunt(t *testing.T) {
	for _, c := range []struct {
		format      Format
		stars, want int
	}{{Hunt, 3, 7 * (4 + 3)}, {Hunt, 1, 7 * (4 + 1)}, {Hunt, 0, 0}, {ICPC, 3, 0}, {IOI, 3, 0}} {
		if got := c.format.StarPoints(7, 4, c.stars); got != c.want {
			t.Errorf("%s, %d stars: got %d, want %d", c.format, c.stars, got, c.want)
		}
	}
}

func TestOnlyCompileErrorsAndJudgeErrorsAreFree(t *testing.T) {
	for _, format := range Formats() {
		for verdict, want := range map[result.Verdict]Cell{
			result.CompileError: {},
			result.JudgeError:   {},
			result.WrongAnswer:  {Tries: 1},
			result.TimeLimit:    {Tries: 1},
			result.MemoryLimit:  {Tries: 1},
			result.OutputLimit:  {Tries: 1},
			result.RuntimeError: {Tries: 1},
			"":                  {Pending: 1},
		} {
			attempts := []Attempt{judged(verdict, problemA, 5)}
			checkCells(t, newRules(format), Staff, []cellCase{{string(verdict), attempts, want}})
		}
	}
}

func TestARowSumsItsCells(t *testing.T) {
	attempts := []Attempt{
		partial(problemC, 5, 40), starred(3, problemA, 10), wrong(problemB, 15), accepted(problemB, 30),
	}
	for _, c := range []struct {
		format  Format
		points  unit.Score
		penalty int
	}{{Hunt, 2*3 + 3*1, 0}, {ICPC, 2, 10 + 30 + 20}, {IOI, 240, 0}} {
		row := newRules(c.format).Score(official("ann"), attempts, Staff)
		if row.Solved != 2 || row.Points != c.points*unit.Point || row.Penalty != c.penalty {
			t.Errorf("%s: got %d solved, %v points, penalty %d; want 2, %v, %d",
				c.format, row.Solved, row.Points, row.Penalty, c.points*unit.Point, c.penalty)
		}
	}
}
