// Package setting is what setters do: upload a package, read what came of checking it, and publish it.
//
// An upload goes through BeginUpload, which gives it a folder, and FinishUpload, which turns its files into
// a package with package importer, stores them, and adds a version with a job to build it. From there the
// path goes on in package worker, which checks the package and calls store.FinishBuild. The version is then
// ready, and waits for Publish. FinishImport does the same for many problems at once.
//
// In the editor, a problem's setters share a draft. StartDraft makes it, EditDraft changes it, and CheckDraft adds
// it as a version, from where the path is the same.
package setting

import (
	"context"
	"errors"
	"fmt"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/changes"
	"quarry/internal/site/paging"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

// maxUploads are received at once, since each may take gigabytes of disk.
const maxUploads = 4

// Service is safe for concurrent use.
type Service struct {
	store     *store.Store
	queue     *queue.Queue
	audit     *audit.Log
	problems  *problems.Service
	uploading chan struct{} // holds a token per upload
}

// New makes one.
func New(s *store.Store, q *queue.Queue, log *audit.Log, p *problems.Service) *Service {
	return &Service{store: s, queue: q, audit: log, problems: p, uploading: make(chan struct{}, maxUploads)}
}

// GetToEdit returns a problem that the actor may change, even one with no version ready.
func (s *Service) GetToEdit(ctx context.Context, actor access.Actor, slug string) (problems.Problem, error) {
	if err := actor.RequireSignIn(); err != nil {
		return problems.Problem{}, err
	}
	p, err := s.problems.Find(ctx, actor, slug)
	if err != nil {
		return problems.Problem{}, err
	}
	if err := p.CheckEdit(); err != nil {
		return problems.Problem{}, err
	}
	return p, nil
}

// Version is one of a problem that the actor may change.
type Version struct {
	store.VersionInfo
	Problem problems.Problem // as it is now, at its current version
}

// IsPublished reports whether it is the one that the problem's readers get.
func (v Version) IsPublished() bool { return v.Problem.Published == v.Number }

// Version finds one by its number. Its warnings include the inputs on which its secret has failed in play.
func (s *Service) Version(ctx context.Context, actor access.Actor, slug string, number int) (Version, error) {
	p, err := s.GetToEdit(ctx, actor, slug)
	if err != nil {
		return Version{}, err
	}
	info, err := s.store.VersionInfo(ctx, p.ID, number)
	if errors.Is(err, store.ErrNotFound) {
		return Version{}, refusal.NotFound("no_version")
	}
	if err != nil {
		return Version{}, err
	}
	failures, err := s.store.SecretFailures(ctx, info.ID)
	if err != nil {
		return Version{}, err
	}
	for _, failure := range failures {
		info.Report.Warnings.Add("the secret", i18n.Prose(failure))
	}
	return Version{VersionInfo: info, Problem: p}, nil
}

func (s *Service) readyVersion(ctx context.Context, actor access.Actor, slug string, number int) (Version, error) {
	version, err := s.Version(ctx, actor, slug, number)
	if err != nil {
		return Version{}, err
	}
	if version.Status != store.Ready {
		return Version{}, refusal.Conflict("not_ready", "Number", version.Number)
	}
	return version, nil
}

// Versions lists those of a problem that GetToEdit has returned, newest first.
func (s *Service) Versions(
	ctx context.Context, p problems.Problem, request paging.Request,
) (paging.Page[Version], error) {
	number := func(info store.VersionInfo) int64 { return int64(info.Number) }
	page, err := paging.NewestFirst(request, number, func(before int64, limit int) ([]store.VersionInfo, error) {
		return s.store.Versions(ctx, p.ID, before, limit)
	})
	if err != nil {
		return paging.Page[Version]{}, err
	}
	return paging.Map(page, func(info store.VersionInfo) Version { return Version{VersionInfo: info, Problem: p} }), nil
}

// Publish makes a version the current one, and returns the problem as it has become. visibility is public,
// private, or "" to leave it as it is.
func (s *Service) Publish(
	ctx context.Context, actor access.Actor, slug string, number int, visibility string,
) (problems.Problem, error) {
	version, err := s.readyVersion(ctx, actor, slug, number)
	if err != nil {
		return problems.Problem{}, err
	}
	public, err := parseVisibility(visibility)
	if err != nil {
		return problems.Problem{}, err
	}
	err = s.store.Publish(ctx, version.Problem.ID, version.ID, public)
	if errors.Is(err, store.ErrInContest) {
		return problems.Problem{}, refusal.Conflict("in_contest")
	}
	if err != nil {
		return problems.Problem{}, err
	}
	published, err := s.GetToEdit(ctx, actor, slug)
	var changed []changes.Change
	if err == nil {
		changed = changes.Between(publicationOf(version.Problem), publicationOf(published))
	}
	s.audit.RecordChanges(ctx, actor, "publish", slug, fmt.Sprint("version ", version.Number, " ", visibility), changed)
	return published, err
}

// publication is what the audit log follows of a problem.
type publication struct {
	Version    *int   `json:"version"`
	Visibility string `json:"visibility"`
}

func publicationOf(p problems.Problem) publication {
	state := publication{Visibility: p.Visibility()}
	if p.Published != 0 {
		state.Version = &p.Published
	}
	return state
}

func parseVisibility(visibility string) (public *bool, err error) {
	switch visibility {
	case "":
		return nil, nil
	case "public":
		return new(true), nil
	case "private":
		return new(false), nil
	default:
		return nil, refusal.BadChoice("visibility", "public", "private")
	}
}

// TryMutants starts measuring the strength of a version's tests.
func (s *Service) TryMutants(ctx context.Context, actor access.Actor, slug string, number int) error {
	version, err := s.readyVersion(ctx, actor, slug, number)
	if err != nil {
		return err
	}
	tickets, err := s.store.QueueMutants(ctx, version.ID)
	if err != nil {
		return err
	}
	s.queue.Send(ctx, tickets)
	return nil
}
