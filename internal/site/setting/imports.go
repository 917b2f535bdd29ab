package setting

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const (
	prefixField = "prefix"
	// maxImportsBuilding is how many of a setter's imported problems may be waiting for their builds.
	maxImportsBuilding = importer.MaxProblems
	// maxImportedFiles bounds all the packages of an import, whose names are held in memory.
	maxImportedFiles = 250_000
)

// ImportForm sends a bank or a contest.
var ImportForm = Form{Texts: []string{prefixField}, Files: []string{packageField, testlibField}}

// FinishImport converts every problem that was sent, stores them all, and queues their builds. From then on
// the import needs nothing of this process.
func (s *Service) FinishImport(ctx context.Context, u *Upload) (id int64, err error) {
	bank, err := s.openBank(ctx, u)
	if err != nil {
		return 0, refuseBadPackage(err)
	}
	problems, files, err := convertBank(ctx, bank)
	if err != nil {
		return 0, err
	}
	if err := s.store.PutBlobs(ctx, u.scratch.Cache, files, nil); err != nil {
		return 0, err
	}
	id, tickets, err := s.store.AddImport(ctx, store.NewImport{
		AuthorID:    u.actor.ID,
		Name:        oneLine(u.packageName),
		Contest:     draftOf(bank),
		Problems:    problems,
		MaxBuilding: maxImportsBuilding,
	})
	if errors.Is(err, store.ErrTooManyPending) {
		return 0, refusal.TooMany("too_many_builds", "Max", maxImportsBuilding)
	}
	if err != nil {
		return 0, err
	}
	s.queue.Send(ctx, tickets)
	s.audit.Record(ctx, u.actor, "import problems", fmt.Sprint(id), oneLine(u.packageName))
	return id, nil
}

func (s *Service) openBank(ctx context.Context, u *Upload) (*importer.Bank, error) {
	prefix := u.texts[prefixField]
	if prefix != "" && (!problem.IsSlug(prefix) || len(prefix) > importer.MaxPrefix) {
		return nil, refusal.Invalid("bad_prefix", "Max", importer.MaxPrefix)
	}
	files, err := u.tree(packageField)
	if err != nil {
		return nil, err
	}
	header, err := s.testlibFor(ctx, u)
	if err != nil {
		return nil, err
	}
	options := importer.BankOptions{Name: u.packageName, Prefix: prefix, Testlib: header}
	return importer.OpenBank(ctx, u.scratch.Cache, files, options)
}

func convertBank(ctx context.Context, bank *importer.Bank) ([]store.NewImportedProblem, []blob.ID, error) {
	var problems []store.NewImportedProblem
	var files []blob.ID
	for converted, err := range bank.Convert() {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
		files = slices.AppendSeq(files, maps.Values(converted.Files))
		if len(files) > maxImportedFiles {
			return nil, nil, refusal.TooLarge("import_too_large", "Files", maxImportedFiles)
		}
		problems = append(problems, store.NewImportedProblem{
			Slug:        converted.Slug,
			Title:       oneLine(converted.Title),
			Origin:      oneLine(converted.Origin),
			InContest:   converted.InContest,
			Fingerprint: converted.Fingerprint,
			Files:       converted.Files,
			Errors:      slices.Concat(converted.Errors, converted.NeedsTestlib),
			Warnings:    converted.Warnings,
		})
	}
	return problems, files, nil
}

// draftOf is nil unless the bank is a contest. Its times are only for its organiser's form to begin with.
func draftOf(bank *importer.Bank) *store.DraftContest {
	if bank.Contest == "" {
		return nil
	}
	start := time.Now().UTC().Truncate(time.Hour).AddDate(0, 0, 7)
	settings := contest.Settings{
		Slug:   bank.Slug(),
		Title:  strings.Join(strings.Fields(oneLine(bank.Contest)), " "),
		Format: contest.ICPC,
		Schedule: contest.Schedule{
			Window: contest.Window{StartsAt: start, EndsAt: start.Add(5 * time.Hour)},
			Draft:  true,
		},
		Open:           true,
		TimeFactors:    true,
		PenaltyMinutes: contest.UsualPenaltyMinutes,
		Board:          contest.Anyone,
	}
	if bank.IsScoredContest() {
		settings.Format = contest.IOI
	}
	return &store.DraftContest{Settings: settings, MaxProblems: contests.MaxProblems}
}

// oneLine makes a name from an upload fit to be stored and shown.
func oneLine(name string) string { return fmt.Sprintf("%.200s", textenc.Printable(name)) }

// Import is one that the actor may read and publish, as it stands.
type Import struct {
	store.Import
	Counts store.ImportCounts
	// Lacking names the problems that its contest should have, and does not.
	Lacking []string
}

// IsRunning reports whether any problem has yet to be built.
func (i Import) IsRunning() bool { return i.Counts.Building > 0 }

// Import finds one of the actor's own, or for an admin anyone's.
func (s *Service) Import(ctx context.Context, actor access.Actor, id int64) (Import, error) {
	if err := actor.RequireSetter(); err != nil {
		return Import{}, err
	}
	stored, err := s.store.Import(ctx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && !actor.MayManageImportOf(stored.UserID) {
		return Import{}, refusal.NotFound("no_import")
	}
	if err != nil {
		return Import{}, err
	}
	counts, err := s.store.ImportCounts(ctx, id)
	if err != nil {
		return Import{}, err
	}
	lacking, err := s.store.LackedByContest(ctx, id)
	if err != nil {
		return Import{}, err
	}
	return Import{Import: stored, Counts: counts, Lacking: lacking}, nil
}

// Imports lists the actor's own, or for an admin everyone's, newest first.
func (s *Service) Imports(
	ctx context.Context, actor access.Actor, request paging.Request,
) (paging.Page[store.Import], error) {
	if err := actor.RequireSetter(); err != nil {
		return paging.Page[store.Import]{}, err
	}
	userID := actor.ID
	if actor.IsAdmin() {
		userID = 0
	}
	id := func(i store.Import) int64 { return i.ID }
	return paging.NewestFirst(request, id, func(before int64, limit int) ([]store.Import, error) {
		return s.store.Imports(ctx, userID, before, limit)
	})
}

// AllImported has every problem of an import that Import has returned.
func (s *Service) AllImported(ctx context.Context, i Import) ([]store.ImportedProblem, error) {
	return s.store.ImportedProblems(ctx, i.ID, "", 0, importer.MaxProblems)
}

// Imported is AllImported a page at a time, for the problems that have an outcome, or with "" any.
func (s *Service) Imported(
	ctx context.Context, i Import, outcome string, request paging.Request,
) (paging.Page[store.ImportedProblem], error) {
	next := func(last store.ImportedProblem) string { return strconv.Itoa(last.Position + 1) }
	return paging.ByName(request, next, func(cursor string, limit int) ([]store.ImportedProblem, error) {
		from, _ := strconv.Atoi(cursor) // What is no number starts at the beginning.
		return s.store.ImportedProblems(ctx, i.ID, store.ImportOutcome(textenc.Printable(outcome)), from, limit)
	})
}

// PublishImport publishes the problems that are ready, and returns the import as it has become. visibility is as
// in Publish.
func (s *Service) PublishImport(ctx context.Context, actor access.Actor, id int64, visibility string) (Import, error) {
	if _, err := s.Import(ctx, actor, id); err != nil {
		return Import{}, err
	}
	public, err := parseVisibility(visibility)
	if err != nil {
		return Import{}, err
	}
	if err := s.store.PublishImport(ctx, id, public); err != nil {
		return Import{}, err
	}
	s.audit.Record(ctx, actor, "publish import", fmt.Sprint(id), visibility)
	return s.Import(ctx, actor, id)
}
