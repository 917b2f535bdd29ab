package api

import (
	"quarry/internal/site/download"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerSecrets() {
	route(s, guarded(get("/secrets", "list-secrets")), s.listSecrets)
	route(s, guarded(get("/secrets/{id}", "get-secret")), s.getSecret)
	for _, extension := range []string{"csv", "xlsx"} {
		op := guarded(get("/secrets/{id}/passwords."+extension, "get-passwords-"+extension))
		routeFile(s, op, func(r request, in *IDPath) (download.File, error) {
			r.Header("Cache-Control", "no-store")
			return s.site.Secrets.PasswordsFile(r.ctx, r.actor, in.id(), extension)
		})
	}
}

func newSecret(secret store.Secret) wire.Secret {
	return wire.Secret{
		ID:        httpx.FormatID(secret.ID),
		Kind:      secret.Kind,
		CreatedAt: secret.CreatedAt.UTC(),
		ExpiresAt: secret.ExpiresAt.UTC(),
	}
}

func (s server) listSecrets(r request, _ *noInput) (wire.List[wire.Secret], error) {
	kept, err := s.site.Secrets.List(r.ctx, r.actor)
	if err != nil {
		return wire.List[wire.Secret]{}, err
	}
	return listOf(kept, newSecret), nil
}

func (s server) getSecret(r request, in *IDPath) (wire.Secret, error) {
	secret, err := s.site.Secrets.Get(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.Secret{}, err
	}
	r.Header("Cache-Control", "no-store")
	out := newSecret(secret.Secret)
	out.Logins = jsonList(secret.Logins, func(login secrets.Login) wire.Login { return wire.Login(login) })
	return out, nil
}
