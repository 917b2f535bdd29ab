package store_test

import (
	"testing"

	"quarry/internal/base/settings"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

// importedInTheRelease has what imports made, each in one transaction, and what they took over. Only a password that
// was made for its holder has the lesser cost.
const importedInTheRelease = `
	INSERT INTO users (username, username_key, role, imported, password, created_at)
	SELECT name, name, 'contestant', imported, '$argon2id$v=19$m=' || cost || ',p=1$salt$key', to_timestamp(moment) FROM (VALUES
		('slip', true, '2048,t=1', 1), ('changed', true, '19456,t=2', 1),
		('given1', true, '19456,t=2', 2), ('given2', true, '19456,t=2', 2), ('given3', true, '19456,t=2', 2),
		('taken', true, '19456,t=2', 3), ('registered', false, '19456,t=2', 4), ('rehearsal', false, '2048,t=1', 5)
	) AS u (name, imported, cost, moment)`

func TestMigratingTellsWhatAnImportMadeFromWhatItTookOver(t *testing.T) {
	p := loadFirstRelease(t)
	p.Query(t, importedInTheRelease)
	s := testenv.Must(store.Open(t.Context(), p.Services.Site.DatabaseURL))(t)
	defer s.Close()
	testenv.Check(t, s.Migrate(t.Context()))
	for name, want := range map[string]bool{
		"slip": true, "changed": true, "given1": true, "taken": false, "registered": false, "rehearsal": false, "admin": false,
	} {
		if got := testenv.Must(s.Candidates(t.Context(), settings.Username, name))(t); len(got) != 1 || got[0].MadeByImport != want {
			t.Errorf("%s: got %+v, want it made by an import: %t", name, got, want)
		}
	}
}
