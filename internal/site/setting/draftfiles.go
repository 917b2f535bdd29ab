package setting

import (
	"context"
	"errors"
	"io"
	"path"
	"strings"
	"unicode/utf8"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/problem/statement"
	"quarry/internal/site/download"
	"quarry/internal/site/refusal"
)

// DraftFile is one to download. A preview may name it as if it were in its own folder.
func (s *Service) DraftFile(ctx context.Context, draft Draft, name string) (download.File, error) {
	id := draft.Files[name]
	if folder, inner, _ := strings.Cut(name, "/"); id == "" {
		id = draft.filesBeside(folder)[inner]
	}
	if id == "" {
		return download.File{}, refusal.NotFound("no_page")
	}
	return download.File{Name: name, Write: func(w io.Writer) error { return s.store.FetchBlob(ctx, id, w) }}, nil
}

// Sizes has those of some files of a draft, by their paths. It passes over a path that the draft lacks.
func (s *Service) Sizes(ctx context.Context, draft Draft, paths []string) (map[string]unit.Bytes, error) {
	var ids []blob.ID
	for _, name := range paths {
		ids = append(ids, draft.Files[name])
	}
	byID, err := s.store.BlobSizes(ctx, ids)
	if err != nil {
		return nil, err
	}
	sizes := map[string]unit.Bytes{}
	for _, name := range paths {
		sizes[name] = byID[draft.Files[name]]
	}
	return sizes, nil
}

// Text is the start of a file, as it reads.
type Text struct {
	Content  string
	IsWhole  bool
	IsBinary bool // and then it has no content
	// IsUTF8 is false of a file that had to be converted.
	IsUTF8 bool
}

// IsEditable reports whether nothing would be lost by saving it as it reads.
func (t Text) IsEditable() bool { return t.IsWhole && !t.IsBinary }

// Text reads up to a limit of a draft's file, or of a version's. The empty ID is an empty text.
func (s *Service) Text(ctx context.Context, id blob.ID, limit unit.Bytes) (Text, error) {
	head := &headWriter{room: int(limit)}
	if id != "" {
		if err := s.store.FetchBlob(ctx, id, head); err != nil && !errors.Is(err, errHasEnough) {
			return Text{}, err
		}
	}
	raw := head.kept
	if head.isCut { // A character that was cut in two would have the rest read in another encoding.
		for range utf8.UTFMax - 1 {
			if last, _ := utf8.DecodeLastRune(raw); last == utf8.RuneError {
				raw = raw[:max(len(raw)-1, 0)]
			}
		}
	}
	content := textenc.Decode(raw)
	if strings.Contains(content, "\x00") {
		return Text{IsBinary: true}, nil
	}
	return Text{Content: textenc.Printable(content), IsWhole: !head.isCut, IsUTF8: utf8.Valid(raw)}, nil
}

var errHasEnough = errors.New("enough has been read")

// headWriter keeps what it has room for, and then stops whoever writes to it.
type headWriter struct {
	room  int
	kept  []byte
	isCut bool
}

func (w *headWriter) Write(p []byte) (int, error) {
	n := min(len(p), w.room-len(w.kept))
	w.kept = append(w.kept, p[:n]...)
	if n < len(p) {
		w.isCut = true
		return n, errHasEnough
	}
	return n, nil
}

// Preview is a statement or a write-up as its readers will see it.
type Preview struct {
	HTML     string
	Warnings []i18n.Message
}

// Preview renders the document at a path of a draft. Its images are beneath an address that stands for the draft.
func (s *Service) Preview(ctx context.Context, draft Draft, name, filesAddress string) (Preview, error) {
	document, _, isDocument := importer.ParseDocument(name)
	if !isDocument || document.Format == problem.PDF {
		return Preview{}, refusal.NotFound("no_page")
	}
	text, err := s.Text(ctx, draft.Files[name], problem.MaxSource)
	if err != nil {
		return Preview{}, err
	}
	folder := path.Dir(name)
	source := problem.Document{Format: document.Format, Text: text.Content}
	html, warnings := statement.Preview(ctx, source, draft.filesBeside(folder), filesAddress+folder+"/")
	return Preview{HTML: html, Warnings: warnings}, nil
}

// filesBeside has what a document in a folder can show, by the names that it would use. As in a build, a statement
// also has the attachments, and a write-up the statement's files.
func (d Draft) filesBeside(folder string) blob.Tree {
	files := blob.Tree{}
	add := func(prefix, newPrefix string) {
		for name, id := range d.Files {
			if inner, isThere := strings.CutPrefix(name, prefix); isThere {
				files[newPrefix+inner] = id
			}
		}
	}
	switch folder {
	case "solution":
		add("statement/", "")
	case "statement", "problem_statement":
		add("attachments/", "attachments/")
	}
	add(folder+"/", "")
	return files
}
