package backup

import (
	"slices"
	"strings"
	"testing"
)

func TestPasswordsStayOffCommandLines(t *testing.T) {
	for given, want := range map[string]string{
		"postgres://q:s%40cret@db.test:5433/judge?sslmode=require&pool_max_conns=4": "postgres://q@db.test:5433/judge?sslmode=require",
		"postgresql://db.test/judge?user=q&password=s@cret&sslpassword=s@cret":      "postgresql://db.test/judge?user=q",
		"postgres://q:s%40cret@:5432/judge?host=/run/a%20b":                         "postgres://q@:5432/judge?host=%2Frun%2Fa%20b",
	} {
		address, password, err := splitPassword(given)
		cmd := (&database{address: address, password: password}).command(t.Context(), "pg_dump")
		if err != nil || !slices.Contains(cmd.Args, want) || strings.Contains(cmd.String(), "cret") || !slices.Contains(cmd.Env, "PGPASSWORD=s@cret") {
			t.Errorf("%s: got %s and %v, want %s", given, cmd, err, want)
		}
	}
	for _, given := range []string{"host=db.test password=secret", "postgres://q:secret%@db.test/judge"} {
		if _, _, err := splitPassword(given); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", given, err)
		}
	}
}
