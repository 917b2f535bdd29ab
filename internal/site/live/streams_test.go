package live

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

func TestStreamsLeaveFilesForPagesAndTheLogNamesTheLimit(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	if NewStreams(65536); log.Len() > 0 {
		t.Errorf("with the limit that we recommend, it logs %s", &log)
	}
	streams := NewStreams(1024)
	opened := 0
	for id := range int64(1024) {
		if streams.open(context.Background(), access.Actor{ID: id + 1}) == nil {
			opened++
		}
	}
	got := log.String()
	if opened != 768 || !strings.Contains(got, "limit=1024 contestants=384") || strings.Count(got, "LimitNOFILE") != 2 {
		t.Errorf("%d streams were opened, want 768, with a warning at the start and one at the limit:\n%s", opened, got)
	}
}

func TestOpenBoardsAreReadMoreSlowlyInARush(t *testing.T) {
	public := contest.Contest{Settings: contest.Settings{Board: contest.Anyone}}
	standing := access.ToContest(access.Actor{}, public, access.Ties{})
	f := &feed{watchers: map[*watcher]bool{}}
	for range 201 {
		f.watchers[&watcher{Interest: Interest{Board: true}, standing: standing}] = true
	}
	for changes, want := range map[int64]time.Duration{1: time.Second, 60: 4 * time.Second} {
		if got := f.timeToRead(snapshot{Contest: contest.Contest{Revision: changes}}); got != want {
			t.Errorf("after %d changes, 201 boards are to be read within %v, want %v", changes, got, want)
		}
	}
}
