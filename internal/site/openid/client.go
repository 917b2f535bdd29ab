// Package openid asks an OpenID Connect provider who someone is, by the authorization code flow with a nonce and PKCE.
// It knows nothing of accounts.
package openid

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"

	"quarry/internal/base/settings"
)

// timeout is for each request to the provider.
const timeout = 10 * time.Second

// Client first speaks to the provider when someone wants to sign in. It is safe for concurrent use.
type Client struct {
	settings    settings.Provider
	redirectURL string
	http        *http.Client
	discovering singleflight.Group
	discovered  atomic.Pointer[endpoints]
}

type endpoints struct {
	provider *oidc.Provider
	oauth    *oauth2.Config
}

// New takes the address to which the provider sends people back.
func New(provider settings.Provider, redirectURL string) *Client {
	return &Client{settings: provider, redirectURL: redirectURL, http: &http.Client{Timeout: timeout}}
}

func (c *Client) discover(ctx context.Context) (*endpoints, error) {
	if known := c.discovered.Load(); known != nil {
		return known, nil
	}
	_, err, _ := c.discovering.Do("", func() (any, error) {
		provider, err := oidc.NewProvider(oidc.ClientContext(context.WithoutCancel(ctx), c.http), c.settings.Issuer)
		if err != nil {
			return nil, fmt.Errorf("read the provider's configuration: %w", err)
		}
		c.discovered.Store(&endpoints{provider: provider, oauth: &oauth2.Config{
			ClientID:     c.settings.ClientID,
			ClientSecret: c.settings.ClientSecret,
			Endpoint:     provider.Endpoint(),
			RedirectURL:  c.redirectURL,
			Scopes:       c.settings.Scopes,
		}})
		return nil, nil
	})
	return c.discovered.Load(), err
}

// Proof ties the provider's answer to the request that it answers. The caller keeps it between the two.
type Proof struct {
	Nonce    string `json:"n"`
	Verifier string `json:"v"`
}

// NewProof is random.
func NewProof() Proof {
	return Proof{Nonce: oauth2.GenerateVerifier(), Verifier: oauth2.GenerateVerifier()}
}

// Address is where to send a browser. With afresh, the provider is asked not to go by a session that it already has.
func (c *Client) Address(ctx context.Context, state string, proof Proof, afresh bool) (string, error) {
	found, err := c.discover(ctx)
	if err != nil {
		return "", err
	}
	options := []oauth2.AuthCodeOption{oidc.Nonce(proof.Nonce), oauth2.S256ChallengeOption(proof.Verifier)}
	if afresh {
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"))
	}
	return found.oauth.AuthCodeURL(state, options...), nil
}

// Exchange turns the code that a browser has brought back into the person whom the provider vouches for.
func (c *Client) Exchange(ctx context.Context, code string, proof Proof) (*Person, error) {
	found, err := c.discover(ctx)
	if err != nil {
		return nil, err
	}
	ctx = oidc.ClientContext(ctx, c.http)
	token, err := found.oauth.Exchange(ctx, code, oauth2.VerifierOption(proof.Verifier))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The rest of the answer may repeat the code or the client's secret, which must not reach the log.
		return nil, fmt.Errorf("the provider refused the code, with %s %q", refused.Response.Status, refused.ErrorCode)
	}
	if err != nil {
		return nil, fmt.Errorf("exchange the code: %w", err)
	}
	signed, _ := token.Extra("id_token").(string)
	idToken, err := found.provider.Verifier(&oidc.Config{ClientID: c.settings.ClientID}).Verify(ctx, signed)
	if err != nil {
		return nil, fmt.Errorf("verify the ID token: %w", err)
	}
	if idToken.Nonce != proof.Nonce {
		return nil, errors.New("the ID token has another request's nonce")
	}
	if !isLine(idToken.Subject) {
		return nil, errors.New("the ID token's subject is not 1 to 255 characters of text")
	}
	person := &Person{Subject: idToken.Subject, token: token}
	if err := idToken.Claims(&person.Claims); err != nil {
		return nil, fmt.Errorf("read the ID token: %w", err)
	}
	return person, nil
}

// ClaimsWith returns the ID token's claims if they have the one that is wanted, and else the UserInfo endpoint's.
// The standard lets a provider give a claim in either. They are never mixed, since email_verified speaks only of
// the email beside it.
func (c *Client) ClaimsWith(ctx context.Context, person *Person, wanted string) (Claims, error) {
	found, err := c.discover(ctx)
	if err != nil {
		return nil, err
	}
	if person.Claims.has(wanted) || found.provider.UserInfoEndpoint() == "" {
		return person.Claims, nil
	}
	info, err := found.provider.UserInfo(oidc.ClientContext(ctx, c.http), oauth2.StaticTokenSource(person.token))
	if err != nil {
		return nil, fmt.Errorf("ask the UserInfo endpoint: %w", err)
	}
	if info.Subject != person.Subject {
		return nil, errors.New("the UserInfo endpoint spoke of another subject")
	}
	var claims Claims
	if err := info.Claims(&claims); err != nil {
		return nil, fmt.Errorf("read the UserInfo endpoint's answer: %w", err)
	}
	return claims, nil
}
