package app

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/store"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

const (
	maxPending = 100
	maxKey     = 255
	// MaxRequest has room for the largest source, escaped for JSON or a form.
	MaxRequest = 4 * problem.MaxSource
)

var keyPattern = regexp.MustCompile(fmt.Sprintf(`^[ -~]{0,%d}$`, maxKey))

// Draft is a submission as it arrives.
type Draft struct {
	judge.Submission
	Problem        string
	Contest        string
	IdempotencyKey string
}

// Submit returns once the submission is committed, after which it cannot be lost.
func (a *App) Submit(ctx context.Context, caller Caller, d Draft) (store.Submission, error) {
	p, err := a.checkDraft(ctx, caller, d)
	if err != nil {
		return store.Submission{}, err
	}
	id, tickets, err := a.store.CreateSubmission(ctx, store.NewSubmission{
		Submission: d.Submission, UserID: caller.ID, ProblemID: p.ID, VersionID: p.VersionID, IdempotencyKey: d.IdempotencyKey, MaxPending: a.maxPending(),
	})
	if errors.Is(err, store.ErrKeyReused) {
		return store.Submission{}, Refuse(Conflict, "key_reused")
	} else if err != nil {
		return store.Submission{}, orTooMany(err)
	}
	// Only a repeated key can find it further along. It is stored, so failing to look is no failure.
	receipt := store.Submission{ID: id, Status: store.Queued}
	if d.IdempotencyKey != "" {
		if stored, err := a.store.Submission(ctx, id); err == nil {
			receipt.Status = stored.Status
		}
	}
	a.queue.Send(ctx, tickets)
	return receipt, nil
}

func (a *App) maxPending() int {
	if a.config.RateLimits {
		return maxPending
	}
	return 0
}

func orTooMany(err error) error {
	if errors.Is(err, store.ErrTooManyPending) {
		return Refuse(TooMany, "too_many_pending", "Max", maxPending)
	}
	return err
}

// Takes reports whether a problem can be submitted to in a language.
func Takes(p store.Problem, l store.Language) bool {
	return l.Puzzles || p.Content.Kind != problem.Puzzle
}

func (a *App) checkDraft(ctx context.Context, caller Caller, d Draft) (p store.Problem, err error) {
	switch {
	case !caller.SignedIn():
		return p, caller.require()
	case d.Problem == "":
		return p, Refuse(Invalid, "missing_field", "Name", "problem")
	case d.Language == "":
		return p, Refuse(Invalid, "missing_field", "Name", "language")
	case d.Contest != "":
		return p, Refuse(NotFound, "no_contest", "Slug", quote(d.Contest))
	case !keyPattern.MatchString(d.IdempotencyKey):
		return p, Refuse(Invalid, "bad_key", "Max", maxKey)
	}
	if p, err = a.Problem(ctx, caller, d.Problem); err != nil {
		return p, err
	}
	languages, err := a.Languages(ctx)
	if err != nil {
		return p, err
	}
	var ids []string
	for _, l := range languages {
		if Takes(p, l) {
			ids = append(ids, l.ID)
		}
	}
	switch limit := p.Content.Limits.Source; {
	case slices.ContainsFunc(languages, func(l store.Language) bool { return l.ID == d.Language && !Takes(p, l) }):
		return p, Refuse(Invalid, "puzzle_language", "Name", d.Language, "Known", strings.Join(ids, ", "))
	case !slices.Contains(ids, d.Language):
		return p, Refuse(Invalid, "unknown_language", "Name", quote(d.Language), "Known", strings.Join(ids, ", "))
	case unit.Bytes(len(d.Source)) > limit:
		return p, Refuse(TooLarge, "source_too_large", "Size", len(d.Source), "Limit", limit)
	case strings.TrimSpace(textenc.Decode(d.Source)) == "":
		return p, Refuse(Invalid, "empty_source")
	}
	return p, nil
}

// Submission is for its author and for admins. To anyone else it does not exist.
func (a *App) Submission(ctx context.Context, caller Caller, id string) (store.Submission, error) {
	if err := caller.require(); err != nil {
		return store.Submission{}, err
	}
	s, err := a.store.Submission(ctx, parseID(id))
	if err == nil && s.UserID != caller.ID && caller.Role != store.Admin {
		err = store.ErrNotFound
	}
	if err != nil {
		return store.Submission{}, orNotFound(err, "no_submission")
	}
	redact(caller, s.Report)
	return s, nil
}

// redact removes what would let a program carry a secret test out to its author.
func redact(reader Caller, report *judge.Report) {
	if report == nil || reader.Role == store.Admin {
		return
	}
	report.Error, report.SecretFailures = "", nil
	for i, t := range report.Tests {
		if !t.Sample {
			report.Tests[i] = judge.TestResult{Verdict: t.Verdict, TimeMS: t.TimeMS, MemoryKB: t.MemoryKB}
		}
	}
}

// Submissions lists the caller's own, newest first.
func (a *App) Submissions(ctx context.Context, caller Caller, request PageRequest) (Page[store.Submission], error) {
	if err := caller.require(); err != nil {
		return Page[store.Submission]{}, err
	}
	page, err := newestFirst(request,
		func(before int64, limit int) ([]store.Submission, error) {
			return a.store.Submissions(ctx, caller.ID, before, limit)
		},
		func(s store.Submission) int64 { return s.ID })
	for _, s := range page.Items {
		redact(caller, s.Report)
	}
	return page, err
}

// LastTry is the ID of the caller's latest submission to a problem, in a language unless that is
// "". It is "" if there is none.
func (a *App) LastTry(ctx context.Context, caller Caller, p store.Problem, language string) (string, error) {
	id, err := a.store.LastTry(ctx, caller.ID, p.ID, textenc.Printable(language))
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return FormatID(id), err
}

// SourceFile is a submission's source as it was sent.
type SourceFile struct {
	Name    string // made by us, so safe in a header
	Content []byte
}

// Source is for whoever may read the submission.
func (a *App) Source(ctx context.Context, caller Caller, id string) (SourceFile, error) {
	s, err := a.Submission(ctx, caller, id)
	if err != nil {
		return SourceFile{}, err
	}
	source, err := a.store.Source(ctx, s.ID)
	if err != nil {
		return SourceFile{}, err
	}
	languages, err := a.Languages(ctx)
	file := SourceFile{Name: s.Problem + "-" + FormatID(s.ID), Content: source.Source}
	if i := slices.IndexFunc(languages, func(l store.Language) bool { return l.ID == s.Language }); i >= 0 {
		file.Name += languages[i].Extension
	}
	return file, err
}
