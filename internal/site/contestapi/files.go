package contestapi

import (
	"archive/zip"
	"context"
	"io"
	"path"
	"time"

	"quarry/internal/judge/answers"
	"quarry/internal/site/download"
	"quarry/internal/site/refusal"
)

// SubmissionFiles is the zip of a submission's source, for those who may read that anywhere on the site.
func (s *Service) SubmissionFiles(ctx context.Context, r Reader, id string) (download.File, error) {
	submission, err := s.parts.Submissions.Get(ctx, r.Caller.Actor, parseID(id))
	if err != nil {
		return download.File{}, err
	}
	if submission.Contest != r.contest.Slug || submission.Facts.Entry.AfterEnd {
		return download.File{}, refusal.NotFound("no_submission")
	}
	source, err := s.parts.Submissions.Source(ctx, submission)
	if err != nil {
		return download.File{}, err
	}
	return download.File{Name: filesName, Write: func(out io.Writer) error {
		return writeFiles(out, submission.Language, path.Ext(source.Name), source.Content, submission.CreatedAt)
	}}, nil
}

// writeFiles zips a source as it was sent. Answer files are a zip already.
func writeFiles(out io.Writer, language, extension string, source []byte, sentAt time.Time) error {
	if language == answers.Language {
		_, err := out.Write(source)
		return err
	}
	archive := zip.NewWriter(out)
	entry, err := archive.CreateHeader(download.ZipHeader("main"+extension, sentAt))
	if err != nil {
		return err
	}
	if _, err := entry.Write(source); err != nil {
		return err
	}
	return archive.Close()
}
