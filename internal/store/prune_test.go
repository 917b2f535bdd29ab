package store_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

// putTexts stores blobs as an upload or a build does.
func (f fixture) putTexts(as *store.Store, texts ...string) (ids []blob.ID) {
	cache := testenv.Must(blob.Open(f.t.TempDir(), unit.MiB))(f.t)
	for _, text := range texts {
		ids = append(ids, testenv.Must(cache.PutText(text))(f.t))
	}
	testenv.Check(f.t, as.PutBlobs(f.t.Context(), cache, ids, func(int, int) {}))
	return ids
}

func (f fixture) ageBlobs() { f.Query(f.t, `UPDATE blobs SET created_at = now() - interval '1 year'`) }

func (f fixture) wantBlobs(want map[string]bool) {
	f.t.Helper()
	for text, kept := range want {
		var content strings.Builder
		err := f.Store.FetchBlob(f.t.Context(), blob.Sum([]byte(text)), &content)
		if kept && content.String() != text || kept != (err == nil) {
			f.t.Errorf("fetching the blob %q: got %q and %v; want it to be stored: %t", text, &content, err, kept)
		}
	}
}

func (f fixture) beginBuild(lease time.Duration) store.Job {
	f.AddPackage(f.t, "next", map[string]string{"problem.yaml": "name: Next"})
	return testenv.Must(f.worker.ClaimJob(f.t.Context(), []string{store.BuildQueue}, "w", lease))(f.t)
}

func TestPruneRemovesOnlyOldBlobsThatNothingNeeds(t *testing.T) {
	f := newFixture(t)
	f.putTexts(f.Store, "abandoned", "uploaded again")
	f.AddPackage(t, "unbuilt", map[string]string{"problem.yaml": "name: Unbuilt"})
	f.ageBlobs()
	f.putTexts(f.Store, "uploaded again", "just uploaded")

	planned := testenv.Must(f.Store.Unused(t.Context()))(t)
	f.wantBlobs(map[string]bool{"abandoned": true})
	if removed := testenv.Must(f.Store.Prune(t.Context()))(t); removed != planned || removed.Files != 1 || removed.Size == 0 || removed.Spared != 2 {
		t.Errorf("planned %+v and removed %+v, want 1 file with 2 spared", planned, removed)
	}
	f.wantBlobs(map[string]bool{"abandoned": false, "uploaded again": true, "just uploaded": true, "name: Unbuilt": true, testenv.SecretInput: true})
}

func TestPruneSparesAnOldBlobThatABuildReuses(t *testing.T) {
	f := newFixture(t)
	f.putTexts(f.worker, "generated", "abandoned")
	job := f.beginBuild(time.Hour)
	f.ageBlobs()
	ids := f.putTexts(f.worker, "generated")
	if _, err := f.Store.Prune(t.Context()); !errors.Is(err, store.ErrBuilding) {
		t.Errorf("during the build, got %v", err)
	}
	testenv.Check(t, f.worker.FinishBuild(t.Context(), job, &problem.Problem{Tests: []problem.Test{{Input: ids[0]}}}, result.Verification{}))
	testenv.Must(f.Store.Prune(t.Context()))(t)
	f.wantBlobs(map[string]bool{"generated": true, "abandoned": false})
}

func TestPruneTakesBackASilentWorkersBuild(t *testing.T) {
	f := newFixture(t)
	job := f.beginBuild(-time.Second)
	ids := f.putTexts(f.worker, "generated")
	f.ageBlobs()
	testenv.Must(f.Store.Prune(t.Context()))(t)
	f.wantBlobs(map[string]bool{"generated": false})
	if err := f.worker.FinishBuild(t.Context(), job, &problem.Problem{Tests: []problem.Test{{Input: ids[0]}}}, result.Verification{}); !errors.Is(err, store.ErrLeaseLost) {
		t.Errorf("a build whose blob has gone was finished with %v", err)
	}
}

func TestABlobThatIsBeingPrunedIsStoredAgain(t *testing.T) {
	f := newFixture(t)
	f.putTexts(f.worker, "generated")
	f.ageBlobs()
	// The trigger holds Prune between deleting and committing, until someone waits for it.
	f.Query(t, `
		CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			FOR i IN 1..3000 LOOP
				EXIT WHEN EXISTS (SELECT FROM pg_locks WHERE NOT granted);
				PERFORM pg_sleep(0.01);
			END LOOP;
			RETURN NULL;
		END $$;
		CREATE TRIGGER stall AFTER DELETE ON blobs EXECUTE FUNCTION stall()`)
	pruned := make(chan error, 1)
	go func() {
		_, err := f.Store.Prune(t.Context())
		pruned <- err
	}()
	testenv.Eventually(t, "Prune to stall", func() bool {
		return f.Query(t, `SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'`) == "1"
	})
	f.putTexts(f.worker, "generated")
	testenv.Check(t, <-pruned)
	f.wantBlobs(map[string]bool{"generated": true})
}
