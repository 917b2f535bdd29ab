package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"quarry/internal/contest"
	"quarry/internal/site/live"
	"quarry/internal/site/messages"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerMessages() {
	route(s, guarded(get("/contests/{slug}/messages", "list-messages")), s.listMessages)
	route(s, guarded(post("/contests/{slug}/messages", "post-message", http.StatusCreated)), s.postMessage)
	routeAction(s, guarded(put("/contests/{slug}/messages/{id}", "answer")), s.answerMessage)
	routeAction(s, guarded(remove("/contests/{slug}/messages/{id}", "withdraw")), s.withdrawMessage)
	watch := get("/contests/{slug}/events", "watch")
	watch.Responses = respondsWith("text/event-stream", nil)
	routeResponse(s, watch, s.watch)
}

type listMessagesInput struct {
	SlugPath
	PageQuery
	Unanswered bool `query:"unanswered" doc:"Only the questions that have no answer yet."`
}

func (s server) listMessages(r request, in *listMessagesInput) (wire.List[wire.Message], error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.Message]{}, err
	}
	page, err := s.site.Messages.List(r.ctx, c, in.Unanswered, in.page())
	if err != nil {
		return wire.List[wire.Message]{}, err
	}
	return pageOf(page, newMessage), nil
}

func newMessage(m contest.Message) wire.Message {
	return wire.Message{
		ID:        httpx.FormatID(m.ID),
		Asker:     m.Asker,
		Problem:   m.Problem,
		Label:     m.Label,
		Question:  m.Question,
		Answer:    m.Answer,
		Public:    m.Public,
		CreatedAt: m.CreatedAt.UTC(),
	}
}

type postMessageInput struct {
	SlugPath
	Body wire.Posting
}

func (s server) postMessage(r request, in *postMessageInput) (wire.Created, error) {
	id, err := s.site.Messages.Post(r.ctx, r.actor, in.Slug, in.Body.Problem, in.Body.Text)
	if err != nil {
		return wire.Created{}, err
	}
	return wire.Created{ID: httpx.FormatID(id)}, nil
}

type answerInput struct {
	SlugPath
	IDPath
	Body wire.Reply
}

func (s server) answerMessage(r request, in *answerInput) error {
	reply := messages.Reply{Text: in.Body.Answer, Public: in.Body.Public}
	return s.site.Messages.Answer(r.ctx, r.actor, in.Slug, in.id(), reply)
}

type messageInput struct {
	SlugPath
	IDPath
}

func (s server) withdrawMessage(r request, in *messageInput) error {
	return s.site.Messages.Withdraw(r.ctx, r.actor, in.Slug, in.id())
}

type watchInput struct {
	SlugPath
	Board bool `query:"board" default:"true" doc:"If false, a board event comes only when the rules change."`
}

func (s server) watch(r request, in *watchInput) (*huma.StreamResponse, error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return nil, err
	}
	events, err := s.site.Watching.Watch(r.ctx, c, live.Interest{Board: in.Board})
	if err != nil {
		return nil, err
	}
	return streamed(func() { httpx.SendContestEvents(r.Context, r.locale(), events, s.site.Watching.Stopping()) }), nil
}
