package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/importer"
	"quarry/internal/importer/archive"
	"quarry/internal/result"
	"quarry/internal/store"
)

// stage is a temporary folder of blobs, which can also fetch those that are stored.
type stage struct {
	*blob.Cache
	dir string
}

func (a *App) newStage() (s stage, err error) {
	if s.dir, err = os.MkdirTemp("", "quarry-upload-"); err != nil {
		return s, err
	}
	if s.Cache, err = blob.Open(s.dir, math.MaxInt64/2); err == nil {
		s.Fetch = a.store.FetchBlob
	}
	return s, err
}

func (s stage) Close() { os.RemoveAll(s.dir) }

// PackageField holds a whole package in an upload. The other fields are package importer's, and slug.
const PackageField = "package"

// Upload is a setter's request as it arrives. Close it when done.
type Upload struct {
	stage
	Fields     map[string]string
	collectors map[string]*archive.Collector
	release    func()
}

// BeginUpload waits for one of the few places that bound the disk which uploads take.
func (a *App) BeginUpload(ctx context.Context, caller Caller) (*Upload, error) {
	if err := caller.requireSetter(); err != nil {
		return nil, err
	}
	select {
	case a.uploading <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	u := &Upload{Fields: map[string]string{}, collectors: map[string]*archive.Collector{}, release: func() { <-a.uploading }}
	var err error
	if u.stage, err = a.newStage(); err != nil {
		u.Close()
		return nil, err
	}
	return u, nil
}

// Close removes what was received.
func (u *Upload) Close() {
	u.stage.Close()
	u.release()
}

// refusePackage words what is wrong with a setter's files.
func refusePackage(err error) error {
	if refusal, ok := errors.AsType[*archive.Error](err); ok {
		return errors.Join(Refuse(Invalid, "bad_package", "Cause", i18n.MessageOf(refusal)), err)
	} else if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return Refuse(Invalid, "bad_package", "Cause", fault.Message())
	}
	return err
}

// SetField takes a text field.
func (u *Upload) SetField(name, value string) error {
	if name != "slug" && !slices.Contains(importer.SettingNames, name) && value != "" {
		return Refuse(Invalid, "unknown_field", "Name", quote(name))
	} else if value != "" {
		u.Fields[name] = textenc.Printable(value)
	}
	return nil
}

// AddFile unpacks an archive, unless it is one of the files of a folder.
func (u *Upload) AddFile(field, name string, content io.Reader) error {
	if field != PackageField && !slices.Contains(importer.FileNames, field) {
		return Refuse(Invalid, "unknown_field", "Name", quote(field))
	}
	if u.collectors[field] == nil {
		u.collectors[field] = archive.NewCollector(u.Cache)
	}
	if strings.Contains(name, "/") {
		return refusePackage(u.collectors[field].Add(name, content))
	}
	return refusePackage(u.collectors[field].AddAny(name, content))
}

// maxBuilding is how many of a setter's versions may be waiting for their builds.
const maxBuilding = 100

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// FinishUpload queues a new version's build, and returns its number. With no package, the changes
// are made to the problem's newest version.
func (a *App) FinishUpload(ctx context.Context, caller Caller, u *Upload) (int, error) {
	slug := u.Fields["slug"]
	if !slugPattern.MatchString(slug) {
		return 0, Refuse(Invalid, "bad_slug")
	}
	p, err := a.findProblem(ctx, caller, slug, 0)
	isNew := err != nil && Explain(err).Kind == NotFound
	if err != nil && !isNew {
		return 0, err
	} else if !isNew && !p.MayEdit {
		return 0, Refuse(Forbidden, "slug_taken", "Slug", quote(slug))
	}
	changes := importer.Changes{Settings: u.Fields, Files: map[string]blob.Tree{}}
	for field, collector := range u.collectors {
		if changes.Files[field], err = collector.Tree(); err != nil {
			return 0, refusePackage(err)
		}
	}
	var draft *importer.Draft
	switch upload := changes.Files[PackageField]; {
	case upload != nil:
		draft, err = importer.Import(ctx, u.Cache, upload)
	case isNew || changes.Empty():
		return 0, Refuse(Invalid, "missing_field", "Name", PackageField)
	default:
		draft, err = a.newestFiles(ctx, u.Cache, p.ID)
	}
	if err == nil {
		err = draft.Apply(changes, slug)
	}
	if err == nil {
		err = a.store.PutBlobs(ctx, u.Cache, slices.Collect(maps.Values(draft.Files)), func(int, int) {})
	}
	if err != nil {
		return 0, refusePackage(err)
	}
	number, tickets, err := a.store.AddVersion(ctx, store.NewVersion{
		Slug: slug, Files: draft.Files, Warnings: draft.Warnings, AuthorID: caller.ID, IsNew: isNew, MaxBuilding: maxBuilding,
	})
	if errors.Is(err, store.ErrExists) {
		return 0, Refuse(Conflict, "slug_taken", "Slug", quote(slug))
	} else if errors.Is(err, store.ErrTooManyPending) {
		return 0, Refuse(TooMany, "too_many_builds", "Max", maxBuilding)
	}
	a.queue.Send(ctx, tickets)
	return number, a.audit(ctx, caller, err, "upload", slug, fmt.Sprint("version ", number))
}

func (a *App) newestFiles(ctx context.Context, cache *blob.Cache, problemID int64) (*importer.Draft, error) {
	newest, err := a.store.VersionInfo(ctx, problemID, 0)
	version, versionErr := a.store.Version(ctx, newest.ID)
	return importer.Open(ctx, cache, version.Files), cmp.Or(err, versionErr)
}
