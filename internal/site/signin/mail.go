package signin

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/settings"
	"quarry/internal/site/accounts"
	"quarry/internal/site/appearance"
	"quarry/internal/site/limits"
	"quarry/internal/site/mailer"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const (
	// LinkLifetime is how long a link in a mail works.
	LinkLifetime = time.Hour
	// maxLiveLinks is per account and purpose. Postgres counts them, so this holds while Redis is away.
	maxLiveLinks = 3
)

// Mail sends links, and acts on those that come back. It is safe for concurrent use.
type Mail struct {
	store      *store.Store
	accounts   *accounts.Service
	limiter    *limits.Limiter
	appearance *appearance.Service
	publicURL  string
	server     *settings.Mail // nil if the site sends no mail
	requests   chan resetRequest
}

// NewMail makes one that answers no request for a reset until SendUntilDone is running.
func NewMail(
	config settings.SignIn, db *store.Store, a *accounts.Service, limiter *limits.Limiter, look *appearance.Service,
) *Mail {
	return &Mail{
		store:      db,
		accounts:   a,
		limiter:    limiter,
		appearance: look,
		publicURL:  config.PublicURL,
		server:     config.Mail,
		requests:   make(chan resetRequest, maxWaitingRequests),
	}
}

// Enabled reports whether the site sends mail.
func (m *Mail) Enabled() bool { return m.server != nil }

// ForgetExpired deletes the links that no longer work.
func (m *Mail) ForgetExpired(ctx context.Context) error { return m.store.DeleteExpiredMailLinks(ctx) }

var (
	errNoMail   = refusal.Conflict("no_mail")
	errDeadLink = refusal.NotFound("dead_link")
)

// Tokens are random, so a fast hash is enough to make a stolen table useless.
func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// outgoing is a link that is stored, in the letter that is to carry it.
type outgoing struct {
	mailer.Letter
	hash []byte
}

// prepare returns store.ErrTooManyLinks, or the limiter's refusal, if enough has been sent lately.
func (m *Mail) prepare(
	ctx context.Context, purpose store.LinkPurpose, login store.Login, address string, locale i18n.Locale,
) (outgoing, error) {
	token := rand.Text()
	hash := hashToken(token)
	err := m.store.CreateMailLink(ctx, store.NewMailLink{
		Hash:     hash,
		Purpose:  purpose,
		For:      login,
		Address:  address,
		Lifetime: LinkLifetime,
		Most:     maxLiveLinks,
	})
	if err != nil {
		return outgoing{}, err
	}
	// This comes second, so that requests for one account cannot use up the share of others at the same address.
	if err := m.limiter.MailTo(ctx, string(purpose), address); err != nil {
		return outgoing{}, errors.Join(err, m.store.DeleteMailLink(ctx, hash))
	}
	site := m.appearance.Current().Title()
	blanks := []any{
		"Site", site,
		"Name", login.Username,
		"Link", m.publicURL + "/mail/" + string(purpose) + "?token=" + token,
		"Minutes", int(LinkLifetime.Minutes()),
	}
	return outgoing{hash: hash, Letter: mailer.Letter{
		Sender:  site,
		To:      address,
		Subject: locale.Say("mail."+string(purpose)+"_subject", blanks...),
		Text:    locale.Say("mail."+string(purpose)+"_text", blanks...),
	}}, nil
}

// withdraw keeps a link that was never sent from counting against its account.
func (m *Mail) withdraw(ctx context.Context, unsent outgoing) {
	_ = m.store.DeleteMailLink(context.WithoutCancel(ctx), unsent.hash) // or else it expires
}

func (m *Mail) find(ctx context.Context, purpose store.LinkPurpose, token string) (store.MailLink, error) {
	link, err := m.store.MailLink(ctx, purpose, hashToken(token))
	if errors.Is(err, store.ErrNotFound) {
		return store.MailLink{}, errDeadLink
	}
	return link, err
}

func (m *Mail) spend(ctx context.Context, purpose store.LinkPurpose, token string, change store.AccountChange) error {
	err := m.store.SpendMailLink(ctx, purpose, hashToken(token), change)
	if errors.Is(err, store.ErrNotFound) {
		return errDeadLink
	}
	return err
}
