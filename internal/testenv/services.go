package testenv

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"quarry/internal/ops/local"
)

var shared struct {
	folder   *local.Folder
	services *local.Services
}

// Main is the TestMain of a package that calls Services.
func Main(m *testing.M) {
	m.Run()
	if shared.services != nil {
		shared.services.Stop()
	}
	if shared.folder != nil {
		os.RemoveAll(shared.folder.Dir)
	}
}

// Services returns the package's Postgres and Redis, emptied. Its tests must not run in parallel.
func Services(t testing.TB) *local.Services {
	t.Helper()
	if shared.services == nil {
		shared.folder = Must(local.Claim(Must(os.MkdirTemp("", "quarry-test-"))(t)))(t)
		shared.services = Must(shared.folder.Start(context.Background(), nil))(t)
	}
	s := shared.services
	const empty = `DROP SCHEMA public CASCADE; CREATE SCHEMA public; GRANT USAGE ON SCHEMA public TO public`
	Must(SQL(s.Site.DatabaseURL, empty))(t)
	Check(t, EmptyRedis(t.Context(), s.Site.RedisURL))
	return s
}

// EmptyRedis makes it forget everything.
func EmptyRedis(ctx context.Context, url string) error {
	options, err := redis.ParseURL(url)
	if err != nil {
		return err
	}
	client := redis.NewClient(options)
	defer client.Close()
	return client.FlushAll(ctx).Err()
}

// SQL returns what psql prints for a statement: its rows, or its complaint.
func SQL(url, statement string) (string, error) {
	bin, err := local.FindPostgres("")
	if err != nil {
		return "", err
	}
	args := []string{"--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--command", statement, url}
	out, err := exec.Command(bin+"/psql", args...).CombinedOutput()
	return strings.TrimSpace(string(out)), err
}
