package problems

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/importer/archive"
	"quarry/internal/judge/answers"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Draft is a program or a set of answers as it arrives, to be submitted or run.
type Draft struct {
	Problem  string
	Contest  string // "" for practice
	Language string
	Source   []byte // as its author saved it
	// Files are all that were sent, with their names. Only an output-only problem looks at them.
	Files []answers.File
}

// WithAnswers returns a draft for an output-only problem with its files packed as its source.
func (d Draft) WithAnswers(form answers.Form) (Draft, error) {
	if d.Language != "" && d.Language != answers.Language {
		return Draft{}, refusal.Invalid("wants_answers")
	}
	files := d.Files
	if len(files) == 0 && len(bytes.TrimSpace(d.Source)) > 0 {
		files = []answers.File{{Content: d.Source}}
	}
	packed, err := form.Pack(files)
	if unfit, ok := errors.AsType[*archive.Error](err); ok {
		return Draft{}, refusal.Invalid("bad_answers", "Cause", unfit.Message())
	}
	if err != nil {
		return Draft{}, err
	}
	return Draft{Problem: d.Problem, Contest: d.Contest, Language: answers.Language, Source: packed}, nil
}

// GetForDraft returns the problem that a draft is for, if the actor may read it in the way that the draft
// says. Whether it takes submissions now is for Problem.CheckSubmit.
func (s *Service) GetForDraft(ctx context.Context, actor access.Actor, draft Draft) (Problem, error) {
	if err := actor.RequireSignIn(); err != nil {
		return Problem{}, err
	}
	if draft.Problem == "" {
		return Problem{}, refusal.MissingField("problem")
	}
	p, err := s.Get(ctx, actor, draft.Problem, draft.Contest)
	if err != nil {
		return Problem{}, err
	}
	if draft.Language == "" && !p.Content.OutputOnly {
		return Problem{}, refusal.MissingField("language")
	}
	// A draft for practice is never entered in a contest in silence.
	if p.Contest != nil && draft.Contest == "" && !p.Contest.IsPracticeForClass() {
		if access.IsTooLate(p.CheckSubmit()) {
			return Problem{}, refusal.Forbidden("not_released", "Slug", p.ContestSlug())
		}
		return Problem{}, refusal.Forbidden("contest_only", "Slug", p.ContestSlug())
	}
	return p, nil
}

// CheckDraft says why a problem does not take a draft now, for its time, its language or its source.
func (s *Service) CheckDraft(ctx context.Context, p Problem, draft Draft) error {
	if err := p.CheckSubmit(); err != nil {
		return err
	}
	if p.Content.OutputOnly { // Packing has checked the rest.
		return nil
	}
	if _, err := s.LanguageFor(ctx, p, draft.Language); err != nil {
		return err
	}
	if limit := p.Content.Limits.Source; unit.Bytes(len(draft.Source)) > limit {
		return refusal.TooLarge("source_too_large", "Size", len(draft.Source), "Limit", limit)
	}
	if strings.TrimSpace(textenc.Decode(draft.Source)) == "" {
		return refusal.Invalid("empty_source")
	}
	return nil
}

// LanguageFor returns a language if the problem takes it.
func (s *Service) LanguageFor(ctx context.Context, p Problem, id string) (store.Language, error) {
	language, err := s.Store.Language(ctx, textenc.Printable(id))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return store.Language{}, err
	}
	if language.ID == id && id != "" && p.Takes(language) {
		return language, nil
	}
	registered, err := s.Store.Languages(ctx)
	if err != nil {
		return store.Language{}, err
	}
	return store.Language{}, refuseLanguage(p, id, registered)
}

// refuseLanguage names those that the problem takes.
func refuseLanguage(p Problem, id string, registered []store.Language) error {
	var taken []string
	for _, language := range registered {
		if p.Takes(language) {
			taken = append(taken, language.ID)
		}
	}
	known := strings.Join(taken, ", ")
	if slices.ContainsFunc(registered, func(language store.Language) bool { return language.ID == id }) {
		return refusal.Invalid("language_not_allowed", "Name", id, "Known", known)
	}
	return refusal.Invalid("unknown_language", "Name", refusal.Quote(id), "Known", known)
}
