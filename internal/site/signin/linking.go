package signin

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"quarry/internal/site/access"
	"quarry/internal/site/openid"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// LinkOf is nil for an account that is not linked. It takes one that the actor may know all of.
func (p *Provider) LinkOf(ctx context.Context, account store.Account) (*store.Identity, error) {
	identity, err := p.store.IdentityOf(ctx, account.ID, p.settings.Issuer)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &identity, nil
}

// BeginLink is BeginSignIn for someone who is to link the account that they are signed in to.
func (p *Provider) BeginLink(ctx context.Context, b Browser, password string) (string, error) {
	if _, err := p.accounts.Prove(ctx, b.Actor, password); err != nil {
		return "", err
	}
	if p.client == nil {
		return "", errNoProvider
	}
	// At a shared computer, the provider may still remember someone else.
	return p.begin(ctx, b, attempt{Linking: true}, true)
}

func (p *Provider) finishLink(ctx context.Context, actor access.Actor, person *openid.Person) error {
	if err := actor.RequireSignIn(); err != nil {
		return err
	}
	claims, err := p.client.ClaimsWith(ctx, person, cmp.Or(p.settings.Claim, "preferred_username"))
	if err != nil {
		return p.failure(ctx, err)
	}
	identity := p.identityOf(person, claims)
	err = p.store.LinkIdentity(ctx, actor.ID, identity)
	if errors.Is(err, store.ErrExists) {
		return p.explainClash(ctx, actor, identity)
	}
	if err != nil {
		return err
	}
	slog.InfoContext(ctx, "an account was linked by its holder", "user", actor.Username, "subject", identity.Subject)
	return nil
}

// explainClash is nil if the link that is in the way is the very one that was wanted.
func (p *Provider) explainClash(ctx context.Context, actor access.Actor, identity store.Identity) error {
	holder, err := p.store.AccountOfIdentity(ctx, identity.Issuer, identity.Subject)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return refusal.Conflict("already_linked", "Provider", p.Name())
	case err != nil:
		return err
	case holder.ID != actor.ID:
		return refusal.Conflict("identity_taken", "Name", refusal.Quote(identity.Label), "User", holder.Username)
	default:
		return nil
	}
}

// UnlinkOwn takes the password, which also shows that its holder can still sign in.
func (p *Provider) UnlinkOwn(ctx context.Context, actor access.Actor, password string) error {
	if _, err := p.accounts.Prove(ctx, actor, password); err != nil {
		return err
	}
	return p.unlink(ctx, actor.ID, false)
}

// Unlink is for admins. It signs the account out everywhere, since the wrong person may have been in it.
func (p *Provider) Unlink(ctx context.Context, actor access.Actor, username string) error {
	account, err := p.accounts.Get(ctx, actor, username)
	if err != nil {
		return err
	}
	if err := p.unlink(ctx, account.ID, true); err != nil {
		return err
	}
	p.accounts.Audit.Record(ctx, actor, "unlink", account.Username, "")
	return nil
}

func (p *Provider) unlink(ctx context.Context, userID int64, signOut bool) error {
	err := p.store.UnlinkIdentity(ctx, userID, p.settings.Issuer, signOut)
	if errors.Is(err, store.ErrNotFound) {
		return refusal.Conflict("not_linked")
	}
	return err
}
