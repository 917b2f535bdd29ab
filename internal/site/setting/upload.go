package setting

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/importer"
	"quarry/internal/importer/archive"
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const (
	slugField    = "slug"
	packageField = "package"
	// maxBuilding is how many of a setter's versions may be waiting for their builds.
	maxBuilding = 100
)

// VersionForm sends a whole package, or changes to make to one.
var VersionForm = Form{
	Texts: append([]string{slugField}, importer.SettingNames...),
	Files: append([]string{packageField}, importer.FileNames...),
}

// Receipt says that a version is stored, and will be built.
type Receipt struct {
	Slug    string
	Version int
}

// FinishUpload makes a new version of all that was sent, and queues its build.
func (s *Service) FinishUpload(ctx context.Context, u *Upload) (Receipt, error) {
	slug := u.texts[slugField]
	problemID, err := s.problemToUploadTo(ctx, u.actor, slug)
	if err != nil {
		return Receipt{}, err
	}
	draft, err := s.makePackage(ctx, u, slug, problemID)
	if err != nil {
		return Receipt{}, refuseBadPackage(err)
	}
	if err := s.storeFiles(ctx, u.scratch, draft.Files); err != nil {
		return Receipt{}, err
	}
	number, tickets, err := s.store.AddVersion(ctx, store.NewVersion{
		Slug:        slug,
		Files:       draft.Files,
		Warnings:    draft.Warnings,
		AuthorID:    u.actor.ID,
		IsNew:       problemID == 0,
		MaxBuilding: maxBuilding,
	})
	switch {
	case errors.Is(err, store.ErrExists):
		return Receipt{}, refusal.Conflict("slug_taken", "Slug", refusal.Quote(slug))
	case errors.Is(err, store.ErrNotFound): // It has just been deleted.
		return Receipt{}, access.NoProblem(slug)
	case errors.Is(err, store.ErrTooManyPending):
		return Receipt{}, refusal.TooMany("too_many_builds", "Max", maxBuilding)
	case err != nil:
		return Receipt{}, err
	}
	s.queue.Send(ctx, tickets)
	s.audit.Record(ctx, u.actor, "upload", slug, fmt.Sprint("version ", number))
	return Receipt{Slug: slug, Version: number}, nil
}

// problemToUploadTo returns the ID of the actor's problem that has a slug, or 0 if the slug is free.
func (s *Service) problemToUploadTo(ctx context.Context, actor access.Actor, slug string) (int64, error) {
	if err := refusal.CheckSlug(slug); err != nil {
		return 0, err
	}
	p, err := s.problems.Find(ctx, actor, slug)
	if refusal.Is(err, refusal.KindNotFound) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	if !p.MayEdit() {
		return 0, refusal.Forbidden("slug_taken", "Slug", refusal.Quote(slug))
	}
	return p.ID, nil
}

// makePackage applies an upload's changes to the package that it has, or else to the problem's newest.
func (s *Service) makePackage(ctx context.Context, u *Upload, slug string, problemID int64) (*importer.Draft, error) {
	changes := importer.Changes{Settings: u.texts, Files: map[string]blob.Tree{}}
	for field, collector := range u.files {
		tree, err := collector.Tree()
		if err != nil {
			return nil, err
		}
		changes.Files[field] = tree
	}
	draft, err := s.startingPackage(ctx, u.scratch, changes, problemID)
	if err != nil {
		return nil, err
	}
	if err := draft.Apply(changes, slug); err != nil {
		return nil, err
	}
	if err := s.supplyTestlib(ctx, draft); err != nil {
		return nil, err
	}
	return draft, nil
}

func (s *Service) startingPackage(
	ctx context.Context, scratch scratch, changes importer.Changes, problemID int64,
) (*importer.Draft, error) {
	if uploaded := changes.Files[packageField]; uploaded != nil {
		return importer.Import(ctx, scratch.Cache, uploaded)
	}
	if problemID == 0 || changes.Empty() {
		return nil, refusal.MissingField(packageField)
	}
	info, err := s.store.VersionInfo(ctx, problemID, store.NewestVersion)
	if err != nil {
		return nil, err
	}
	newest, err := s.store.Version(ctx, info.ID)
	if err != nil {
		return nil, err
	}
	return importer.Open(ctx, scratch.Cache, newest.Files), nil
}

// refuseBadPackage makes a refusal of what is wrong with a setter's files, and leaves other errors alone.
func refuseBadPackage(err error) error {
	if badArchive, ok := errors.AsType[*archive.Error](err); ok {
		// The cause may be that the request was too large, which its reader tells from the error's chain.
		return errors.Join(refusal.Invalid("bad_package", "Cause", i18n.MessageOf(badArchive)), err)
	}
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return refusal.Invalid("bad_package", "Cause", fault.Message())
	}
	return err
}

// AddBundled stores a package that ships with Quarry, and queues its build if it is new or has changed.
func (s *Service) AddBundled(ctx context.Context, slug string, files fs.FS) error {
	scratch, err := s.newScratch()
	if err != nil {
		return err
	}
	defer scratch.remove()
	tree, err := scratch.PutFS(files)
	if err != nil {
		return err
	}
	if err := s.storeFiles(ctx, scratch, tree); err != nil {
		return err
	}
	tickets, err := s.store.AddBundledVersion(ctx, slug, tree)
	if err != nil {
		return err
	}
	s.queue.Send(ctx, tickets)
	return nil
}
