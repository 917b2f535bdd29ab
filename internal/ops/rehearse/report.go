package rehearse

import (
	"math"
	"slices"
	"time"

	"quarry/internal/result"
	"quarry/internal/web/wire"
)

// The kinds of step that are counted.
const (
	SignIn  = "sign-in"
	Page    = "page"
	Board   = "board"
	Submit  = "submit"
	Verdict = "verdict" // from sending a submission to hearing that it is done
	Judging = "judging" // the part of that for which it held a slot
	Stream  = "stream"

	Result     = "result"       // a page that shows a try. It counts as a Page too
	LateSignIn = "late-sign-in" // one made while others submit. It counts as a SignIn too

	// Of these only the failures are reported.
	staticFile = "static file"
	size       = "size"
)

// busyShare is how much of the time slots may be busy before waits grow quickly.
const busyShare = 0.7

// Report is what came of a rehearsal.
type Report struct {
	Contestants int `json:"contestants"`
	Connected   int `json:"connected"`
	// Acknowledged submissions came within Span. The site has no record of those that are Lost.
	Acknowledged int                    `json:"acknowledged"`
	SpanMS       int64                  `json:"span_ms"`
	Lost         int                    `json:"lost"`
	Unjudged     int                    `json:"unjudged"`
	Verdicts     map[result.Verdict]int `json:"verdicts"`
	Waits        []Wait                 `json:"waits"`
	Errors       map[string]int         `json:"errors"`
	Slots        int                    `json:"slots"`
	// SlotsNeeded would keep up with the plan's pace. It is 0 if no judging was timed.
	SlotsNeeded int `json:"slots_needed"`
}

// Wait is how long the steps of a kind took.
type Wait struct {
	Kind     string `json:"kind"`
	Count    int    `json:"count"`
	MeanMS   int64  `json:"mean_ms"`
	MedianMS int64  `json:"median_ms"`
	P99MS    int64  `json:"p99_ms"`
	MaxMS    int64  `json:"max_ms"`
}

// Sound reports whether nothing failed, and every submission had a verdict of its own in time.
func (r Report) Sound() bool {
	allJudged := r.Lost == 0 && r.Unjudged == 0 && r.Verdicts[result.JudgeError] == 0
	return r.Connected == r.Contestants && len(r.Errors) == 0 && allJudged
}

// WaitFor is that of a kind of step. Its Count is 0 if there was none.
func (r Report) WaitFor(kind string) Wait {
	for _, wait := range r.Waits {
		if wait.Kind == kind {
			return wait
		}
	}
	return Wait{Kind: kind}
}

// report compares the tally with the submissions that the site has stored. The contestants must have left.
func (t *tally) report(plan Plan, slots int, stored []wire.Submission) Report {
	r := Report{
		Contestants:  plan.Contestants,
		Connected:    t.connected,
		Acknowledged: len(t.acknowledged),
		SpanMS:       t.lastAcknowledged.Sub(t.firstSent).Milliseconds(),
		Verdicts:     map[result.Verdict]int{},
		Errors:       t.errors,
		Slots:        slots,
		SlotsNeeded:  t.slotsNeeded(plan, slots),
	}
	found := 0
	for _, submission := range stored {
		if !t.acknowledged[submission.ID] {
			continue
		}
		found++
		if submission.Report == nil {
			r.Unjudged++
		} else {
			r.Verdicts[submission.Verdict]++
		}
	}
	r.Lost = r.Acknowledged - found

	for _, kind := range []string{SignIn, Page, Board, Submit, Verdict, Judging, Result, LateSignIn} {
		if times := t.waits[kind]; len(times) > 0 {
			r.Waits = append(r.Waits, newWait(kind, times))
		}
	}
	return r
}

func (t *tally) slotsNeeded(plan Plan, slots int) int {
	if len(t.waits[Judging]) == 0 {
		return 0
	}
	perSubmission := mean(t.waits[Judging])
	// A slow site makes judging look long, but the slots cannot have been busy more than all the time.
	if slots > 0 {
		slotTime := t.lastVerdict.Sub(t.firstSent) * time.Duration(slots)
		perSubmission = min(perSubmission, slotTime/time.Duration(len(t.waits[Verdict])))
	}
	busySlots := float64(plan.Contestants) * perSubmission.Seconds() / plan.Interval.Seconds()
	return int(math.Ceil(busySlots / busyShare))
}

func newWait(kind string, times []time.Duration) Wait {
	sorted := slices.Sorted(slices.Values(times))
	percentileMS := func(percent int) int64 { return sorted[(len(sorted)-1)*percent/100].Milliseconds() }
	return Wait{
		Kind:     kind,
		Count:    len(times),
		MeanMS:   mean(times).Milliseconds(),
		MedianMS: percentileMS(50),
		P99MS:    percentileMS(99),
		MaxMS:    percentileMS(100),
	}
}

func mean(times []time.Duration) time.Duration {
	var sum time.Duration
	for _, d := range times {
		sum += d
	}
	return sum / time.Duration(len(times))
}
