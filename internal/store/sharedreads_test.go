package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

func TestCallersWhoShareAReadEachGetTheirOwnAnswer(t *testing.T) {
	f := newFixture(t)
	var asking sync.WaitGroup
	start := make(chan struct{})
	for i := range 40 {
		user := f.user(fmt.Sprint("user", i))
		hash := fmt.Append(nil, "hash", i)
		token := store.NewToken{UserID: user, Kind: store.SessionToken, Hash: hash, Keep: 1}
		tokenID := testenv.Must(f.Store.CreateToken(t.Context(), token))(t).ID
		var sent []int64
		for range i % 4 {
			sent = slices.Insert(sent, 0, f.submit(user, "c"))
		}
		asking.Go(func() {
			<-start
			ctx := t.Context()
			own, err := f.Store.OwnSubmissions(ctx, user, 1, 0, 2)
			var ids []int64
			for _, submission := range own {
				ids = append(ids, submission.ID)
			}
			if want := sent[:min(len(sent), 2)]; err != nil || !slices.Equal(ids, want) {
				t.Errorf("user %d: got the submissions %v (%v), want %v", user, ids, err, want)
			}
			for _, slug := range []string{"none", "\x00", "\xff"} {
				if _, err := f.Store.Problem(ctx, user, slug, 0); !errors.Is(err, store.ErrNotFound) {
					t.Errorf("the problem %q: got %v", slug, err)
				}
			}
			if holder, err := f.Store.TokenHolder(ctx, store.SessionToken, hash); err != nil || holder.ID != user {
				t.Errorf("user %d: got %+v (%v)", user, holder, err)
			}
			if err := f.Store.DeleteToken(ctx, user, tokenID); err != nil {
				t.Error(err)
			}
			if holder, err := f.Store.TokenHolder(ctx, store.SessionToken, hash); !errors.Is(err, store.ErrNotFound) {
				t.Errorf("user %d, once the token is revoked: got %+v (%v)", user, holder, err)
			}
		})
	}
	close(start)
	asking.Wait()
}

func TestAReadThatHangsHoldsUpNobodyAndEndsWhenItsCallerLeaves(t *testing.T) {
	f := newFixture(t)
	locker := testenv.Must(pgx.Connect(t.Context(), f.Services.Site.DatabaseURL))(t)
	defer locker.Close(t.Context())
	testenv.Must(locker.Exec(t.Context(), `BEGIN; LOCK surrenders`))(t)
	awaitBlocked := func(count string) {
		testenv.Eventually(t, count+" statements to wait for the lock", func() bool {
			return f.Query(t, `SELECT count(*) FROM pg_locks WHERE NOT granted`) == count
		})
	}
	read := func(ctx context.Context) <-chan error {
		done := make(chan error, 1)
		go func() {
			_, err := f.Store.Problem(ctx, 0, "sum", 0)
			done <- err
		}()
		return done
	}
	impatient, leave := context.WithCancel(t.Context())
	first := read(impatient)
	awaitBlocked("1")
	second := read(t.Context())
	awaitBlocked("2")
	leave()
	if err := <-first; !errors.Is(err, context.Canceled) {
		t.Errorf("the caller who left got %v", err)
	}
	testenv.Must(locker.Exec(t.Context(), `ROLLBACK`))(t)
	testenv.Check(t, <-second)
}

func TestSubmissionsThatShareACommitEachHaveTheirOwnOutcome(t *testing.T) {
	f := newFixture(t)
	now := time.Now()
	testenv.Check(t, f.Store.CreateContest(t.Context(), contest.Settings{
		Slug: "r", Format: contest.ICPC, Board: contest.Anyone, Problems: []contest.Problem{{ID: 1}},
		Schedule: contest.Schedule{Window: contest.Window{StartsAt: now.Add(-time.Hour), EndsAt: now.Add(time.Hour)}},
	}))
	var sending sync.WaitGroup
	start := make(chan struct{})
	const users = 20
	for i := range users {
		user := f.user(fmt.Sprint("user", i))
		testenv.Check(t, f.Store.SetParticipant(t.Context(), 1, user, store.ParticipantChange{}))
		participant := testenv.Must(f.Store.Contest(t.Context(), user, "r"))(t).Own
		// A double click, and a submission that Postgres refuses.
		for _, language := range []string{"c", "c", "no such"} {
			sending.Go(func() {
				<-start
				id, _, err := f.Store.CreateSubmission(t.Context(), store.NewSubmission{
					UserID: user, ProblemID: 1, VersionID: 1, ContestID: 1, ParticipantID: participant.ID,
					Language: language, Source: []byte("x"), IdempotencyKey: language,
				})
				if language != "c" {
					if !store.Vanished(err) {
						t.Errorf("in an unknown language: got %d (%v)", id, err)
					}
					return
				}
				if stored, readErr := f.Store.Submission(t.Context(), user, id); stored.Facts.UserID != user {
					t.Errorf("user %d: got the submission %+v (%v, %v)", user, stored, err, readErr)
				}
			})
		}
	}
	before := f.Query(t, `SELECT revision FROM contests`)
	close(start)
	sending.Wait()
	got := f.Query(t, `SELECT (SELECT count(*) FROM submissions), (SELECT count(*) FROM jobs WHERE state = 'queued'),
		(SELECT count(*) FROM participants WHERE revision > `+before+`)`)
	if want := fmt.Sprintf("%d|%[1]d|%[1]d", users); got != want {
		t.Errorf("got %s submissions, jobs and stamped participants, want %s", got, want)
	}
}
