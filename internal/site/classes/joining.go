package classes

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"unicode"

	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// A code is read off a projector, so it has no signs that look alike. Ten of these 32 make 50 bits.
const (
	codeSigns  = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	codeLength = 10
)

func newCode() string {
	code := make([]byte, codeLength)
	rand.Read(code) // It never fails.
	for i, random := range code {
		code[i] = codeSigns[int(random)%len(codeSigns)]
	}
	return string(code)
}

// cleanCode takes a code in any case or width, and with any spaces or dashes.
func cleanCode(typed string) string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) }
	plain := strings.ToUpper(textenc.NormalTyped(textenc.Printable(typed)))
	return strings.Join(strings.FieldsFunc(plain, isSeparator), "")
}

// SetJoining is for its teachers. Opening makes a new code, so that the old one stops working.
func (s *Service) SetJoining(ctx context.Context, actor access.Actor, slug string, open bool) (access.Class, error) {
	class, err := s.GetAsTeacher(ctx, actor, slug)
	if err != nil {
		return access.Class{}, err
	}
	class.JoinCode = ""
	if open {
		class.JoinCode = newCode()
	}
	if err := s.Store.SetJoinCode(ctx, class.ID, class.JoinCode); err != nil {
		return access.Class{}, err
	}
	s.Audit.RecordChanges(ctx, actor, "class", slug, "", []changes.Change{changes.Set("join_code", open)})
	return class, nil
}

// Join makes the actor a student of the class that has a code. Someone who is in it already keeps their role.
func (s *Service) Join(ctx context.Context, actor access.Actor, code string) (access.Class, error) {
	if err := actor.RequireSignIn(); err != nil {
		return access.Class{}, err
	}
	if err := s.Limiter.JoinClass(ctx, actor.ID); err != nil {
		return access.Class{}, err
	}
	facts, err := s.Store.ClassWithCode(ctx, actor.ID, cleanCode(code))
	if errors.Is(err, store.ErrNotFound) {
		return access.Class{}, refusal.NotFound("bad_join_code")
	}
	if err != nil {
		return access.Class{}, err
	}
	err = s.Store.AddStudents(ctx, facts.ID, []int64{actor.ID})
	if errors.Is(err, store.ErrClassFull) {
		return access.Class{}, ErrFull
	}
	if err != nil {
		return access.Class{}, err
	}
	return s.Get(ctx, actor, facts.Slug)
}
