package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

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
