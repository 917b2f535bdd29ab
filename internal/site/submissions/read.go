package submissions

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/judge/answers"
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Submission is one as a reader sees it. Its report has only what its Disclosure allows.
type Submission struct {
	store.Submission
	Disclosure access.Disclosure
	MayRejudge bool

	readerID int64
}

// EarnsPoints reports whether its stars do, which they do not in every contest.
func (s Submission) EarnsPoints() bool {
	return s.Facts.Entry == nil || s.Facts.Entry.Format.Traits().Stars
}

// IsAnswers reports whether it is a zip of answer files, and no program.
func (s Submission) IsAnswers() bool { return s.Language == answers.Language }

func asSeenBy(reader access.Actor, stored store.Submission) Submission {
	s := Submission{
		Submission: stored,
		Disclosure: access.DisclosureOf(reader, stored.Facts),
		MayRejudge: access.MayRejudgeSubmission(reader, stored.Facts),
		readerID:   reader.ID,
	}
	if s.Disclosure == access.Compilation {
		s.hideHowFarJudgingHasCome()
	}
	if s.Report == nil {
		return s
	}
	report := s.Disclosure.Redact(*s.Report)
	if entry := s.Facts.Entry; entry != nil && s.EarnsPoints() {
		report.Points = entry.Format.StarPoints(s.Weight, s.Base, report.Rating)
	}
	s.Report = &report
	return s
}

// hideHowFarJudgingHasCome makes it look the same from the moment that it has compiled, since a slow program takes
// longer to judge.
func (s *Submission) hideHowFarJudgingHasCome() {
	s.Version = 0
	s.Puzzle = nil
	if s.Report == nil && s.Compiled {
		s.Status = store.Done
		s.Report = &result.Report{Verdict: result.Withheld}
	}
}

// IsAfterEnd reports whether it is an upsolve, or part of a virtual run.
func (s Submission) IsAfterEnd() bool { return s.Facts.Entry != nil && s.Facts.Entry.AfterEnd }

// IsLate reports whether a homework takes it as late work.
func (s Submission) IsLate() bool { return s.Facts.Entry != nil && s.Facts.Entry.Late }

// IsUpsolve reports whether it was sent to a contest too late to count, even in a virtual run.
func (s Submission) IsUpsolve() bool {
	return s.IsAfterEnd() && s.Facts.Entry.Window.PhaseAt(s.CreatedAt) != contest.Running
}

// Get returns a submission that the actor may read. To anyone else it does not exist.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Submission, error) {
	if err := actor.RequireSignIn(); err != nil {
		return Submission{}, err
	}
	noSubmission := refusal.NotFound("no_submission")
	stored, err := s.Store.Submission(ctx, actor.ID, id)
	if errors.Is(err, store.ErrNotFound) {
		return Submission{}, noSubmission
	}
	if err != nil {
		return Submission{}, err
	}
	submission := asSeenBy(actor, stored)
	if submission.Disclosure == access.Nothing {
		return Submission{}, noSubmission
	}
	return submission, nil
}

// Everyone stands for all users in a Filter.
const Everyone = "*"

// Filter lets through all that its set fields allow.
type Filter struct {
	User     string // the actor and their teams, unless it is set. In a contest it may be a team's name
	Problem  string
	Contest  string
	Language string
	Verdict  string // or "pending"
}

// List has them newest first. Of other users' submissions, a problem's setters get only those in practice, and a
// contest's staff those in that contest.
func (s *Service) List(
	ctx context.Context, actor access.Actor, f Filter, page paging.Request,
) (paging.Page[Submission], error) {
	username := cmp.Or(f.User, actor.Username)
	practiceOnly, err := s.checkList(ctx, actor, username, f)
	if err != nil {
		return paging.Page[Submission]{}, err
	}
	filter := store.SubmissionFilter{
		Problem:      textenc.Printable(f.Problem),
		Contest:      textenc.Printable(f.Contest),
		Language:     textenc.Printable(f.Language),
		Verdict:      textenc.Printable(f.Verdict),
		PracticeOnly: practiceOnly,
		SeesSealed:   actor.IsAdmin() || practiceOnly,
	}
	if username != Everyone {
		filter.UsernameKey = access.UsernameKey(username)
		filter.WithTheirTeams = f.User == ""
		// Anyone may ask for their own username, which could be the name of a team in a contest that they are not in.
		filter.OrTeamName = filter.UsernameKey != access.UsernameKey(actor.Username)
	}
	id := func(stored store.Submission) int64 { return stored.ID }
	stored, err := paging.NewestFirst(page, id, func(before int64, limit int) ([]store.Submission, error) {
		return s.Store.Submissions(ctx, actor.ID, filter, before, limit)
	})
	if err != nil {
		return paging.Page[Submission]{}, err
	}
	return paging.Map(stored, func(one store.Submission) Submission { return asSeenBy(actor, one) }), nil
}

// Attempts lists the latest to a problem by its reader and their teams, in the contest that it is read through if any.
func (s *Service) Attempts(ctx context.Context, p problems.Problem, limit int) ([]Submission, error) {
	if !p.Actor.SignedIn() {
		return nil, nil
	}
	stored, err := s.Store.OwnSubmissions(ctx, p.Actor.ID, p.ID, p.ContestID(), limit)
	if err != nil {
		return nil, err
	}
	attempts := make([]Submission, len(stored))
	for i, one := range stored {
		attempts[i] = asSeenBy(p.Actor, one)
	}
	return attempts, nil
}

// checkList refuses a list that the actor may not read, and says whether it must leave out contests.
func (s *Service) checkList(
	ctx context.Context, actor access.Actor, username string, f Filter,
) (practiceOnly bool, err error) {
	refused := access.CheckListSubmissions(actor, username)
	if refused == nil {
		return false, nil
	}
	if f.Contest != "" {
		_, err := s.Problems.Contests.GetAsStaff(ctx, actor, f.Contest)
		return false, err
	}
	mayList, err := s.MayListPractice(ctx, actor, f)
	if err != nil {
		return false, err
	}
	if !mayList {
		return false, refused
	}
	return true, nil
}

// MayListPractice reports whether a filter names no contest, and a problem whose practice the actor may list.
func (s *Service) MayListPractice(ctx context.Context, actor access.Actor, f Filter) (bool, error) {
	if f.Problem == "" || f.Contest != "" || !actor.IsSetter() {
		return false, nil
	}
	p, err := s.Problems.Find(ctx, actor, f.Problem)
	if refusal.Is(err, refusal.KindNotFound) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return p.MayListPractice(), nil
}

// LastID is that of the latest submission to a problem by the actor or their team, in a language unless that is
// "". It is 0 if there is none.
func (s *Service) LastID(ctx context.Context, p problems.Problem, language string) (id int64, err error) {
	language = textenc.Printable(language)
	if team := p.TeamID(); team != 0 {
		id, err = s.Store.LastTeamSubmission(ctx, team, p.ID, language)
	} else {
		id, err = s.Store.LastSubmission(ctx, p.Actor.ID, p.ID, p.ContestID(), language)
	}
	if errors.Is(err, store.ErrNotFound) {
		return 0, nil
	}
	return id, err
}

// SourceFile is a submission's source as it was sent.
type SourceFile struct {
	Name    string // made by us, so safe in a header
	Content []byte
}

// Text is the source as it is shown.
func (f SourceFile) Text() string { return textenc.Printable(textenc.Decode(f.Content)) }

// Source is that of a submission that Get has returned. A large one takes up its reader's room until ctx ends.
func (s *Service) Source(ctx context.Context, submission Submission) (SourceFile, error) {
	source, err := s.Store.Source(ctx, submission.ID)
	if err != nil {
		return SourceFile{}, err
	}
	if err := s.Limiter.Hold(ctx, submission.readerID, unit.Bytes(len(source.Source))); err != nil {
		return SourceFile{}, err
	}
	name := fmt.Sprintf("%s-%d%s", submission.Problem, submission.ID, source.Extension)
	return SourceFile{Name: name, Content: source.Source}, nil
}
