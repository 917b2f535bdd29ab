// Package enrolment takes a roster from its upload, through a preview, to the job that imports it.
//
// An upload may have passwords in it, so it is sealed as package secrets seals those, and only the session or the API
// token that sent it can read it. The web process that is asked to import it does the work, under a lease. Nearly all
// of that is hashing passwords, which changes nothing. One transaction then stores the accounts, their classes or
// teams, the passwords to hand out and the job's end. A job whose process dies has thus changed nothing, shows as
// failed once its lease ends, and can be started again.
package enrolment

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"sync"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/classes"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/site/secrets"
	"quarry/internal/site/teams"
	"quarry/internal/store"
)

const (
	// Lifetime is how long an upload is kept, and from the end of its job its passwords.
	Lifetime = 24 * time.Hour
	// maxKept is per user. One more drops the oldest.
	maxKept = 20
	// maxName is in bytes.
	maxName = 200
)

// Service is safe for concurrent use.
type Service struct {
	Store    *store.Store
	Accounts *accounts.Service
	Classes  *classes.Service
	Teams    *teams.Service
	// Stopping ends the jobs, which Wait then waits for.
	Stopping context.Context

	jobs sync.WaitGroup
}

// Request is a file, and how to read it.
type Request struct {
	Name    string
	File    []byte
	Options roster.Options
	Teams   teams.ImportRequest // in place of the two before, for a target that has TeamsOf
}

// Upload is a roster as it stands.
type Upload struct {
	store.Roster
	// Failure says why its job changed nothing, or is nil.
	Failure *refusal.Error
	// IsElsewhere says that another of the user's sign-ins sent it, so that no more of it can be read.
	IsElsewhere bool
	Options     roster.Options
	// Plan is what importing it would do, or has done. It is nil while it runs, and for teams until they are done.
	Plan *Plan
}

// CheckTarget says why the actor may not import there.
func (s *Service) CheckTarget(ctx context.Context, actor access.Actor, target store.RosterTarget) error {
	hasContests := len(target.Contests) > 0
	switch {
	case target.Class != "" && (target.ByClass || hasContests), target.ByClass && hasContests:
		return refusal.Invalid("two_targets")
	case target.Class != "":
		_, err := s.Classes.GetAsTeacher(ctx, actor, target.Class)
		return err
	case target.ByClass:
		return actor.RequireTeacher()
	case target.TeamsOf != "":
		c, err := s.Teams.Contests.Get(ctx, actor, target.TeamsOf)
		if err != nil {
			return err
		}
		return c.CheckOrganise()
	default:
		return actor.RequireAdmin()
	}
}

// Add keeps a file that can be read, and returns its preview.
func (s *Service) Add(
	ctx context.Context, actor access.Actor, target store.RosterTarget, request Request,
) (Upload, error) {
	if err := s.CheckTarget(ctx, actor, target); err != nil {
		return Upload{}, err
	}
	upload := Upload{Options: request.Options}
	var err error
	if upload.Plan, err = s.preview(ctx, actor, target, request); err != nil {
		return Upload{}, err
	}
	id, err := s.Store.AddRoster(ctx, actor, store.NewRoster{
		RosterTarget: target,
		Name:         textenc.Printable(request.Name[:min(len(request.Name), maxName)]),
		Sealed:       seal(ctx, request),
		Lifetime:     Lifetime,
		Keep:         maxKept,
	})
	if err != nil {
		return Upload{}, err
	}
	upload.Roster, err = s.Store.Roster(ctx, actor, id)
	return upload, err
}

// preview is nil for teams, which have one of their own.
func (s *Service) preview(
	ctx context.Context, actor access.Actor, target store.RosterTarget, request Request,
) (*Plan, error) {
	if target.TeamsOf != "" {
		return nil, nil
	}
	plan, err := s.plan(ctx, actor, target, request)
	if err != nil {
		return nil, err
	}
	accounts.HidePasswords(plan.Rows)
	return &plan, nil
}

// List has the actor's own, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor) ([]Upload, error) {
	if err := actor.RequireSignIn(); err != nil {
		return nil, err
	}
	stored, err := s.Store.Rosters(ctx, actor)
	uploads := make([]Upload, len(stored))
	for i, one := range stored {
		uploads[i] = newUpload(actor, one)
	}
	return uploads, err
}

func newUpload(actor access.Actor, stored store.Roster) Upload {
	upload := Upload{Roster: stored, IsElsewhere: stored.TokenID != actor.TokenID}
	if stored.Status == store.RosterFailed {
		upload.Failure = &refusal.Error{}
		if upload.Failure.GobDecode(stored.Failure) != nil { // A process that is killed leaves none.
			upload.Failure = errInterrupted
		}
	}
	return upload
}

// Status is Get with no plan. An upload is for its sender alone, while they could send it again.
func (s *Service) Status(ctx context.Context, actor access.Actor, id int64) (Upload, error) {
	if err := actor.RequireSignIn(); err != nil {
		return Upload{}, err
	}
	stored, err := s.Store.Roster(ctx, actor, id)
	if errors.Is(err, store.ErrNotFound) {
		return Upload{}, errNoRoster
	}
	if err != nil {
		return Upload{}, err
	}
	if err := s.CheckTarget(ctx, actor, stored.RosterTarget); err != nil {
		return Upload{}, err
	}
	return newUpload(actor, stored), nil
}

var errNoRoster = refusal.NotFound("no_roster", "Hours", Lifetime.Hours(), "Max", maxKept)

// content is what is sealed: the request until it has been imported, and then the outcome.
type content struct {
	Request Request
	Outcome *Plan
}

// Get returns one of the actor's own.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Upload, error) {
	upload, err := s.Status(ctx, actor, id)
	if err != nil || upload.IsElsewhere || upload.Status == store.RosterRunning {
		return upload, err
	}
	opened, err := s.open(ctx, upload)
	if err != nil {
		return Upload{}, err
	}
	if opened.Outcome == nil {
		upload.Options = opened.Request.Options
		upload.Plan, err = s.preview(ctx, actor, upload.RosterTarget, opened.Request)
		return upload, err
	}
	upload, err = s.Status(ctx, actor, id) // It may have been imported since it was first read.
	upload.Plan = opened.Outcome
	return upload, err
}

// ErrStarted refuses to change how a file is read, once it is being imported.
var ErrStarted = refusal.Conflict("roster_started")

// Revise changes how one is read, until it is imported.
func (s *Service) Revise(
	ctx context.Context, actor access.Actor, id int64, revise func(*roster.Options),
) (Upload, error) {
	upload, err := s.Status(ctx, actor, id)
	if err != nil {
		return Upload{}, err
	}
	opened, err := s.open(ctx, upload)
	if err != nil {
		return Upload{}, err
	}
	if opened.Outcome != nil || upload.TeamsOf != "" {
		return Upload{}, ErrStarted
	}
	request := opened.Request
	revise(&request.Options)
	plan, err := s.preview(ctx, actor, upload.RosterTarget, request)
	if err != nil {
		return Upload{}, err
	}
	err = s.Store.ReviseRoster(ctx, id, seal(ctx, request))
	if errors.Is(err, store.ErrRosterStarted) {
		return Upload{}, ErrStarted
	}
	if err != nil {
		return Upload{}, err
	}
	upload.Status, upload.Failure = store.RosterPreview, nil
	upload.Options, upload.Plan = request.Options, plan
	return upload, nil
}

// Delete stops its job, and forgets the file and the passwords. The accounts that it has made stay, so the caller
// says whether they know it to be done.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id int64, isDone bool) error {
	if _, err := s.Status(ctx, actor, id); err != nil {
		return err
	}
	err := s.Store.DeleteRoster(ctx, id, isDone)
	if errors.Is(err, store.ErrChanged) {
		return refusal.Conflict("changed")
	}
	return err
}

// ForgetExpired removes the uploads that can no longer be read.
func (s *Service) ForgetExpired(ctx context.Context) error { return s.Store.DeleteExpiredRosters(ctx) }

const keyPurpose = "rosters"

func seal(ctx context.Context, request Request) []byte {
	return sealContent(ctx, content{Request: request})
}

func sealContent(ctx context.Context, c content) []byte {
	var plain bytes.Buffer
	_ = gob.NewEncoder(&plain).Encode(c) // it is plain data
	return secrets.KeyFor(ctx, keyPurpose).Seal(plain.Bytes())
}

func (s *Service) open(ctx context.Context, upload Upload) (content, error) {
	if upload.IsElsewhere {
		return content{}, refusal.Conflict("roster_elsewhere")
	}
	sealed, err := s.Store.SealedRoster(ctx, upload.ID)
	if errors.Is(err, store.ErrNotFound) {
		return content{}, errNoRoster
	}
	if err != nil {
		return content{}, err
	}
	plain, err := secrets.KeyFor(ctx, keyPurpose).Open(sealed)
	if err != nil {
		return content{}, err
	}
	var opened content
	err = gob.NewDecoder(bytes.NewReader(plain)).Decode(&opened)
	return opened, err
}
