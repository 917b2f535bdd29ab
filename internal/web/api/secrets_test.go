package api_test

import "testing"

func TestAnImportsPasswordsCanBeFetchedAgainOnlyWithItsToken(t *testing.T) {
	s := newSite(t)
	password := s.admin.do("POST /users/import", form{"file=a.csv": "username,name\nbo,Bo\n", "apply": "true"}).pick("items.0.password")
	path := "/secrets/" + s.admin.get("/secrets").has("items: kind", "import").hides(password).pick("items.0.id")
	s.admin.get(path).has("logins: username password name", "bo "+password+" Bo")
	if got := s.Query(t, `SELECT count(*), count(*) FILTER (WHERE position('`+password+`' IN sealed) > 0) FROM secrets`); got != "1|0" {
		t.Errorf("stored, and readable: got %s, want 1|0", got)
	}
	login, err := s.Store.Login(s.ctx, "admin")
	check(t, err)
	s.signIn(login.User).refused("404 no_secret", "GET "+path, nil)

	s.Query(t, `UPDATE users SET role = 'setter' WHERE username = 'admin'`)
	s.admin.refused("404 no_secret", "GET "+path, nil)
	s.Query(t, `UPDATE users SET role = 'admin' WHERE username = 'admin'`)
	s.admin.get(path)
	s.Query(t, `UPDATE secrets SET expires_at = expires_at - interval '30 minutes'`)
	s.admin.refused("404 no_secret", "GET "+path, nil)
	check(t, s.Backend.Tidy(s.ctx))
	if got := s.Query(t, `SELECT count(*) FROM secrets`); got != "0" {
		t.Errorf("%s expired secrets are still stored", got)
	}
}
