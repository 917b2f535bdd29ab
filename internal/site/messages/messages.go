// Package messages carries a contest's announcements, questions and answers.
package messages

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/changes"
	"quarry/internal/site/contests"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const (
	maxLength     = 4000 // characters
	maxUnanswered = 10   // per participant
)

var errNoMessage = refusal.NotFound("no_message")

// Service is safe for concurrent use.
type Service struct {
	Store    *store.Store
	Contests *contests.Service
	Audit    *audit.Log
}

// filterFor covers all that the actor could see, and some that they cannot.
func filterFor(c access.Contest) store.MessageFilter {
	return store.MessageFilter{ContestID: c.ID, AskerID: c.Actor.ID, All: c.IsStaff()}
}

// List has those that the actor may see, newest first.
func (s *Service) List(
	ctx context.Context, c access.Contest, onlyUnanswered bool, request paging.Request,
) (paging.Page[contest.Message], error) {
	id := func(m contest.Message) int64 { return m.ID }
	page, err := paging.NewestFirst(request, id, func(before int64, limit int) ([]contest.Message, error) {
		return s.Store.Messages(ctx, filterFor(c), onlyUnanswered, before, limit)
	})
	if err != nil {
		return paging.Page[contest.Message]{}, err
	}
	page.Items = c.SeenMessages(page.Items)
	return page, nil
}

// Latest has the few that changed last, newest first, for a reader who may have been away.
func (s *Service) Latest(ctx context.Context, c access.Contest) ([]contest.Message, error) {
	const few = 5
	latest, err := s.Store.LatestMessages(ctx, filterFor(c), few)
	if err != nil {
		return nil, err
	}
	return c.SeenMessages(latest), nil
}

// Post makes an announcement for staff, and asks a question for a participant. problem may be "".
func (s *Service) Post(ctx context.Context, actor access.Actor, slug, problem, text string) (id int64, err error) {
	c, err := s.Contests.Get(ctx, actor, slug)
	if err != nil {
		return 0, err
	}
	if err := c.CheckPost(); err != nil {
		return 0, err
	}
	if problem != "" {
		if _, err := c.CheckRead(problem); err != nil {
			return 0, err
		}
	}
	text, err = refusal.CleanText("text", text, maxLength)
	if err != nil {
		return 0, err
	}
	if c.IsStaff() {
		return s.announce(ctx, c, problem, text)
	}
	return s.ask(ctx, c, problem, text)
}

func (s *Service) announce(ctx context.Context, c access.Contest, problem, text string) (int64, error) {
	id, err := s.Store.AddAnnouncement(ctx, c.ID, problem, text)
	if err != nil {
		return 0, err
	}
	s.Audit.Record(ctx, c.Actor, "announce", c.Slug, text)
	return id, nil
}

func (s *Service) ask(ctx context.Context, c access.Contest, problem, text string) (int64, error) {
	question := contest.Message{AskerID: c.Actor.ID, Problem: problem, Question: text}
	id, err := s.Store.AddQuestion(ctx, c.ID, question, maxUnanswered)
	if errors.Is(err, store.ErrTooManyPending) {
		return 0, refusal.TooMany("too_many_questions", "Max", maxUnanswered)
	}
	return id, err
}

// Reply is an answer to a question, or the correction of an answer or an announcement.
type Reply struct {
	Text string
	// Public shows the question to every participant, without its asker.
	Public bool
	// Replaces is the answer that its writer saw, or nil if it is to replace any.
	Replaces *string
}

// Answer is for staff.
func (s *Service) Answer(ctx context.Context, actor access.Actor, slug string, id int64, reply Reply) error {
	c, err := s.Contests.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return err
	}
	text, err := refusal.CleanText("answer", reply.Text, maxLength)
	if err != nil {
		return err
	}
	old, err := s.find(ctx, c, id)
	if err != nil {
		return err
	}
	if reply.Replaces != nil && !sameWords(*reply.Replaces, old.Answer) {
		return refusal.Conflict("answered_meanwhile", "Answer", old.Answer)
	}
	err = s.Store.Answer(ctx, c.ID, old, text, reply.Public)
	if errors.Is(err, store.ErrChanged) {
		return refusal.Conflict("changed")
	}
	if err != nil {
		return err
	}
	changed := answerChanges(old, text, reply.Public)
	s.Audit.RecordChanges(ctx, actor, "answer", slug, fmt.Sprint(id, ": ", text), changed)
	return nil
}

// sameWords overlooks line ends, which a browser changes.
func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

func answerChanges(old contest.Message, text string, public bool) []changes.Change {
	if old.AskerID == 0 {
		return []changes.Change{changes.Of("text", old.Answer, text)}
	}
	question := changes.Set("asked", old.Question)
	if old.Answer == "" {
		return []changes.Change{question, changes.Set("answer", text), changes.Set("public", public)}
	}
	return []changes.Change{question, changes.Of("answer", old.Answer, text), changes.Of("public", old.Public, public)}
}

func (s *Service) find(ctx context.Context, c access.Contest, id int64) (contest.Message, error) {
	m, err := s.Store.Message(ctx, c.ID, id)
	if errors.Is(err, store.ErrNotFound) {
		return contest.Message{}, errNoMessage
	}
	return m, err
}

// Withdraw deletes an announcement, whose text stays in the audit log. It is for those who may announce.
func (s *Service) Withdraw(ctx context.Context, actor access.Actor, slug string, id int64) error {
	c, err := s.Contests.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return err
	}
	m, err := s.find(ctx, c, id)
	if err != nil {
		return err
	}
	if m.AskerID != 0 {
		return refusal.Conflict("not_an_announcement")
	}
	err = s.Store.WithdrawAnnouncement(ctx, c.ID, id)
	if errors.Is(err, store.ErrNotFound) {
		return errNoMessage
	}
	if err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "withdraw", slug, m.Answer)
	return nil
}

// CountUnanswered counts all of the contest's questions. The caller has decided that the actor is of its staff.
func (s *Service) CountUnanswered(ctx context.Context, c access.Contest) (int, error) {
	return s.Store.CountUnanswered(ctx, c.ID)
}
