// Package site wires together the site's services, one for each subject, which are in the packages beneath
// it. The API and the pages both call them, and add no rules of their own.
//
// A service's method reads the facts from package store, asks package access whether the actor may go on,
// and acts. When it says no, the error is one of package refusal. A method that takes an access.Contest, a
// problems.Problem or a submissions.Submission relies on the Get that returned it having let the actor in.
package site

import (
	"context"
	"sync"

	"quarry/internal/base/openfiles"
	"quarry/internal/base/settings"
	"quarry/internal/site/accounts"
	"quarry/internal/site/appearance"
	"quarry/internal/site/audit"
	"quarry/internal/site/boards"
	"quarry/internal/site/catalogue"
	"quarry/internal/site/classes"
	"quarry/internal/site/contestapi"
	"quarry/internal/site/contests"
	"quarry/internal/site/copies"
	"quarry/internal/site/deletion"
	"quarry/internal/site/download"
	"quarry/internal/site/enrolment"
	"quarry/internal/site/errands"
	"quarry/internal/site/grades"
	"quarry/internal/site/limits"
	"quarry/internal/site/lists"
	"quarry/internal/site/live"
	"quarry/internal/site/messages"
	"quarry/internal/site/monitor"
	"quarry/internal/site/password"
	"quarry/internal/site/problems"
	"quarry/internal/site/rehearsals"
	"quarry/internal/site/rejudges"
	"quarry/internal/site/secrets"
	"quarry/internal/site/sentforms"
	"quarry/internal/site/setting"
	"quarry/internal/site/signin"
	"quarry/internal/site/sizes"
	"quarry/internal/site/submissions"
	"quarry/internal/site/teams"
	"quarry/internal/site/trials"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

// Config is how the site runs.
type Config struct {
	settings.Services
	RateLimits bool
	SignIn     settings.SignIn
}

// Site is safe for concurrent use.
type Site struct {
	Accounts    *accounts.Service
	Basic       *accounts.Basic
	Provider    *signin.Provider
	Mail        *signin.Mail
	Appearance  *appearance.Service
	Problems    *problems.Service
	Catalogue   *catalogue.Service
	Lists       *lists.Service
	Setting     *setting.Service
	Submissions *submissions.Service
	Trials      *trials.Service
	Sizes       *sizes.Service
	Rejudges    *rejudges.Service
	Contests    *contests.Service
	Classes     *classes.Service
	Boards      *boards.Service
	Exports     *download.Exports
	Grades      *grades.Service
	Teams       *teams.Service
	Enrolment   *enrolment.Service
	Errands     *errands.Service
	Copies      *copies.Service
	Messages    *messages.Service
	Watching    *live.Contests
	ContestAPI  *contestapi.Service
	Progress    *live.Progress
	Guard       *live.Guard
	Rehearsals  *rehearsals.Service
	Deletion    *deletion.Service
	Monitor     *monitor.Service
	Limiter     *limits.Limiter
	Audit       *audit.Log
	Secrets     *secrets.Service
	SentForms   *sentforms.Service

	store   *store.Store
	queue   *queue.Queue
	stop    context.CancelFunc
	tidying sync.WaitGroup
}

// Open connects to Postgres and migrates it. Redis need not be up. Streams of events end with ctx.
func Open(ctx context.Context, config Config) (*Site, error) {
	redis, err := queue.ParseURL(config.RedisURL)
	if err != nil {
		return nil, err
	}
	db, err := store.OpenAsSite(ctx, config.DatabaseURL)
	if err != nil {
		return nil, err
	}
	if err := db.Migrate(ctx); err != nil {
		db.Close()
		return nil, err
	}
	siteID, err := db.SiteID(ctx)
	if err != nil {
		db.Close()
		return nil, err
	}
	s := wire(ctx, db, redis.Open(siteID), config)
	if _, err := s.Appearance.Read(ctx); err != nil {
		s.Close()
		return nil, err
	}
	if err := s.Problems.RenderOlderVersions(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// wire makes each service after those that it uses.
func wire(ctx context.Context, db *store.Store, q *queue.Queue, config Config) *Site {
	ctx, stop := context.WithCancel(ctx)
	limiter := limits.New(q, config.RateLimits)
	hasher := password.NewHasher()
	streams := live.NewStreams(openfiles.Limit())

	s := &Site{store: db, queue: q, stop: stop}
	s.Limiter = limiter
	s.Audit = audit.New(db)
	s.Secrets = &secrets.Service{Store: db}
	s.SentForms = &sentforms.Service{Store: db}
	s.Monitor = &monitor.Service{Store: db, Queue: q}
	s.Exports = download.NewExports()
	s.Boards = boards.New(db, s.Exports)
	s.Classes = &classes.Service{Store: db, Limiter: limiter, Audit: s.Audit}
	s.Contests = &contests.Service{Store: db, Boards: s.Boards, Classes: s.Classes, Exports: s.Exports, Audit: s.Audit}
	s.Messages = &messages.Service{Store: db, Contests: s.Contests, Audit: s.Audit}
	s.Accounts = &accounts.Service{
		Store:    db,
		Hasher:   hasher,
		Limiter:  limiter,
		Audit:    s.Audit,
		Secrets:  s.Secrets,
		Contests: s.Contests,
	}
	s.Teams = &teams.Service{Store: db, Contests: s.Contests, Accounts: s.Accounts, Audit: s.Audit}
	s.Enrolment = &enrolment.Service{Store: db, Accounts: s.Accounts, Classes: s.Classes, Teams: s.Teams, Stopping: ctx}
	s.Problems = &problems.Service{Store: db, Contests: s.Contests}
	s.Basic = accounts.NewBasic(s.Accounts)
	s.Appearance = appearance.New(db, s.Audit)
	s.Provider = signin.NewProvider(config.SignIn, db, s.Accounts, limiter)
	s.Mail = signin.NewMail(config.SignIn, db, s.Accounts, limiter, s.Appearance)
	s.Sizes = sizes.New(s.Problems, limiter)
	s.Catalogue = catalogue.New(db)
	s.Lists = &lists.Service{Store: db, Catalogue: s.Catalogue, Audit: s.Audit}
	s.Setting = setting.New(db, q, s.Audit, s.Problems)
	s.Submissions = &submissions.Service{Store: db, Queue: q, Limiter: limiter, Problems: s.Problems}
	s.Grades = &grades.Service{
		Store:       db,
		Classes:     s.Classes,
		Submissions: s.Submissions,
		Exports:     s.Exports,
		Audit:       s.Audit,
	}
	s.Errands = &errands.Service{Store: db, Boards: s.Boards, Submissions: s.Submissions}
	s.Copies = &copies.Service{Store: db, Queue: q, Contests: s.Contests, Audit: s.Audit}
	s.Trials = &trials.Service{Store: db, Queue: q, Limiter: limiter, Problems: s.Problems, Submissions: s.Submissions}
	s.Rejudges = &rejudges.Service{
		Store:       db,
		Audit:       s.Audit,
		Contests:    s.Contests,
		Problems:    s.Problems,
		Submissions: s.Submissions,
	}
	s.Rehearsals = &rehearsals.Service{
		Store:    db,
		Hasher:   hasher,
		Audit:    s.Audit,
		Contests: s.Contests,
		Problems: s.Problems,
	}
	s.Deletion = &deletion.Service{Store: db, Setting: s.Setting, Contests: s.Contests, Audit: s.Audit}
	s.Watching = live.NewContests(ctx, db, s.Boards, s.Messages, streams)
	s.Guard = live.StartGuard(ctx, db)
	s.Progress = live.StartProgress(ctx, db, q, streams, s.Guard, s.Submissions)
	s.ContestAPI = contestapi.New(ctx, contestapi.Parts{
		Store:       db,
		Audit:       s.Audit,
		Boards:      s.Boards,
		Contests:    s.Contests,
		Submissions: s.Submissions,
		Streams:     streams,
		Guard:       s.Guard,
	})
	s.tidying.Go(func() { s.Contests.ReleaseUntilDone(ctx) })
	s.tidying.Go(func() { s.Appearance.FollowUntilDone(ctx) })
	s.tidying.Go(func() { s.Mail.SendUntilDone(ctx) })
	s.tidying.Go(func() { s.tidyUntilDone(ctx) })
	return s
}

// Close ends the streams of events, and drops the connections.
func (s *Site) Close() {
	s.stop()
	s.Watching.Wait()
	s.Progress.Wait()
	s.Guard.Wait()
	s.Enrolment.Wait()
	s.tidying.Wait()
	s.store.Close()
	s.queue.Close()
}
