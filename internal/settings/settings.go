// Package settings reads the environment variables that configure Quarry. docs/operating.md lists them.
package settings

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"quarry/internal/judge"
	"quarry/internal/sandbox"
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

// Addr is where the site listens.
func Addr() string { return cmp.Or(os.Getenv("QUARRY_ADDR"), "127.0.0.1:8080") }

// AdminPassword is for the first admin, or "" to have one generated.
func AdminPassword() string { return os.Getenv("QUARRY_ADMIN_PASSWORD") }

// RateLimits reports whether limits on how much one person may ask for are on.
func RateLimits() bool { return os.Getenv("QUARRY_RATE_LIMITS") != "off" }

// Slots is how many submissions a worker judges at once.
func Slots() (int, error) { return number("QUARRY_WORKERS", sandbox.DefaultSlots(), 0, MaxSlots) }

// MaxSlots is more than any host has cores.
const MaxSlots = 512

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
	megabytes, err := number("QUARRY_CACHE_MB", 8192, 16, 1<<30)
	config.CacheLimit = unit.Bytes(megabytes) * unit.MiB
	return config, err
}

func number(name string, fallback, least, most int) (int, error) {
	text := os.Getenv(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, got %q", name, least, most, text)
	}
	return n, nil
}
