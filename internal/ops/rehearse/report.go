package rehearse

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"quarry/internal/cli/client"
	"quarry/internal/result"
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
	return r.Connected == r.Contestants && len(r.Errors)+r.Lost+r.Unjudged+r.Verdicts[result.JudgeError] == 0
}

// tally is safe for concurrent use.
type tally struct {
	mu           sync.Mutex
	waits        map[string][]time.Duration
	errors       map[string]int
	acknowledged map[string]bool
	first, last  time.Time // of the submissions
	lastVerdict  time.Time
	connected    int
}

func newTally() *tally {
	return &tally{waits: map[string][]time.Duration{}, errors: map[string]int{}, acknowledged: map[string]bool{}}
}

// fail ignores what comes of our own leaving.
func (t *tally) fail(ctx context.Context, kind string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err != nil && ctx.Err() == nil {
		t.errors[kind+": "+cause(err).Error()]++
	}
}

func (t *tally) count(ctx context.Context, kind string, began time.Time, err error) {
	took := time.Since(began)
	if t.fail(ctx, kind, err); err == nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.waits[kind] = append(t.waits[kind], took); kind == Verdict {
			t.lastVerdict = time.Now()
		}
	}
}

func (t *tally) connect() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.connected++
}

// acknowledge returns the time.
func (t *tally) acknowledge(id string, sent time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.acknowledged[id], t.last = true, time.Now(); t.first.IsZero() || sent.Before(t.first) {
		t.first = sent
	}
	return t.last
}

func (t *tally) counts() (connected, sent, judged int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.connected, len(t.acknowledged), len(t.waits[Verdict])
}

func (t *tally) report(plan Plan, slots int, stored []client.Submission) Report {
	r := Report{
		Contestants: plan.Contestants, Connected: t.connected, Acknowledged: len(t.acknowledged), SpanMS: t.last.Sub(t.first).Milliseconds(),
		Lost: len(t.acknowledged), Verdicts: map[result.Verdict]int{}, Errors: t.errors, Slots: slots,
	}
	for _, s := range stored {
		if !t.acknowledged[s.ID] {
			continue
		} else if r.Lost--; s.Report == nil {
			r.Unjudged++
		} else {
			r.Verdicts[s.Verdict]++
		}
	}
	for _, kind := range []string{SignIn, Page, Board, Submit, Verdict, Judging} {
		times := slices.Sorted(slices.Values(t.waits[kind]))
		if len(times) == 0 {
			continue
		}
		var sum time.Duration
		for _, d := range times {
			sum += d
		}
		mean, at := sum/time.Duration(len(times)), func(percent int) int64 { return times[(len(times)-1)*percent/100].Milliseconds() }
		if r.Waits = append(r.Waits, Wait{kind, len(times), mean.Milliseconds(), at(50), at(99), at(100)}); kind == Judging {
			// A slow site makes judging look long, but the slots cannot have been busy more than all the time.
			if slots > 0 {
				mean = min(mean, t.lastVerdict.Sub(t.first)*time.Duration(slots)/time.Duration(len(t.waits[Verdict])))
			}
			r.SlotsNeeded = int(math.Ceil(float64(plan.Contestants) * mean.Seconds() / plan.Interval.Seconds() / busyShare))
		}
	}
	return r
}
