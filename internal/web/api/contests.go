package api

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"quarry/internal/app"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// Contest has no sectors before its start, unless the reader is an admin.
type Contest struct {
	app.ContestForm
	Now         time.Time `json:"now" doc:"The server's time."`
	Frozen      bool      `json:"frozen"`
	Finalised   bool      `json:"finalised"`
	Own         *Entry    `json:"own_entry,omitempty"`
	OpenSectors int       `json:"open_sectors" doc:"How many are open to the caller."`
	Warnings    []string  `json:"warnings,omitempty"`
}

// Entry is someone's part in a contest.
type Entry struct {
	User          string `json:"user"`
	Name          string `json:"name,omitempty"`
	School        string `json:"school,omitempty"`
	StudentNumber string `json:"student_number,omitempty"`
	Official      bool   `json:"official"`
	Disqualified  bool   `json:"disqualified"`
}

// EntryChange leaves what it does not give as it is.
type EntryChange struct {
	Official     *bool `json:"official,omitempty"`
	Disqualified *bool `json:"disqualified,omitempty"`
}

func (r request) contest(c app.Contest) Contest {
	out := Contest{ContestForm: c.Form(), Now: c.Now.UTC(), Frozen: c.Frozen(), Finalised: c.Finalised, OpenSectors: min(c.OpenSectors, len(c.Form().Sectors))}
	if c.Entry != nil {
		out.Own = &Entry{User: r.caller.Username, Official: c.Entry.Official, Disqualified: c.Entry.Disqualified}
	}
	for _, warning := range c.Warnings() {
		out.Warnings = append(out.Warnings, warning.In(locale(r.Context)))
	}
	return out
}

func (s server) saveContest(r request, slug string) (*answer[Contest], error) {
	c, err := s.app.SaveContest(r.ctx, r.caller, slug, func(form *app.ContestForm) error {
		// Decoding into old sectors would let a new problem keep the weight of the one in its place.
		old := form.Sectors
		form.Sectors = nil
		err := readJSON(r.Request, form)
		if form.Sectors == nil {
			form.Sectors = old
		}
		return err
	})
	return &answer[Contest]{r.contest(c)}, err
}

// Message is a clarification, or with no question an announcement.
type Message struct {
	ID        string    `json:"id"`
	Asker     string    `json:"asker,omitempty" doc:"For admins and the asker."`
	Problem   string    `json:"problem,omitempty"`
	Question  string    `json:"question,omitempty"`
	Answer    string    `json:"answer,omitempty"`
	Public    bool      `json:"public"`
	CreatedAt time.Time `json:"created_at"`
}

// Posting is a question from an entrant, or an announcement from an admin.
type Posting struct {
	Text    string `json:"text"`
	Problem string `json:"problem,omitempty"`
}

// Reply is an admin's answer.
type Reply struct {
	Answer string `json:"answer"`
	Public bool   `json:"public,omitempty"`
}

// Created names something new.
type Created struct {
	ID string `json:"id"`
}

// SearchQuery is embedded in an input.
type SearchQuery struct {
	PageQuery
	Search string `query:"search" maxLength:"200" doc:"In usernames, names and schools."`
}

func (s server) registerContests() {
	route(s, get("/contests", "list-contests"), func(r request, in *PageQuery) (*answer[List[Contest]], error) {
		page, err := s.app.Contests(r.ctx, r.caller, in.request())
		return list(page, r.contest), err
	})
	route(s, get("/contests/{slug}", "get-contest"), func(r request, in *SlugPath) (*answer[Contest], error) {
		c, err := s.app.Contest(r.ctx, r.caller, in.Slug)
		return &answer[Contest]{r.contest(c)}, err
	})
	route(s, guarded(send(http.MethodPost, "/contests", "create-contest", http.StatusCreated)),
		func(r request, _ *struct{}) (*answer[Contest], error) { return s.saveContest(r, "") })
	route(s, guarded(send(http.MethodPatch, "/contests/{slug}", "change-contest", http.StatusOK)),
		func(r request, in *SlugPath) (*answer[Contest], error) { return s.saveContest(r, in.Slug) })
	whole := huma.SchemaFromType(s.OpenAPI().Components.Schemas, reflect.TypeFor[app.ContestForm]())
	part := *whole
	part.Required = nil
	s.OpenAPI().Paths["/contests"].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"application/json": {Schema: whole}}}
	s.OpenAPI().Paths["/contests/{slug}"].Patch.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"application/json": {Schema: &part}}}

	for _, deed := range []struct {
		verb string
		do   func(context.Context, app.Caller, string) error
	}{{"unfreeze", s.app.Unfreeze}, {"finalise", s.app.Finalise}, {"reopen", s.app.Reopen}, {"release", s.app.Release}} {
		route(s, guarded(send(http.MethodPost, "/contests/{slug}/"+deed.verb, deed.verb, http.StatusOK)),
			func(r request, in *SlugPath) (*answer[Contest], error) {
				if err := deed.do(r.ctx, r.caller, in.Slug); err != nil {
					return nil, err
				}
				c, err := s.app.Contest(r.ctx, r.caller, in.Slug)
				return &answer[Contest]{r.contest(c)}, err
			})
	}
	s.registerEntries()
	s.registerMessages()
}

func (s server) registerEntries() {
	route(s, guarded(send(http.MethodPost, "/contests/{slug}/entries", "join", http.StatusCreated)),
		func(r request, in *SlugPath) (*answer[Entry], error) {
			e, err := s.app.Join(r.ctx, r.caller, in.Slug)
			return &answer[Entry]{Entry{User: r.caller.Username, Official: e.Official}}, err
		})
	route(s, guarded(get("/contests/{slug}/entries", "list-entries")),
		func(r request, in *struct {
			SlugPath
			SearchQuery
		},
		) (*answer[List[Entry]], error) {
			page, err := s.app.Entrants(r.ctx, r.caller, in.Slug, in.Search, in.request())
			return list(page, func(e store.Entrant) Entry {
				return Entry{e.User, e.Name, e.School, e.StudentNumber, e.Official, e.Disqualified}
			}), err
		})
	route(s, guarded(send(http.MethodPut, "/contests/{slug}/entries/{username}", "set-entry", http.StatusNoContent)),
		func(r request, in *struct {
			MemberPath
			Body *EntryChange
		},
		) (*struct{}, error) {
			return nil, s.app.SetEntry(r.ctx, r.caller, in.Slug, in.Username, orZero(in.Body).Official, orZero(in.Body).Disqualified)
		})
}

func (s server) registerMessages() {
	route(s, guarded(get("/contests/{slug}/messages", "list-messages")),
		func(r request, in *struct {
			SlugPath
			PageQuery
		},
		) (*answer[List[Message]], error) {
			c, err := s.app.Contest(r.ctx, r.caller, in.Slug)
			if err != nil {
				return nil, err
			}
			page, err := s.app.Messages(r.ctx, r.caller, c, in.request())
			return list(page, func(m store.Message) Message {
				return Message{app.FormatID(m.ID), m.Asker, m.Problem, m.Question, m.Answer, m.Public, m.CreatedAt.UTC()}
			}), err
		})
	route(s, guarded(send(http.MethodPost, "/contests/{slug}/messages", "post-message", http.StatusCreated)),
		func(r request, in *struct {
			SlugPath
			Body Posting
		},
		) (*answer[Created], error) {
			id, err := s.app.Post(r.ctx, r.caller, in.Slug, in.Body.Problem, in.Body.Text)
			return &answer[Created]{Created{app.FormatID(id)}}, err
		})
	route(s, guarded(send(http.MethodPut, "/contests/{slug}/messages/{id}", "answer", http.StatusNoContent)),
		func(r request, in *struct {
			SlugPath
			ID   string `path:"id"`
			Body Reply
		},
		) (*struct{}, error) {
			return nil, s.app.Answer(r.ctx, r.caller, in.Slug, in.ID, in.Body.Answer, in.Body.Public)
		})
	events := get("/contests/{slug}/events", "watch")
	events.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{"text/event-stream": {}}}}
	route(s, events, func(r request, in *struct {
		SlugPath
		Board bool `query:"board" default:"true" doc:"If false, a board event comes only when the rules change."`
	},
	) (*huma.StreamResponse, error) {
		stream, err := s.app.Watch(r.ctx, r.caller, in.Slug, app.Interest{Board: in.Board})
		return &huma.StreamResponse{Body: func(huma.Context) { httpx.Events(r.Context, s.app, stream) }}, err
	})
}
