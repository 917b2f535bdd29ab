package backup_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/ops/backup"
	"quarry/internal/ops/local"
	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// site is a database with the user ann, to which nothing is connected.
type site struct {
	t              *testing.T
	url, workerURL string
}

func newSite(t *testing.T) site {
	services := testenv.Services(t)
	s := site{t, services.Site.DatabaseURL, services.Worker.DatabaseURL}
	db := testenv.Must(store.Open(t.Context(), s.url))(t)
	defer db.Close()
	testenv.Check(t, db.Migrate(t.Context()))
	testenv.Must(db.CreateUser(t.Context(), store.User{Username: "ann", Role: access.Admin}, ""))(t)
	return s
}

func (s site) query(statement string) string {
	s.t.Helper()
	out, err := testenv.SQL(s.url, statement)
	if err != nil {
		s.t.Fatalf("%s: %s", statement, out)
	}
	return out
}

func (s site) save() string {
	path := filepath.Join(s.t.TempDir(), "site.backup")
	testenv.Check(s.t, backup.Write(s.t.Context(), s.url+"&pool_max_conns=2", path, false))
	return path
}

func (s site) open(path string) *backup.Archive {
	archive := testenv.Must(backup.Open(s.t.Context(), path))(s.t)
	s.t.Cleanup(archive.Close)
	return archive
}

func (s site) wantUser(want string) {
	s.t.Helper()
	if got := s.query(`SELECT username FROM users`); got != want {
		s.t.Errorf("got the user %q, want %q", got, want)
	}
}

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "\nFix: ") {
		t.Errorf("got %v, want %q and a fix", err, want)
	}
}

func TestARestoreReplacesEverythingAndFreesHeldJobs(t *testing.T) {
	s := newSite(t)
	db := testenv.Must(store.Open(t.Context(), s.url))(t)
	_, err := db.AddBundledVersion(t.Context(), "sum", blob.Tree{}, store.PracticePriority)
	testenv.Check(t, err)
	held := testenv.Must(db.ClaimJob(t.Context(), []string{store.BuildQueue}, "gone", time.Hour))(t)
	archive, original := s.open(s.save()), testenv.Must(db.SiteID(t.Context()))(t)
	s.query(`UPDATE users SET username = 'bob'; CREATE TABLE from_a_later_release (id bigint REFERENCES users)`)

	wantRefusal(t, archive.ToDatabase(t.Context(), s.url, true), "is in use")
	db.Close()
	wantRefusal(t, archive.ToDatabase(t.Context(), s.url, false), "already holds a site")
	s.wantUser("bob")
	testenv.Check(t, archive.ToDatabase(t.Context(), s.url, true))
	s.wantUser("ann")
	if got := s.query(`SELECT to_regclass('from_a_later_release')`); got != "" {
		t.Errorf("the table %s is left over", got)
	}
	worker := testenv.Must(store.Open(t.Context(), s.workerURL))(t)
	defer worker.Close()
	if id := testenv.Must(worker.SiteID(t.Context()))(t); id == original {
		t.Errorf("the restored site has the original's ID %s, and would share its names in Redis", id)
	}
	if job := testenv.Must(worker.ClaimJob(t.Context(), []string{store.BuildQueue}, "new", time.Hour))(t); job.JobID != held.JobID || job.Failures != 0 {
		t.Errorf("got %+v, want job %d with no failure", job, held.JobID)
	}
}

func TestABackupLeavesOutSealedSecretsAndReplies(t *testing.T) {
	s := newSite(t)
	s.query(`INSERT INTO tokens (user_id, kind, hash) SELECT id, 'api', 'h' FROM users;
		INSERT INTO rosters (user_id, role, name, contests, class, by_class, teams_of, sealed, expires_at)
			SELECT user_id, 'admin', '', '{}', '', false, '', 's', 'infinity' FROM tokens;
		INSERT INTO secrets (token_id, role, kind, subject, sealed, expires_at) SELECT id, 'admin', 'reset', '', 's', 'infinity' FROM tokens;
		INSERT INTO sent_forms (id, user_id, reply) VALUES ('f', 0, 'r')`)
	testenv.Check(t, s.open(s.save()).ToDatabase(t.Context(), s.url, true))
	const counts = `SELECT (SELECT count(*) FROM tokens), (SELECT count(*) FROM secrets), (SELECT count(*) FROM sent_forms), (SELECT count(*) FROM rosters)`
	if got := s.query(counts); got != "1|0|0|0" {
		t.Errorf("tokens, secrets, forms and rosters: got %s, want 1|0|0|0", got)
	}
}

func TestAFailedRestoreLeavesTheOldData(t *testing.T) {
	s := newSite(t)
	good, folder := s.open(s.save()), filepath.Join(t.TempDir(), "data")
	// This archive is whole, but its last rows cannot be loaded.
	s.query(`UPDATE users SET username = 'bob'; CREATE TABLE zoo (n int CHECK (current_setting('application_name') <> 'psql'));
		SET application_name = 'other'; INSERT INTO zoo VALUES (1)`)
	bad := s.open(s.save())
	s.query(`UPDATE users SET username = 'cy'`)

	testenv.Check(t, good.ToFolder(t.Context(), folder, false))
	wantRefusal(t, bad.ToFolder(t.Context(), folder, false), "already holds a database")
	for _, err := range []error{bad.ToDatabase(t.Context(), s.url, true), bad.ToFolder(t.Context(), folder, true)} {
		if err == nil || !strings.Contains(err.Error(), "nothing has changed") || !strings.Contains(err.Error(), "zoo") {
			t.Errorf("got %v", err)
		}
	}
	s.wantUser("cy")
	testenv.Check(t, local.WithDatabase(t.Context(), folder, func(url string) error {
		site{t: t, url: url}.wantUser("ann")
		return nil
	}))

	// What is replaced need not be able to start.
	testenv.Check(t, os.Remove(folder+"/postgres/global/pg_control"))
	s.query(`DROP TABLE zoo`)
	testenv.Check(t, s.open(s.save()).ToFolder(t.Context(), folder, true))
	testenv.Check(t, local.WithDatabase(t.Context(), folder, func(url string) error {
		site{t: t, url: url}.wantUser("cy")
		return nil
	}))
}

func TestUnfitFilesAndDatabasesAreRefusedByName(t *testing.T) {
	s := newSite(t)
	good := s.save()
	whole := string(testenv.Must(os.ReadFile(good))(t))
	s.query(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	newer := s.save()
	s.query(`DROP TABLE problem_versions CASCADE`)
	foreign := filepath.Join(t.TempDir(), "shop.dump")
	testenv.Check(t, exec.Command(testenv.Must(local.FindPostgres(""))(t)+"/pg_dump", "-Fc", "-f", foreign, s.url).Run())

	cases := map[string]string{
		newer: "has schema 9999, from a newer Quarry", foreign: "is not a Quarry backup", t.TempDir(): "is not a plain file",
		testenv.File(t, "empty", ""): "is not a Quarry backup", testenv.File(t, "notes", "DROP TABLE users;"): "is not a Quarry backup",
	}
	for _, size := range []int{3, 40, len(whole) / 2, len(whole) - 100, len(whole) - 1} {
		cases[testenv.File(t, "cut", whole[:size])] = "is truncated or damaged"
	}
	for path, want := range cases {
		_, err := backup.Open(t.Context(), path)
		wantRefusal(t, err, path+" "+want)
	}
	wantRefusal(t, s.open(good).ToDatabase(t.Context(), s.url, true), "tables that are not Quarry's")
	wantRefusal(t, backup.Write(t.Context(), s.url, good, true), "holds no Quarry site")
}

func TestAFailedBackupLeavesTheOldFileAndNoOther(t *testing.T) {
	s := newSite(t)
	path := testenv.File(t, "site.backup", "yesterday's")
	wantRefusal(t, backup.Write(t.Context(), s.url, path, false), "exists already")
	wantRefusal(t, backup.Write(t.Context(), s.workerURL, path, true), "a worker's role")
	wantRefusal(t, backup.Write(t.Context(), s.url, path+"/below", true), "cannot write")
	s.query(`ALTER TABLE users ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY`) // pg_dump fails when it comes to this table
	if err := backup.Write(t.Context(), s.url, path, true); err == nil || !strings.Contains(err.Error(), "no backup was written") {
		t.Errorf("got %v", err)
	}
	if files, text := testenv.Must(os.ReadDir(filepath.Dir(path)))(t), testenv.Must(os.ReadFile(path))(t); len(files) != 1 || string(text) != "yesterday's" {
		t.Errorf("got the files %v, and %.20q", files, text)
	}
}
