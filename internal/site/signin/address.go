package signin

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/mailer"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// RequestAddress sends a link to an address. The account keeps the one that it has until that link is used.
func (m *Mail) RequestAddress(
	ctx context.Context, actor access.Actor, password, address string, locale i18n.Locale,
) error {
	login, err := m.accounts.Prove(ctx, actor, password)
	if err != nil {
		return err
	}
	if !m.Enabled() {
		return errNoMail
	}
	address = strings.TrimSpace(address)
	if address == "" {
		return refusal.MissingField("email")
	}
	if err := refusal.CheckEmail(address); err != nil {
		return err
	}
	if err := m.limiter.AskForMail(ctx); err != nil {
		return err
	}
	link, err := m.prepare(ctx, store.ConfirmLink, login, address, locale)
	switch {
	case errors.Is(err, store.ErrTooManyLinks):
		return refusal.TooMany("too_many_links", "Max", maxLiveLinks)
	case errors.Is(err, store.ErrChanged):
		return refusal.Conflict("changed")
	case err != nil:
		return err
	}
	if err := mailer.Send(ctx, *m.server, link.Letter); err != nil {
		m.withdraw(ctx, link)
		slog.ErrorContext(ctx, "a link to confirm an address was not sent", "user", actor.Username, "error", err)
		return refusal.Unavailable("mail_failed")
	}
	return nil
}

// AddressToConfirm does not use the link up. The link works only for its account's holder: otherwise whoever got it
// through a typing mistake could confirm it, and then reset the password.
func (m *Mail) AddressToConfirm(ctx context.Context, actor access.Actor, token string) (string, error) {
	if err := actor.RequireSignIn(); err != nil {
		return "", err
	}
	link, err := m.find(ctx, store.ConfirmLink, token)
	if err != nil {
		return "", err
	}
	if link.ID != actor.ID {
		return "", refusal.Forbidden("anothers_link", "Name", link.Username)
	}
	return link.Address, nil
}

// ConfirmAddress gives the account the address that a link was sent to.
func (m *Mail) ConfirmAddress(ctx context.Context, actor access.Actor, token string) (string, error) {
	address, err := m.AddressToConfirm(ctx, actor, token)
	if err != nil {
		return "", err
	}
	if err := m.spend(ctx, store.ConfirmLink, token, store.AccountChange{Email: &address}); err != nil {
		return "", err
	}
	return address, nil
}

// RemoveAddress leaves the actor's account with none.
func (m *Mail) RemoveAddress(ctx context.Context, actor access.Actor, password string) error {
	if _, err := m.accounts.Prove(ctx, actor, password); err != nil {
		return err
	}
	_, err := m.store.ChangeAccount(ctx, actor.Username, store.AccountChange{Email: new("")})
	return err
}
