package client

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"quarry/internal/web/wire"
)

func serve(t *testing.T, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &Client{Site: server.URL, Token: "secret"}
}

func TestASiteHasOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"judge.example": "https://judge.example", " HTTPS://Judge.Example:443/ ": "https://judge.example", "http://judge.example:80/api/v1/": "http://judge.example",
		"localhost:81": "http://localhost:81", "10.0.0.5": "http://10.0.0.5", "[::1]:81": "http://[::1]:81", "https://10.0.0.5/oj/": "https://10.0.0.5/oj",
		"": "", "ftp://judge.example": "", "https://me:pw@judge.example": "", "https://judge.example/?a": "", "http://": "", "two words": "",
	} {
		if got, ok := ParseSite(text); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %t; want %q", text, got, ok, want)
		}
	}
}

func TestListsAreReadPageByPage(t *testing.T) {
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("cursor")) // the first page has none
		fmt.Fprintf(w, `{"items": [{"slug": %q, "rank": %d}], "next": %s, "total": 3}`, r.FormValue("search"), n+1, []string{`"1"`, `"2"`, "null"}[n])
	})
	if got, err := c.Problems(t.Context(), ProblemFilter{Search: "a&b?"}); err != nil || len(got) != 3 || got[2].Slug != "a&b?" {
		t.Errorf("got %+v, %v; want the search on each of 3 pages", got, err)
	}
	if got, err := c.Board(t.Context(), "cup", 2); err != nil || len(got.Items) != 2 || got.Items[1].Rank != 2 || got.Total != 3 {
		t.Errorf("got %+v, %v; want the first 2 of 3", got, err)
	}
}

func TestAListThatNeverEndsIsAnError(t *testing.T) {
	c := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"items": [], "next": "same"}`) })
	if _, err := c.Languages(t.Context()); !errors.As(err, new(*ForeignError)) {
		t.Errorf("got %v, want a ForeignError", err)
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	other := serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("another site was sent %v", r.Header) })
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.Site, http.StatusTemporaryRedirect)
	})
	_, err := c.SignIn(t.Context(), "ada", "password")
	if foreign, ok := errors.AsType[*ForeignError](err); !ok || foreign.Location != other.Site {
		t.Errorf("got %v, want to be told of %s", err, other.Site)
	}
}

func TestOnlyWhatIsSafeIsSentAgain(t *testing.T) {
	keys := make(chan string, 10)
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if keys <- r.Header.Get("Idempotency-Key"); len(keys) < 3 {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprint(w, `{"code": "ended", "detail": "Too late."}`)
	})
	if _, err := c.SignIn(t.Context(), "ada", "password"); !MayPass(err) || len(keys) != 1 {
		t.Fatalf("signing in: got %v after %d tries, want a passing failure after 1", err, len(keys))
	} else if _, err := c.Submit(t.Context(), Draft{}); Code(err) != "ended" || len(keys) != 3 {
		t.Fatalf("submitting: got %v after %d tries, want the refusal after 2", err, len(keys)-1)
	}
	if _, first, second := <-keys, <-keys, <-keys; first == "" || first != second {
		t.Errorf("got the keys %q and %q, want one key twice", first, second)
	}
}

func TestAwaitOutlastsASiteThatCannotStream(t *testing.T) {
	var streams atomic.Int32
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/api/v1/submissions/7" && streams.Load() < 2:
			fmt.Fprint(w, `{"status": "queued"}`)
		case r.URL.Path == "/api/v1/submissions/7":
			fmt.Fprint(w, `{"status": "done", "verdict": "accepted"}`)
		case streams.Add(1) == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			fmt.Fprint(w, "retry: 3000\nevent: ready\ndata: {}\n\n:\n\nevent:progress\r\ndata:{\"text\":\r\ndata: \"a: b\"}\r\n\r\nevent: done\ndata: {}\n\n")
		}
	})
	var heard []string
	s, err := c.Await(t.Context(), "7", func(p wire.Step) { heard = append(heard, p.Text) })
	if err != nil || s.Verdict != "accepted" || !slices.Equal(heard, []string{"a: b"}) {
		t.Errorf("got %+v, %v after %q; want accepted after one step", s, err, heard)
	}
}
