package app

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/store"
)

// audit logs what a member of staff has done, unless it failed with outcome, which it returns.
func (a *App) audit(ctx context.Context, caller Caller, outcome error, action, subject, detail string) error {
	if outcome != nil {
		return outcome
	}
	// The deed is done, so its doer must not be told otherwise.
	if err := a.store.Audit(context.WithoutCancel(ctx), caller.ID, action, textenc.Printable(subject), textenc.Printable(strings.TrimSpace(detail))); err != nil {
		slog.ErrorContext(ctx, "the audit log did not take an entry", "user", caller.Username, "action", action, "subject", subject, "error", err)
	}
	return nil
}

// AuditLog is for admins, newest first.
func (a *App) AuditLog(ctx context.Context, caller Caller, page PageRequest) (Page[store.AuditEntry], error) {
	if err := caller.RequireAdmin(); err != nil {
		return Page[store.AuditEntry]{}, err
	}
	return newestFirst(page,
		func(before int64, limit int) ([]store.AuditEntry, error) { return a.store.AuditLog(ctx, before, limit) },
		func(e store.AuditEntry) int64 { return e.ID })
}

// plotIntervals is how many bars a plot over time has.
const plotIntervals = 60

// Overview is the state of judging.
type Overview struct {
	Queue    []store.Backlog  `json:"queue" nullable:"false"`
	Workers  []store.Worker   `json:"workers" nullable:"false"`
	Timeline []store.Interval `json:"timeline" nullable:"false" doc:"The last hour, by the minute."`
}

// Overview is for admins.
func (a *App) Overview(ctx context.Context, caller Caller) (o Overview, err error) {
	if err := caller.RequireAdmin(); err != nil {
		return o, err
	}
	var errs [3]error
	o.Queue, errs[0] = a.store.Backlogs(ctx)
	o.Workers, errs[1] = a.store.Workers(ctx)
	o.Timeline, errs[2] = a.store.Timeline(ctx, 0, time.Now().Truncate(time.Minute).Add(-(plotIntervals-1)*time.Minute), time.Minute, plotIntervals)
	return o, cmp.Or(errs[:]...)
}

// Statistics are a contest's true ones.
type Statistics struct {
	Timeline []store.Interval    `json:"timeline" nullable:"false"`
	Problems []ProblemStatistics `json:"problems" nullable:"false"`
}

// ProblemStatistics count entrants.
type ProblemStatistics struct {
	Slug   string `json:"slug"`
	Tried  int    `json:"tried"`
	Solved int    `json:"solved"`
	Stars  [3]int `json:"stars" doc:"In a hunt, those whose best is one, two and three."`
}

// Statistics is for admins.
func (a *App) Statistics(ctx context.Context, caller Caller, slug string) (s Statistics, err error) {
	c, err := a.adminContest(ctx, caller, slug)
	if err != nil {
		return s, err
	}
	lines, err := a.wholeBoard(ctx, c, false)
	if err != nil {
		return s, err
	}
	s.Problems = make([]ProblemStatistics, len(c.Problems))
	for i := range s.Problems {
		p := &s.Problems[i]
		p.Slug = c.Problems[i].Slug
		for _, line := range lines {
			if line.Cells[i].Tries == 0 {
				continue
			}
			if p.Tried++; line.Cells[i].Solved {
				p.Solved++
			}
			if stars := line.Cells[i].Stars; stars > 0 {
				p.Stars[stars-1]++
			}
		}
	}
	step := (min(c.Now.Sub(c.StartsAt), c.EndsAt.Sub(c.StartsAt)) / plotIntervals).Truncate(time.Second) + time.Second
	s.Timeline, err = a.store.Timeline(ctx, c.ID, c.StartsAt, max(step, time.Second), plotIntervals)
	return s, err
}
