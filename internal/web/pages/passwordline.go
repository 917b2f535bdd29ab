package pages

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"quarry/internal/site/password"
	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
)

// When a hall signs in faster than its passwords can be hashed, some must wait for longer than a proxy would. So after
// a round of waiting the browser is redirected to send the form again, which it does by itself and with no script.
const (
	waitingRound = 30 * time.Second
	// maxWaitingRounds is below the 16 redirects that Safari follows.
	maxWaitingRounds = 12
	roundsParameter  = "waited"
)

// inPasswordLine takes the form that signs in, or the one that registers. It waits before the form is claimed, since
// each claim must be renewed in Postgres for as long as it is held.
func (s *Server) inPasswordLine(action string, next handler) handler {
	return func(v *visit) error {
		if err := httpx.ParseForm(v.Request); err != nil {
			return err
		}
		if action == "login" {
			isCostly, err := s.site.Accounts.HasChosenPassword(v.ctx, v.PostForm("username"))
			if err != nil {
				return s.refuseCredentials(v, action, err)
			}
			if !isCostly {
				return next(v)
			}
		}
		round, cancel := context.WithTimeout(v.ctx, waitingRound)
		defer cancel()
		leave, err := s.site.Accounts.Hasher.JoinLine(round)
		if err != nil {
			return s.waitAnotherRound(v, action)
		}
		defer leave()
		v.ctx = password.InLine(v.ctx)
		return next(v)
	}
}

func (s *Server) waitAnotherRound(v *visit, action string) error {
	rounds := min(v.positiveQuery(roundsParameter, 0), maxWaitingRounds) + 1
	if rounds >= maxWaitingRounds {
		return s.refuseCredentials(v, action, refusal.TooMany("too_many_signing_in"))
	}
	query := v.Request.URL.Query()
	query.Set(roundsParameter, strconv.Itoa(rounds))
	v.Redirect(http.StatusTemporaryRedirect, "/"+action+"?"+query.Encode())
	return nil
}
