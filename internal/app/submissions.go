package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/store"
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
	n := store.NewSubmission{
		Submission: d.Submission, UserID: caller.ID, ProblemID: p.ID, VersionID: p.VersionID, ContestID: p.contestID(),
		Ranked: p.Role != store.Tester && !p.GaveUp && (p.Open() || p.Contest != nil && !p.Staff), IdempotencyKey: d.IdempotencyKey, MaxPending: a.maxPending(),
	}
	var id int64
	var tickets []store.Ticket
	if err == nil {
		err = a.limit(ctx, submissions, "submit", caller.ID)
	}
	if err == nil {
		if p.Contest != nil {
			n.At = &p.Contest.Now
		}
		id, tickets, err = a.store.CreateSubmission(ctx, n)
	} else if (errors.Is(err, errEnded) || Explain(err).Kind == TooMany) && d.IdempotencyKey != "" { // the first try may have been let in
		if earlier, lookErr := a.store.Repeated(ctx, n); lookErr == nil {
			id, err = earlier, nil
		}
	}
	if errors.Is(err, store.ErrKeyReused) {
		return store.Submission{}, Refuse(Conflict, "key_reused")
	} else if err != nil {
		return store.Submission{}, orTooMany(err, maxPending)
	}
	// Only a repeated key can find it further along. It is stored, so failing to look is no failure.
	receipt := store.Submission{ID: id, Status: store.Queued}
	if d.IdempotencyKey != "" && len(tickets) == 0 {
		if stored, err := a.store.Submission(ctx, caller.ID, id); err == nil {
			receipt.Status = stored.Status
		}
	}
	slog.InfoContext(ctx, "stored", "submission", id, "user", caller.Username, "problem", p.Slug, "language", d.Language)
	a.queue.Send(ctx, tickets)
	return receipt, nil
}

func (a *App) maxPending() int {
	if a.config.RateLimits {
		return maxPending
	}
	return 0
}

func orTooMany(err error, most int) error {
	if errors.Is(err, store.ErrTooManyPending) {
		return Refuse(TooMany, "too_many_pending", "Max", most)
	}
	return err
}

var errEnded = Refuse(Forbidden, "ended")

// Closed says why the caller cannot submit to a problem that they may read, or is nil.
func (p Problem) Closed(caller Caller) error {
	switch c := p.Contest; {
	case c == nil:
		return caller.require()
	case !c.Entered():
		return c.notEntered(caller)
	case !c.Started():
		return Refuse(Forbidden, "not_started")
	case c.Ended():
		return errEnded
	case !slices.ContainsFunc(c.Problems, func(q store.ContestProblem) bool { return q.ID == p.ID && q.Sector < c.OpenSectors }):
		return Refuse(Forbidden, "sector_locked")
	}
	return nil
}

func languageIDs(languages []store.Language) string {
	ids := make([]string, len(languages))
	for i, l := range languages {
		ids[i] = l.ID
	}
	return strings.Join(ids, ", ")
}

func (a *App) checkDraft(ctx context.Context, caller Caller, d Draft) (p Problem, err error) {
	switch {
	case !caller.SignedIn():
		return p, caller.require()
	case d.Problem == "":
		return p, Refuse(Invalid, "missing_field", "Name", "problem")
	case d.Language == "":
		return p, Refuse(Invalid, "missing_field", "Name", "language")
	case !keyPattern.MatchString(d.IdempotencyKey):
		return p, Refuse(Invalid, "bad_key", "Max", maxKey)
	}
	if p, err = a.Problem(ctx, caller, d.Problem, d.Contest); err != nil {
		return p, err
	} else if p.ContestSlug() != d.Contest {
		return p, Refuse(Forbidden, "contest_only", "Slug", p.ContestSlug())
	}
	languages, err := a.Languages(ctx)
	if err := cmp.Or(err, p.Closed(caller)); err != nil {
		return p, err
	}
	i := slices.IndexFunc(languages, func(l store.Language) bool { return l.ID == d.Language })
	taken := languageIDs(slices.DeleteFunc(slices.Clone(languages), func(l store.Language) bool { return !p.Takes(l) }))
	switch limit := p.Content.Limits.Source; {
	case i < 0:
		return p, Refuse(Invalid, "unknown_language", "Name", quote(d.Language), "Known", taken)
	case !p.Takes(languages[i]):
		return p, Refuse(Invalid, "language_not_allowed", "Name", d.Language, "Known", taken)
	case unit.Bytes(len(d.Source)) > limit:
		return p, Refuse(TooLarge, "source_too_large", "Size", len(d.Source), "Limit", limit)
	case strings.TrimSpace(textenc.Decode(d.Source)) == "":
		return p, Refuse(Invalid, "empty_source")
	}
	return p, nil
}

// oversees reports whether the caller may see all of a submission: an admin, or in practice a setter
// of its problem.
func (c Caller) oversees(s store.Submission) bool {
	return c.IsAdmin() || c.IsSetter() && s.Contest == "" && (s.Role == store.Owner || s.Role == store.CoSetter)
}

// Submission is for its author and those who oversee it. To anyone else it does not exist.
func (a *App) Submission(ctx context.Context, caller Caller, id string) (store.Submission, error) {
	if err := caller.require(); err != nil {
		return store.Submission{}, err
	}
	s, err := a.store.Submission(ctx, caller.ID, parseID(id))
	if err == nil && s.UserID != caller.ID && !caller.oversees(s) {
		err = store.ErrNotFound
	}
	if err != nil {
		return store.Submission{}, orNotFound(err, "no_submission")
	}
	redact(caller, s)
	return s, nil
}

// redact removes what would let a program carry a secret test out to its author. While a contest
// runs, even a test's time and memory could.
func redact(reader Caller, s store.Submission) {
	report := s.Report
	if report == nil || reader.oversees(s) {
		return
	}
	report.Error, report.SecretFailures = result.Message{}, nil
	if s.Terse {
		report.Tests = slices.DeleteFunc(report.Tests, func(t result.TestResult) bool { return !t.Sample })
	}
	for i, t := range report.Tests {
		if report.Tests[i].Message = ""; !t.Sample {
			report.Tests[i] = result.TestResult{Verdict: t.Verdict, TimeMS: t.TimeMS, MemoryKB: t.MemoryKB, TeamMessage: t.TeamMessage}
		}
	}
}

// SubmissionFilter lets through all that its set fields allow.
type SubmissionFilter struct {
	Problem, Contest, Language, Verdict string
	// User is the caller unless it is set. Admins may name anyone, or "*" for all.
	User string
}

// Submissions lists them newest first.
func (a *App) Submissions(ctx context.Context, caller Caller, f SubmissionFilter, request PageRequest) (Page[store.Submission], error) {
	clean := textenc.Printable
	filter := store.SubmissionFilter{
		UserKey: usernameKey(cmp.Or(f.User, caller.Username)), Problem: clean(f.Problem), Contest: clean(f.Contest), Language: clean(f.Language), Verdict: clean(f.Verdict),
	}
	err := caller.require()
	if filter.UserKey != usernameKey(caller.Username) {
		err = caller.RequireAdmin()
	}
	if err != nil {
		return Page[store.Submission]{}, err
	} else if f.User == "*" {
		filter.UserKey = ""
	}
	page, err := newestFirst(request,
		func(before int64, limit int) ([]store.Submission, error) {
			return a.store.Submissions(ctx, caller.ID, filter, before, limit)
		},
		func(s store.Submission) int64 { return s.ID })
	for _, s := range page.Items {
		redact(caller, s)
	}
	return page, err
}

// LastTry is the ID of the caller's latest submission to a problem, in a language unless that is
// "". It is "" if there is none.
func (a *App) LastTry(ctx context.Context, caller Caller, p Problem, language string) (string, error) {
	id, err := a.store.LastTry(ctx, caller.ID, p.ID, p.contestID(), textenc.Printable(language))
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

// Download sends it as it is.
func (f SourceFile) Download() Download {
	return Download{f.Name, func(w io.Writer) error { _, err := w.Write(f.Content); return err }}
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
