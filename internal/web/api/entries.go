package api

import (
	"bytes"
	"cmp"
	"io"
	"net/http"

	"github.com/gin-gonic/gin"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

// The API calls a participant an entry.
func (s server) registerEntries() {
	join := guarded(post("/contests/{slug}/entries", "join", http.StatusCreated))
	route(s, join, s.join)
	s.describeBody(join, gin.MIMEJSON, schemaRef[wire.Joining](s))
	s.OpenAPI().Paths[join.Path].Post.RequestBody.Required = false
	route(s, guarded(post("/contests/{slug}/start", "start-window", http.StatusOK)), s.startWindow)
	route(s, guarded(get("/contests/{slug}/entries", "list-entries")), s.listEntries)
	routeAction(s, guarded(put("/contests/{slug}/entries/{username}", "set-entry")), s.setEntry)
}

// readJoining reads only a body that has the word virtual. Release 0.1 read none, so its callers may send anything.
func readJoining(r *http.Request) (wire.Joining, error) {
	var joining wire.Joining
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return joining, httpx.BodyError(err, "bad_json")
	}
	if !bytes.Contains(body, []byte("virtual")) {
		return joining, nil
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	err = readJSON(r, &joining)
	return joining, err
}

func (s server) join(r request, in *SlugPath) (wire.Entry, error) {
	joining, err := readJoining(r.Request)
	if err != nil {
		return wire.Entry{}, err
	}
	if joining.Virtual {
		return s.startVirtual(r, in.Slug)
	}
	participant, err := s.site.Teams.Join(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Entry{}, err
	}
	return ownEntry(r.actor, participant), nil
}

// ownEntry is under the name of the actor's team, if they are in one.
func ownEntry(actor access.Actor, p contest.Participant) wire.Entry {
	return wire.Entry{
		User:         cmp.Or(p.User, actor.Username),
		Seat:         p.Seat,
		Official:     p.Official,
		Disqualified: p.Disqualified,
		Place:        string(p.Place),
	}
}

type listEntriesInput struct {
	SlugPath
	SearchQuery
}

func (s server) listEntries(r request, in *listEntriesInput) (wire.List[wire.Entry], error) {
	page, err := s.site.Contests.Participants(r.ctx, r.actor, in.Slug, in.Search, in.page())
	if err != nil {
		return wire.List[wire.Entry]{}, err
	}
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.Entry]{}, err
	}
	return pageOf(page, func(p contest.Participant) wire.Entry {
		entry := newEntry(p)
		entry.EntryClock = newEntryClock(c, p)
		return entry
	}), nil
}

func newEntry(p contest.Participant) wire.Entry {
	return wire.Entry{
		User:          p.User,
		Members:       p.Usernames,
		Seat:          p.Seat,
		Name:          p.Name,
		School:        p.School,
		StudentNumber: p.StudentNumber,
		Official:      p.Official,
		Disqualified:  p.Disqualified,
		Place:         string(p.Place),
	}
}

type setEntryInput struct {
	MemberPath
	Body *wire.EntryChange
}

func (s server) setEntry(r request, in *setEntryInput) error {
	body := orZero(in.Body)
	if err := contests.CheckExtraTime(orZero(body.ExtraMinutes)); err != nil {
		return err
	}
	change := store.ParticipantChange{Official: body.Official, Disqualified: body.Disqualified}
	if err := s.site.Contests.SetParticipant(r.ctx, r.actor, in.Slug, in.Username, change); err != nil {
		return err
	}
	if body.ExtraMinutes == nil {
		return nil
	}
	return s.site.Contests.SetExtraTime(r.ctx, r.actor, in.Slug, in.Username, *body.ExtraMinutes)
}
