package pages

import (
	"fmt"

	"quarry/internal/site/secrets"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

func (s *Server) secret(v *visit) error {
	secret, err := s.site.Secrets.Get(v.ctx, v.actor, v.id())
	if err != nil {
		return err
	}
	return s.showSecret(v, secret)
}

func (s *Server) showSecret(v *visit, secret secrets.Secret) error {
	return s.show(v, "secret", view{visit: v}.SecretTitle(secret.Secret), secret)
}

// SecretTitle says what one is, and tells nothing of it.
func (v view) SecretTitle(secret store.Secret) string {
	return v.T("secret."+secret.Kind, "Subject", secret.Subject)
}

// redirectToSecret shows one that has just been made at an address of its own, to which a reload and Back return.
func (s *Server) redirectToSecret(v *visit, secret secrets.Secret) error {
	if secret.ID == 0 {
		return s.showSecret(v, secret)
	}
	return v.redirect(fmt.Sprint("/secrets/", secret.ID))
}

func (s *Server) passwordsFile(extension string) handler {
	return func(v *visit) error {
		file, err := s.site.Secrets.PasswordsFile(v.ctx, v.actor, v.id(), extension)
		if err != nil {
			return err
		}
		v.Header("Cache-Control", "no-store")
		return httpx.Send(v.Context, file, httpx.Save)
	}
}

// KeptSecrets are those that the reader can still fetch, for the template kept-secrets.
func (v view) KeptSecrets() []store.Secret { return v.visit.keptSecrets }

// addKeptSecrets is for a page on which secrets are made.
func (s *Server) addKeptSecrets(v *visit) (err error) {
	v.keptSecrets, err = s.site.Secrets.List(v.ctx, v.actor)
	return err
}
