package signin

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/cenkalti/backoff/v5"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/site/mailer"
	"quarry/internal/site/password"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const (
	maxWaitingRequests = 1000 // in a process
	senders            = 4
	sendTries          = 3
	// A request waits for a random time between these. Work that began at once would compete with its own answer for
	// a core, and an account that exists makes more of it.
	shortestWait = 50 * time.Millisecond
	longestWait  = 250 * time.Millisecond
	// maxAccountsPerRequest bounds the letters for an address that several accounts have.
	maxAccountsPerRequest = 3
)

type resetRequest struct {
	usernameOrAddress string
	locale            i18n.Locale
	due               time.Time
}

// RequestReset only queues the request. It reads no account, so neither its answer nor its time says who has one.
func (m *Mail) RequestReset(ctx context.Context, usernameOrAddress string, locale i18n.Locale) error {
	if !m.Enabled() {
		return errNoMail
	}
	usernameOrAddress = strings.TrimSpace(textenc.Printable(usernameOrAddress))
	if usernameOrAddress == "" {
		return refusal.MissingField("account")
	}
	if utf8.RuneCountInString(usernameOrAddress) > refusal.MaxEmail {
		return refusal.Invalid("bad_text", "Name", "account", "Max", refusal.MaxEmail)
	}
	if err := m.limiter.AskForMail(ctx); err != nil {
		return err
	}
	request := resetRequest{
		usernameOrAddress: strings.Clone(usernameOrAddress), // or it would keep the whole form in memory
		locale:            locale,
		due:               time.Now().Add(shortestWait + rand.N(longestWait-shortestWait)),
	}
	select {
	case m.requests <- request:
		return nil
	default:
		return refusal.Unavailable("mail_failed")
	}
}

// SendUntilDone works through the requests. Those that still wait when ctx ends are lost.
func (m *Mail) SendUntilDone(ctx context.Context) {
	var working sync.WaitGroup
	for range senders {
		working.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case request := <-m.requests:
					time.Sleep(time.Until(request.due))
					m.answer(ctx, request)
				}
			}
		})
	}
	working.Wait()
	if len(m.requests) > 0 {
		slog.WarnContext(ctx, "requests to reset a password were not answered", "count", len(m.requests))
	}
}

// answer tells only the log what it did. What was typed is not logged, since it may be a password.
func (m *Mail) answer(ctx context.Context, request resetRequest) {
	logins, err := m.store.LoginsToMail(ctx, request.usernameOrAddress, maxAccountsPerRequest)
	if err != nil {
		slog.ErrorContext(ctx, "a request to reset a password was lost", "error", err)
		return
	}
	if len(logins) == 0 {
		slog.InfoContext(ctx, "a request to reset a password named no account that can be sent mail")
	}
	for _, login := range logins {
		err := m.sendReset(ctx, login, request.locale)
		switch {
		case err == nil:
			slog.InfoContext(ctx, "a link to reset a password was sent", "user", login.Username)
		case errors.Is(err, store.ErrTooManyLinks) || refusal.Is(err, refusal.KindTooMany):
			slog.WarnContext(ctx, "a link to reset a password was held back by a limit", "user", login.Username)
		default:
			slog.ErrorContext(ctx, "a link to reset a password was not sent", "user", login.Username, "error", err)
		}
	}
}

func (m *Mail) sendReset(ctx context.Context, login store.Login, locale i18n.Locale) error {
	link, err := m.prepare(ctx, store.ResetLink, login, login.Email, locale)
	if err != nil {
		return err
	}
	send := func() (struct{}, error) { return struct{}{}, mailer.Send(ctx, *m.server, link.Letter) }
	if _, err := backoff.Retry(ctx, send, backoff.WithMaxTries(sendTries)); err != nil {
		m.withdraw(ctx, link)
		return err
	}
	return nil
}

// AccountToReset says whose password a link would reset, and does not use it up.
func (m *Mail) AccountToReset(ctx context.Context, token string) (username string, _ error) {
	link, err := m.find(ctx, store.ResetLink, token)
	return link.Username, err
}

// Reset sets a password, and revokes the account's tokens, sessions and links.
func (m *Mail) Reset(ctx context.Context, token, secret string) (username string, _ error) {
	username, err := m.AccountToReset(ctx, token)
	if err != nil {
		return "", err
	}
	if err := password.Check(secret); err != nil {
		return "", err
	}
	hash, err := m.accounts.Hasher.Hash(ctx, secret, password.ChosenCost)
	if err != nil {
		return "", err
	}
	if err := m.spend(ctx, store.ResetLink, token, store.AccountChange{PasswordHash: &hash}); err != nil {
		return "", err
	}
	slog.InfoContext(ctx, "a password was reset by mail", "user", username)
	return username, nil
}
