package setting

import (
	"archive/zip"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/importer"
	"quarry/internal/site/access"
	"quarry/internal/site/download"
)

// Export is a version as a zip, in the package format's version 2025-09. It must be sent before ctx ends.
func (s *Service) Export(ctx context.Context, actor access.Actor, slug string, number int) (download.File, error) {
	info, err := s.readyVersion(ctx, actor, slug, number)
	if err != nil {
		return download.File{}, err
	}
	version, err := s.store.Version(ctx, info.ID)
	if err != nil {
		return download.File{}, err
	}
	scratch, err := s.newScratch()
	if err != nil {
		return download.File{}, err
	}
	context.AfterFunc(ctx, scratch.remove)
	draft := importer.Open(ctx, scratch.Cache, version.Files)
	if err := draft.Export(version.Problem, slug); err != nil {
		return download.File{}, refuseBadPackage(err)
	}
	if err := draft.Relabel(info.Problem.LabelEdits); err != nil {
		return download.File{}, refuseBadPackage(err)
	}
	s.audit.Record(ctx, actor, "export", slug, fmt.Sprint("version ", info.Number))
	return download.Zip(slug+".zip", func(archive *zip.Writer) error {
		return writePackage(ctx, archive, scratch, draft.Files, info.CreatedAt)
	}), nil
}

// ExportDraft is a draft's files as a zip, just as they are written: its generated tests are still generated, and its
// solver still writes the answers. It must be sent before ctx ends.
func (s *Service) ExportDraft(ctx context.Context, draft Draft) (download.File, error) {
	scratch, err := s.newScratch()
	if err != nil {
		return download.File{}, err
	}
	context.AfterFunc(ctx, scratch.remove)
	slug := draft.Problem.Slug
	s.audit.Record(ctx, draft.Problem.Actor, "export", slug, "draft")
	return download.Zip(slug+".zip", func(archive *zip.Writer) error {
		return writePackage(ctx, archive, scratch, draft.Files, time.Now())
	}), nil
}

func writePackage(ctx context.Context, archive *zip.Writer, from scratch, files blob.Tree, modified time.Time) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := download.ZipHeader(name, modified)
		if importer.IsScript(name) {
			header.SetMode(0o755)
		} else {
			header.SetMode(0o644)
		}
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := from.Copy(ctx, files[name], entry); err != nil {
			return err
		}
	}
	return nil
}
