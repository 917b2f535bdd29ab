package contestapi

import (
	"archive/zip"
	"context"
	"io"
	"path"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/download"
)

// ExportPackage is the contest package, for its staff: every endpoint as they see it at one moment, the event
// feed, and each submission's files.
func (s *Service) ExportPackage(
	ctx context.Context, actor access.Actor, locale i18n.Locale, slug string,
) (download.File, error) {
	c, err := s.parts.Contests.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return download.File{}, err
	}
	s.parts.Audit.Record(ctx, actor, "package", slug, "")
	r := Reader{Request: Request{Caller: accounts.Caller{Actor: actor}, Locale: locale}, contest: c}
	name := ContestID(c.Contest) + ".zip"
	return download.File{Name: name, Write: func(out io.Writer) error {
		return s.read(ctx, r, out, func(ctx context.Context, v *view, out io.Writer) error {
			fill := func(archive *zip.Writer) error { return s.fillPackage(ctx, v, archive) }
			return download.Zip(name, fill).Write(out)
		})
	}}, nil
}

// Slug is the contest's.
func (r Reader) Slug() string { return r.contest.Slug }

// packageFile is one of those at a package's root.
type packageFile struct {
	name  string
	write func(io.Writer) error
}

func (s *Service) fillPackage(ctx context.Context, v *view, archive *zip.Writer) error {
	files := []packageFile{
		{"api.json", func(out io.Writer) error { return writeJSON(out, About()) }},
		{"contest.json", func(out io.Writer) error { return s.WriteContest(v.Reader, out) }},
		{"state.json", func(out io.Writer) error { return writeJSON(out, v.state()) }},
		{"scoreboard.json", func(out io.Writer) error { return s.writeScoreboard(ctx, v, officialGroup, out) }},
		{"event-feed.ndjson", func(out io.Writer) error { return s.writeEvents(ctx, v, out) }},
	}
	for _, c := range collections {
		write := func(out io.Writer) error { return s.writeCollection(ctx, v, c, nil, out) }
		files = append(files, packageFile{c.name + ".json", write})
	}
	for _, file := range files {
		entry, err := archive.CreateHeader(download.ZipHeader(file.name, v.contest.Now))
		if err != nil {
			return err
		}
		if err := file.write(entry); err != nil {
			return err
		}
	}
	return s.addSources(ctx, v, archive)
}

func (s *Service) addSources(ctx context.Context, v *view, archive *zip.Writer) error {
	const batchSize = 200
	var lastID int64
	for {
		sources, err := s.parts.Store.ContestSources(ctx, v.contest.ID, lastID, batchSize)
		if err != nil || len(sources) == 0 {
			return err
		}
		for _, source := range sources {
			lastID = source.ID
			if !v.see(findSubmission(v.ledger.inOrder(), source.ID)).exists() {
				continue
			}
			header := download.ZipHeader(path.Join(submissionsName, formatID(source.ID), filesName), source.At)
			header.Method = zip.Store // it is compressed already
			entry, err := archive.CreateHeader(header)
			if err != nil {
				return err
			}
			if err := writeFiles(entry, source.Language, source.Extension, source.Source, source.At); err != nil {
				return err
			}
		}
	}
}
