package signin

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"quarry/internal/base/settings"
	"quarry/internal/site/access"
	"quarry/internal/site/openid"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// linkByClaim finds the account of someone who has come for the first time.
func (p *Provider) linkByClaim(ctx context.Context, person *openid.Person) (store.Account, error) {
	if p.settings.Claim == "" {
		return store.Account{}, p.noMatch("link_by_password", p.identityOf(person, person.Claims))
	}
	claims, err := p.client.ClaimsWith(ctx, person, p.settings.Claim)
	if err != nil {
		return store.Account{}, p.failure(ctx, err)
	}
	identity := p.identityOf(person, claims)
	account, err := p.match(ctx, claims, identity)
	if err != nil {
		return store.Account{}, err
	}
	err = p.store.LinkIdentity(ctx, account.ID, identity)
	if errors.Is(err, store.ErrExists) { // by this person in another tab, or else by someone else
		account, err = p.store.AccountOfIdentity(ctx, identity.Issuer, identity.Subject)
		if errors.Is(err, store.ErrNotFound) {
			return store.Account{}, p.noMatch("linked_to_another", identity)
		}
		return account, err
	}
	if err != nil {
		return store.Account{}, err
	}
	slog.InfoContext(ctx, "an account was linked by a claim", "user", account.Username, "subject", identity.Subject)
	return account, nil
}

func (p *Provider) match(ctx context.Context, claims openid.Claims, identity store.Identity) (store.Account, error) {
	claimed := claims.Text(p.settings.Claim)
	if claimed == "" {
		slog.WarnContext(ctx, "the provider gave no single value for QUARRY_OIDC_CLAIM",
			"claim", p.settings.Claim, "given", slices.Sorted(maps.Keys(claims)))
		return store.Account{}, refusal.Forbidden("no_claim", "Provider", p.Name(), "Claim", p.settings.Claim)
	}
	if p.settings.Claim == "email" && !claims.EmailVerified() {
		return store.Account{}, p.noMatch("unverified_email", identity)
	}
	name, hasSuffix := strings.CutSuffix(claimed, p.settings.Suffix)
	// To the provider, a name in full-width letters or with a space after it may be another person's.
	if !hasSuffix || name == "" || name != access.CleanUsername(name) {
		return store.Account{}, p.noMatch("no_match", identity)
	}
	candidates, err := p.store.Candidates(ctx, p.settings.Match, name)
	if err != nil {
		return store.Account{}, err
	}
	if len(candidates) > 1 {
		return store.Account{}, p.noMatch("several_matches", identity)
	}
	if len(candidates) == 0 || !strings.EqualFold(fieldOf(candidates[0].Account, p.settings.Match), name) {
		return store.Account{}, p.noMatch("no_match", identity)
	}
	candidate := candidates[0]
	if !candidate.MayLinkByClaim(candidate.Role) {
		return store.Account{}, p.noMatch("link_by_password", identity)
	}
	if candidate.Disabled {
		return store.Account{}, refusal.Forbidden("disabled")
	}
	return candidate.Account, nil
}

// fieldOf is compared again, since the store finds a username by its key, to which ß is ss.
func fieldOf(account store.Account, field settings.AccountField) string {
	switch field {
	case settings.StudentNumber:
		return account.StudentNumber
	case settings.Email:
		return account.Email
	default:
		return account.Username
	}
}

func (p *Provider) noMatch(code string, identity store.Identity) error {
	return refusal.Forbidden(code, "Provider", p.Name(), "Name", refusal.Quote(identity.Label))
}

func (p *Provider) identityOf(person *openid.Person, claims openid.Claims) store.Identity {
	label := cmp.Or(
		claims.Text(p.settings.Claim), claims.Text("preferred_username"), claims.Text("email"), person.Subject)
	return store.Identity{Issuer: p.settings.Issuer, Subject: person.Subject, Label: label}
}
