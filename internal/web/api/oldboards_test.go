package api_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/boards"
	"quarry/internal/site/live"
	"quarry/internal/site/pacing"
	"quarry/internal/testenv"
)

func TestAnOldContestsPagesBuildNoBoardAndItsBoardLeavesARoundsAlone(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	ann := s.entrant("ann", "r")
	get := func(slug string) access.Contest {
		return testenv.Must(s.Backend.Contests.Get(s.ctx, access.Actor{ID: ann.id, Username: ann.name}, slug))(t)
	}
	before := testenv.Must(s.Backend.Boards.Stamps(s.ctx, get("r").Contest))(t)

	for i := range 35 {
		slug := fmt.Sprint("old", i)
		s.contest(slug, "icpc", object{"starts_at": s.start.Add(-48 * time.Hour)}, "sum")
		s.admin.do("PUT /contests/"+slug+"/entries/ann", nil)
		s.play(ann, slug, "sum", -47*60, right)
		s.admin.do("PATCH /contests/"+slug, object{"ends_at": s.start.Add(-24 * time.Hour)})

		// Whoever has an old contest's board built leaves the gate first.
		builds := 0
		ctx, leave := context.WithCancel(pacing.WithGate(s.ctx, func() { builds++ }))
		c := get(slug)
		testenv.Must(s.Backend.Watching.Watch(ctx, c, live.Interest{}))(t)
		if cells := testenv.Must(s.Backend.Boards.OwnCells(ctx, c))(t); builds != 0 || cells[0].Minute != 60 {
			t.Fatalf("its page took %d builds, and has the cells %+v", builds, cells)
		}
		for range 2 {
			if page := testenv.Must(s.Backend.Boards.Page(ctx, c, boards.Request{}))(t); builds != 1 || page.Own.Solved != 1 {
				t.Fatalf("its board took %d builds, and has the line %+v", builds, page.Own)
			}
		}
		leave()
	}
	if after := testenv.Must(s.Backend.Boards.Stamps(s.ctx, get("r").Contest))(t); after != before {
		t.Error("the round's board has been built again")
	}
}
