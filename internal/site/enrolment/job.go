package enrolment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/site/secrets"
	"quarry/internal/site/teams"
	"quarry/internal/store"
)

const (
	lease = 30 * time.Second
	// renewEvery is also how fresh the progress is.
	renewEvery = 500 * time.Millisecond
)

var errInterrupted = refusal.Unavailable("import_interrupted")

// work is an import of people or of teams that has been planned.
type work struct {
	total int // of passwords to hash
	// prepare changes nothing, and commit changes all.
	prepare func(ctx context.Context, hashed func()) (store.PeopleImport, []secrets.Login, error)
	commit  func(ctx context.Context, people store.PeopleImport) error
	// outcome is asked for last in the commit.
	outcome func() Plan
}

// Start begins to import an upload, and does nothing if that has begun. Unless digest is "", it is that of the plan
// that the actor has seen, and any other plan is refused.
func (s *Service) Start(ctx context.Context, actor access.Actor, id int64, digest string) error {
	upload, err := s.Status(ctx, actor, id)
	if err != nil || upload.Status == store.RosterRunning || upload.Status == store.RosterDone {
		return err
	}
	opened, err := s.open(ctx, upload)
	if err != nil || opened.Outcome != nil {
		return err
	}
	var w work
	if upload.TeamsOf != "" {
		w, err = s.workOnTeams(ctx, actor, upload.TeamsOf, opened.Request)
	} else {
		w, err = s.workOnPeople(ctx, actor, upload.RosterTarget, opened.Request, digest)
	}
	if err != nil {
		return s.unlessStarted(ctx, actor, id, err)
	}
	// From here on the sender may leave. The context keeps their credential, which seals the passwords.
	ctx = context.WithoutCancel(ctx)
	job, err := s.Store.StartRoster(ctx, actor.ID, id, w.total, lease, Lifetime)
	switch {
	case errors.Is(err, store.ErrRosterStarted):
		return nil
	case errors.Is(err, store.ErrAnotherRunning):
		return refusal.Conflict("import_running")
	case err != nil:
		return err
	}
	s.jobs.Go(func() { s.run(ctx, actor, job, w) })
	return nil
}

// StartTeams is Add and Start for a contest's teams, whose preview is that of package teams.
func (s *Service) StartTeams(
	ctx context.Context, actor access.Actor, slug string, files teams.ImportRequest,
) (Upload, error) {
	request := Request{Teams: files}
	if len(files.Files) > 0 {
		request.Name = files.Files[0].Name
	}
	upload, err := s.Add(ctx, actor, store.RosterTarget{TeamsOf: slug}, request)
	if err != nil {
		return Upload{}, err
	}
	if err := s.Start(ctx, actor, upload.ID, ""); err != nil {
		_ = s.Store.DeleteRoster(ctx, upload.ID, false) // failing that, it expires
		return Upload{}, err
	}
	return s.Status(ctx, actor, upload.ID)
}

// unlessStarted drops an error if the other click of two has started the job, whose very work changes the plan.
func (s *Service) unlessStarted(ctx context.Context, actor access.Actor, id int64, cause error) error {
	upload, err := s.Status(ctx, actor, id)
	if err != nil {
		return cause
	}
	if upload.Status == store.RosterRunning || upload.Status == store.RosterDone {
		return nil
	}
	return cause
}

// Wait returns once the jobs have ended.
func (s *Service) Wait() { s.jobs.Wait() }

func (s *Service) run(ctx context.Context, actor access.Actor, job store.RosterJob, w work) {
	working, stopWorking := context.WithCancelCause(ctx)
	defer context.AfterFunc(s.Stopping, func() { stopWorking(errInterrupted) })()
	// A job that has lost its roster stops hashing. Its commit finds that out by itself, and is not cut off.
	hashing, stopHashing := context.WithCancelCause(working)
	var hashed atomic.Int64
	var renewing sync.WaitGroup
	renewing.Go(func() { stopHashing(s.renew(working, job, &hashed)) })
	defer renewing.Wait()
	defer stopWorking(nil)

	people, made, err := w.prepare(hashing, func() { hashed.Add(1) })
	if err != nil {
		s.fail(ctx, job, cmp.Or(context.Cause(hashing), err))
		return
	}
	people.Ending = ending(ctx, actor, job, made, w.outcome)
	if err := w.commit(working, people); err != nil {
		s.fail(ctx, job, cmp.Or(context.Cause(working), err))
	}
}

func (s *Service) fail(ctx context.Context, job store.RosterJob, cause error) {
	failure, _ := explainFailure(ctx, cause).GobEncode() // it is plain data
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	_ = s.Store.FailRoster(ctx, job, failure) // failing that, the end of the lease says as much
}

// renew returns why the job is to stop.
func (s *Service) renew(ctx context.Context, job store.RosterJob, hashed *atomic.Int64) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(renewEvery):
		}
		// After any other failure, the next renewal may succeed in time.
		err := s.Store.RenewRoster(ctx, job, int(hashed.Load()), lease)
		if errors.Is(err, store.ErrRosterLost) || errors.Is(err, store.ErrUploaderGone) {
			return err
		}
	}
}

func ending(
	ctx context.Context, actor access.Actor, job store.RosterJob, made []secrets.Login, outcome func() Plan,
) func() store.RosterEnding {
	end := store.RosterEnding{Job: job, Uploader: actor, Lifetime: Lifetime}
	if len(made) > 0 {
		handedOut := secrets.Content{Logins: made}
		end.Passwords = new(secrets.Seal(ctx, secrets.ImportedPasswords, fmt.Sprint(len(made)), handedOut, Lifetime))
	}
	return func() store.RosterEnding {
		end.Outcome = sealContent(ctx, content{Outcome: new(outcome())})
		return end
	}
}

func explainFailure(ctx context.Context, err error) *refusal.Error {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused
	}
	if namesake, ok := errors.AsType[store.NamedAsTeamError](err); ok {
		return refusal.Conflict("username_is_team_name", "User", refusal.Quote(namesake.Username))
	}
	switch {
	case errors.Is(err, store.ErrUploaderGone):
		return refusal.Conflict("uploader_gone")
	case errors.Is(err, store.ErrChanged), errors.Is(err, store.ErrClassFull), store.Vanished(err):
		return refusal.Conflict("changed")
	case errors.Is(err, store.ErrRosterLost):
		return errInterrupted
	}
	slog.ErrorContext(ctx, "a roster was not imported", "error", err)
	if store.DiskIsFull(err) {
		return refusal.Unavailable("database_disk_full")
	}
	if store.Unavailable(err) {
		return errInterrupted
	}
	return refusal.New(refusal.KindInternal, "internal")
}
