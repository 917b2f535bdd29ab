package signin

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"quarry/internal/base/settings"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/limits"
	"quarry/internal/site/openid"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// The paths at which a sign-in begins, and to which the provider sends people back.
const (
	BeginPath    = "/login/oidc"
	CallbackPath = "/login/oidc/callback"
)

// Provider signs people in by OpenID Connect. It is safe for concurrent use.
type Provider struct {
	store     *store.Store
	accounts  *accounts.Service
	limiter   *limits.Limiter
	publicURL string
	settings  settings.Provider
	client    *openid.Client // nil if the site has no provider
}

// NewProvider makes one that refuses everything if the settings name none.
func NewProvider(config settings.SignIn, db *store.Store, a *accounts.Service, limiter *limits.Limiter) *Provider {
	p := &Provider{store: db, accounts: a, limiter: limiter, publicURL: config.PublicURL}
	if config.Provider == nil {
		return p
	}
	p.settings = *config.Provider
	p.client = openid.New(p.settings, config.PublicURL+CallbackPath)
	if p.settings.Claim == "" {
		slog.Warn("QUARRY_OIDC_CLAIM is not set, so everyone must link their account with its password")
	}
	return p
}

// Name is "" if the site has no provider.
func (p *Provider) Name() string { return p.settings.Name }

// BeginURL is at the site's public address, since the cookie that it sets must come back with the provider's answer.
func (p *Provider) BeginURL() string { return p.publicURL + BeginPath }

var errNoProvider = refusal.NotFound("no_provider")

// Browser is the one that goes to the provider and comes back.
type Browser struct {
	access.Actor
	// Session is the secret in its cookie, which a stranger has too.
	Session string
}

// BeginSignIn returns the address of the provider's page. With afresh, that asks who the person is even if it knows.
func (p *Provider) BeginSignIn(ctx context.Context, b Browser, next string, afresh bool) (string, error) {
	if p.client == nil {
		return "", errNoProvider
	}
	if len(next) > maxNext {
		next = "/"
	}
	return p.begin(ctx, b, attempt{Next: next}, afresh)
}

func (p *Provider) begin(ctx context.Context, b Browser, a attempt, afresh bool) (string, error) {
	a.Proof = openid.NewProof()
	a.Expires = time.Now().Add(attemptLifetime).Unix()
	address, err := p.client.Address(ctx, a.state(attemptKey(p.settings.ClientSecret, b.Session)), a.Proof, afresh)
	if err != nil {
		return "", p.failure(ctx, err)
	}
	return address, nil
}

// failure keeps the cause for the operator.
func (p *Provider) failure(ctx context.Context, cause error) error {
	slog.ErrorContext(ctx, "signing in through the provider failed", "error", cause)
	return refusal.Unavailable("provider_failed", "Provider", p.Name())
}

// Answer is what a browser brings back from the provider.
type Answer struct {
	State string
	Code  string
	Error string
}

// Outcome is what came of a visit to the provider. Next and Linking are also known of most that fail.
type Outcome struct {
	Next string
	// Linking says that the visit began on the Account page. There is then no new Session.
	Linking bool
	Session string
}

// Finish signs someone in, or links their account.
func (p *Provider) Finish(ctx context.Context, b Browser, answer Answer) (Outcome, error) {
	if p.client == nil {
		return Outcome{}, errNoProvider
	}
	a, err := openAttempt(attemptKey(p.settings.ClientSecret, b.Session), answer.State, time.Now())
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Next: a.Next, Linking: a.Linking}
	person, err := p.personOf(ctx, answer, a.Proof)
	if err != nil {
		return outcome, err
	}
	if a.Linking {
		return outcome, p.finishLink(ctx, b.Actor, person)
	}
	outcome.Session, err = p.signIn(ctx, person)
	return outcome, err
}

func (p *Provider) personOf(ctx context.Context, answer Answer, proof openid.Proof) (*openid.Person, error) {
	if answer.Error != "" {
		return nil, refusal.Forbidden("provider_refused", "Provider", p.Name(), "Code", refusal.Quote(answer.Error))
	}
	if err := p.limiter.AskProvider(ctx); err != nil {
		return nil, err
	}
	person, err := p.client.Exchange(ctx, answer.Code, proof)
	if err != nil {
		return nil, p.failure(ctx, err)
	}
	return person, nil
}

func (p *Provider) signIn(ctx context.Context, person *openid.Person) (session string, _ error) {
	account, err := p.store.AccountOfIdentity(ctx, p.settings.Issuer, person.Subject)
	if errors.Is(err, store.ErrNotFound) {
		account, err = p.linkByClaim(ctx, person)
	}
	if err != nil {
		return "", err
	}
	if account.Disabled {
		return "", refusal.Forbidden("disabled")
	}
	token, err := p.accounts.IssueToken(ctx, account.Actor(), store.SessionToken)
	return token.Secret, err
}
