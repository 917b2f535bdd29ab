package problems

import (
	"context"
	"io"

	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/site/download"
	"quarry/internal/site/refusal"
)

// StatementFile is an image, a PDF or an attachment of a version's statement.
func (s *Service) StatementFile(
	ctx context.Context, actor access.Actor, slug string, number int, name string,
) (download.File, error) {
	p, err := s.GetVersion(ctx, actor, slug, number)
	if err != nil {
		return download.File{}, err
	}
	return s.fileOf(ctx, p.Content.Statement, name)
}

// WriteUp returns a problem whose editorial the actor may read. With access.ErrUnsolved it returns the
// problem too, for a page that offers to give it up.
func (s *Service) WriteUp(ctx context.Context, actor access.Actor, slug string) (Problem, error) {
	p, err := s.getWithWriteUp(ctx, actor, slug)
	if err != nil {
		return Problem{}, err
	}
	return p, p.CheckReadWriteUp()
}

// WriteUpFile is an image or a PDF of an editorial.
func (s *Service) WriteUpFile(ctx context.Context, actor access.Actor, slug, name string) (download.File, error) {
	p, err := s.WriteUp(ctx, actor, slug)
	if err != nil {
		return download.File{}, err
	}
	return s.fileOf(ctx, p.Content.WriteUp, name)
}

// GiveUp opens the editorial. What the actor sends to the problem afterwards is unranked in practice, so
// it does nothing for someone who has solved it.
func (s *Service) GiveUp(ctx context.Context, actor access.Actor, slug string) error {
	p, err := s.getWithWriteUp(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := p.CheckAskForWriteUp(); err != nil {
		return err
	}
	if p.Stars > 0 {
		return nil
	}
	return s.Store.Surrender(ctx, actor.ID, p.ID)
}

func (s *Service) getWithWriteUp(ctx context.Context, actor access.Actor, slug string) (Problem, error) {
	p, err := s.Get(ctx, actor, slug, "")
	if err != nil {
		return Problem{}, err
	}
	if err := actor.RequireSignIn(); err != nil {
		return Problem{}, err
	}
	if len(p.Content.WriteUp.ByLanguage) == 0 {
		return Problem{}, refusal.NotFound("no_write_up")
	}
	return p, nil
}

func (s *Service) fileOf(ctx context.Context, documents problem.Documents, name string) (download.File, error) {
	id := documents.Files[name]
	if id == "" {
		return download.File{}, refusal.NotFound("no_page")
	}
	write := func(w io.Writer) error { return s.Store.ShareBlob(ctx, id, w) }
	return download.File{Name: name, Write: write}, nil
}
