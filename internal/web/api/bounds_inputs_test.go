package api_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/site/limits"
	"quarry/internal/store"
	"quarry/internal/testenv"
	"quarry/internal/web"
)

func TestSourcesOfBlankLinesMakeSmallPages(t *testing.T) {
	s := newSite(t)
	ann := s.entrant("ann")
	first, second := ann.submit("", "sum"), ann.submit("", "sum")
	for _, lines := range []int{19_000, 131_000} {
		s.Query(t, fmt.Sprintf(`UPDATE submissions SET source = (id || repeat(E'\n', %d) || 'end' || id)::bytea`, lines))
		for path, want := range map[string]string{
			"/submissions/" + first:                             "end" + first,
			"/submissions/" + first + "/compare?with=" + second: "The rest is not shown",
		} {
			if page := s.page(ann, path); len(page) > 512<<10 || !strings.Contains(page, want) {
				t.Errorf("%s of %d lines has %d bytes, or lacks %q", path, lines, len(page), want)
			}
		}
	}
}

func TestAnUploadOfTooManyTestsOrKeysIsRefusedBeforeItIsStored(t *testing.T) {
	s := newSite(t)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	var keys strings.Builder
	for i := range 10_001 {
		testenv.Must(archive.CreateHeader(&zip.FileHeader{Name: fmt.Sprintf("data/secret/%d.in", i)}))(t)
		fmt.Fprintf(&keys, "a%d: 1\nb%[1]d: 1\n", i)
	}
	testenv.Must(archive.Create("problem.yaml"))(t)
	check(t, archive.Close())
	const stored = `SELECT (SELECT count(*) FROM blobs), count(*) FROM problem_versions`
	before := s.Query(t, stored)
	s.admin.refused("422 bad_package", "POST /problems", form{"slug": "a", "package=a.zip": packed.String()}).
		mentions("more than 10000 tests")
	s.admin.refused("422 bad_package", "POST /problems", form{"slug": "a", "title": "A", "package=problem.yaml": keys.String()}).
		mentions("problem.yaml", "too many keys")
	if after := s.Query(t, stored); after != before {
		t.Errorf("the files and versions went from %s to %s", before, after)
	}
}

func TestOnlyLargeBodiesUseUpTheirSendersAllowance(t *testing.T) {
	s := newSite(t)
	ann, bob := s.entrant("ann"), s.entrant("bob")
	useUp := func() (err error) {
		for i := 0; err == nil && i < 10_000; i++ {
			ctx, leave := context.WithCancel(t.Context())
			err = s.Backend.Limiter.Receive(ctx, ann.id)
			leave()
		}
		return err
	}
	testenv.Eventually(t, "the allowance to run out", func() bool { return strings.Contains(fmt.Sprint(useUp()), "too often") })
	large := entry("", "sum")
	large["source"] = strings.Repeat("x", int(15*limits.Piece))
	// A refusal ends the connection, so this goes straight to the handler.
	a := &audit{t: t, handler: web.Handler(s.Backend), tokens: map[string]string{"ann": ann.Token, "bob": bob.Token}}
	for name, want := range map[string]string{"ann": "too_fast", "bob": "source_too_large"} {
		if got := a.send(t.Context(), bound{route: "POST /api/v1/submissions", as: name, body: large}).Body.String(); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	ann.submit("", "sum")
}

func TestAHallThatDownloadsOneFileReadsItOnce(t *testing.T) {
	s := newBareSite(t)
	content := testenv.Must(io.ReadAll(io.LimitReader(rand.NewChaCha8([32]byte{}), 2<<20+1)))(t)
	id := blob.Sum(content)
	if err := s.Store.ShareBlob(t.Context(), id, io.Discard); err == nil {
		t.Error("a file that is missing was sent")
	}
	check(t, s.Store.PutBlob(t.Context(), id, bytes.NewReader(content)))
	ctx, noted := store.NoteStatements(t.Context())
	var hall sync.WaitGroup
	for range 20 {
		hall.Go(func() {
			var got bytes.Buffer
			if err := s.Store.ShareBlob(ctx, id, &got); err != nil || !bytes.Equal(got.Bytes(), content) {
				t.Errorf("got %d bytes and %v", got.Len(), err)
			}
		})
	}
	hall.Wait()
	if statements := testenv.Must(s.Store.Costs(t.Context(), noted))(t); len(statements) != 3 {
		t.Errorf("three chunks took %d statements", len(statements))
	}
}
