// Package settings reads the environment variables that configure Quarry. docs/operating.md lists them.
package settings

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"quarry/internal/judge"
	"quarry/internal/unit"
)

// Services names the Postgres and Redis that the site and the workers share.
type Services struct {
	DatabaseURL, RedisURL string
}

// ReadServices requires both URLs.
func ReadServices() (Services, error) {
	for _, name := range []string{"DATABASE_URL", "REDIS_URL"} {
		if os.Getenv(name) == "" {
			return Services{}, fmt.Errorf("%s is not set; `quarry up` writes both URLs to its data folder, "+
				"in env for a worker and in web.env for the site", name)
		}
	}
	return Services{DatabaseURL: os.Getenv("DATABASE_URL"), RedisURL: os.Getenv("REDIS_URL")}, nil
}

// Env is the inverse of ReadServices.
func (s Services) Env() []string {
	return []string{"DATABASE_URL=" + s.DatabaseURL, "REDIS_URL=" + s.RedisURL}
}

// Addr is where the site listens.
func Addr() string { return cmp.Or(os.Getenv("QUARRY_ADDR"), "127.0.0.1:8080") }

// AdminPassword is for the first admin, or "" to have one generated.
func AdminPassword() string { return os.Getenv("QUARRY_ADMIN_PASSWORD") }

// RateLimits reports whether limits on how much one person may ask for are on.
func RateLimits() bool { return os.Getenv("QUARRY_RATE_LIMITS") != "off" }

// Engine is the judging engine's configuration.
func Engine() (judge.Config, error) {
	config := judge.Config{
		CacheDir: os.Getenv("QUARRY_CACHE"), LanguagesFile: os.Getenv("QUARRY_LANGUAGES"), Cgroup: os.Getenv("QUARRY_CGROUP"),
	}
	if config.CacheDir == "" {
		base, err := "/var/cache", error(nil)
		if os.Geteuid() != 0 {
			base, err = os.UserCacheDir()
		}
		if err != nil {
			return config, fmt.Errorf("set QUARRY_CACHE to a folder for Quarry's cache: %w", err)
		}
		config.CacheDir = filepath.Join(base, "quarry")
	}
	text := cmp.Or(os.Getenv("QUARRY_CACHE_MB"), "8192")
	megabytes, err := strconv.ParseInt(text, 10, 32)
	if err != nil || megabytes < 16 {
		return config, fmt.Errorf("QUARRY_CACHE_MB must be a whole number of at least 16, got %q", text)
	}
	config.CacheLimit = unit.Bytes(megabytes) * unit.MiB
	return config, nil
}
