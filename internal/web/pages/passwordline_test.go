package pages

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/site"
	"quarry/internal/site/accounts"
	"quarry/internal/site/password"
)

func TestAFormThatWaitsLongIsSentAgainBeforeAProxyGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hasher := password.NewHasher()
		var leaveLine func()
		for {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			leave, err := hasher.JoinLine(ctx)
			if cancel(); err != nil {
				break
			}
			leaveLine = leave
		}
		s := &Server{site: &site.Site{Accounts: &accounts.Service{Hasher: hasher}}}
		router := gin.New()
		router.POST("/register", s.serve(s.inPasswordLine("register", func(v *visit) error { return v.redirect("/in") })))
		expect := func(path string, status int, location string) {
			t.Helper()
			began, answer := time.Now(), httptest.NewRecorder()
			router.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, path, nil))
			got, took := answer.Header().Get("Location"), time.Since(began)
			if answer.Code != status || got != location || took >= time.Minute {
				t.Errorf("%s: got %d to %s after %v, want %d to %s", path, answer.Code, got, took, status, location)
			}
		}
		expect("/register", http.StatusTemporaryRedirect, "/register?waited=1")
		expect("/register?waited=1", http.StatusTemporaryRedirect, "/register?waited=2")
		time.AfterFunc(waitingRound/2, leaveLine)
		expect("/register?waited=2", http.StatusSeeOther, "/in")
		expect("/register", http.StatusSeeOther, "/in") // in the place that the last has given back
	})
}
