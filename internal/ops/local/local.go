// Package local runs a private Postgres and Redis beneath a data folder, for `quarry up`.
//
// They are the system's own programs, started as children that die with this process. They listen
// on unix sockets, always behind passwords, and under root they run as unprivileged users.
package local

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"quarry/internal/base/settings"
	"quarry/internal/store"
)

// DefaultDir is where data is kept if no folder is named.
func DefaultDir() string {
	if os.Geteuid() == 0 {
		return "/var/lib/quarry"
	}
	if base := os.Getenv("XDG_DATA_HOME"); base != "" {
		return filepath.Join(base, "quarry")
	}
	home, _ := os.UserHomeDir() // with no home, the current folder serves
	return filepath.Join(home, ".local/share/quarry")
}

// Folder is a data folder that this process has to itself.
type Folder struct {
	Dir     string
	lock    *os.File
	secrets secrets
	// leastMajor is the oldest Postgres that should make its database, if the host has that one.
	leastMajor int
}

type secrets struct {
	Superuser string `json:"superuser"`
	Site      string `json:"site"`
	Worker    string `json:"worker"`
	Redis     string `json:"redis"`
}

// ErrInUse means that another process has claimed the folder.
var ErrInUse = errors.New("another Quarry is already running")

// Claim creates the folder if need be, and locks it.
func Claim(dir string) (f *Folder, err error) {
	f = &Folder{}
	if f.Dir, err = filepath.Abs(dir); err == nil {
		err = os.MkdirAll(f.Dir, 0o700)
	}
	if err == nil {
		f.lock, err = os.OpenFile(f.path("lock"), os.O_RDWR|os.O_CREATE, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the data folder: %w\nFix: name a folder that you can write with --data", err)
	}
	if syscall.Flock(int(f.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		f.lock.Close()
		holder, _ := os.ReadFile(f.path("lock"))
		return nil, fmt.Errorf("%w on %s, as process %s\nFix: stop that one, or give this one its own --data and --addr", ErrInUse, f.Dir, holder)
	}
	if err = f.lock.Truncate(0); err == nil {
		_, err = f.lock.WriteString(strconv.Itoa(os.Getpid()))
	}
	if err == nil {
		err = f.loadSecrets()
	}
	if err != nil {
		f.Release()
		return nil, err
	}
	return f, nil
}

// Release lets another process have the folder.
func (f *Folder) Release() { f.lock.Close() }

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

func (f *Folder) loadSecrets() error {
	const name = "secrets.json"
	text, err := os.ReadFile(f.path(name))
	if _, statErr := os.Stat(f.path(postgresDir)); errors.Is(err, fs.ErrNotExist) && statErr != nil {
		text, _ = json.Marshal(secrets{rand.Text(), rand.Text(), rand.Text(), rand.Text()}) // strings always encode
		err = f.writePrivate(name, text)
	}
	if err == nil {
		err = json.Unmarshal(text, &f.secrets)
	}
	if err != nil {
		return fmt.Errorf("read the database's passwords: %w\nFix: restore %s from a backup of the data folder", err, f.path(name))
	}
	return nil
}

// writePrivate replaces a file whole, with one that only its owner can read.
func (f *Folder) writePrivate(name string, content []byte) error {
	temp, err := os.CreateTemp(f.Dir, name+".")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(content)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), f.path(name))
}

// makeSocketDir is outside the data folder, whose path may be too long for a socket and closed to
// other users. Its name is the same at every start, so that other workers can reconnect.
func (f *Folder) makeSocketDir() (string, error) {
	base := "/tmp"
	if os.Geteuid() == 0 && syscall.Access("/run", 2) == nil {
		base = "/run"
	}
	dir := fmt.Sprintf("%s/quarry-%d-%.6x", base, os.Geteuid(), sha256.Sum256([]byte(f.Dir)))
	if err := os.Mkdir(dir, 0o711); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() || owner(info).Uid != uint32(os.Geteuid()) {
		return "", fmt.Errorf("%s is not a folder of ours\nFix: remove it", dir)
	}
	return dir, os.Chmod(dir, 0o711)
}

// siteEnv is the file with the site's URLs.
const siteEnv = "web.env"

// Services is a running Postgres and Redis.
type Services struct {
	Site, Worker    settings.Services
	Postgres, Redis *Child
	sockets         string
}

// Start brings both up, creating the database on first use, and writes the folder's env files.
// With a share address they also listen there, for workers on other hosts.
func (f *Folder) Start(ctx context.Context, share *Share) (s *Services, err error) {
	s = &Services{}
	if s.sockets, err = f.makeSocketDir(); err != nil {
		return nil, err
	}
	pg, redis := endpoint{socket: s.sockets + "/postgres"}, endpoint{socket: s.sockets + "/redis"}
	if share != nil {
		pg.host, pg.port, redis.host, redis.port = share.Host, share.Port, share.Host, share.Port+1
	}
	s.Site = settings.Services{DatabaseURL: pg.postgresURL(siteRole, f.secrets.Site, database), RedisURL: redis.redisURL(f.secrets.Redis)}
	s.Worker = settings.Services{DatabaseURL: pg.postgresURL(store.WorkerRole, f.secrets.Worker, database), RedisURL: s.Site.RedisURL}
	others := s.Worker
	if share != nil {
		others = share.urls(f.secrets)
	}
	if s.Redis, err = f.startRedis(ctx, redis); err == nil {
		s.Postgres, err = f.startPostgres(ctx, pg)
	}
	if err == nil {
		err = errors.Join(f.writeEnv("env", others), f.writeEnv(siteEnv, s.Site))
	}
	if err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

func (f *Folder) writeEnv(name string, services settings.Services) error {
	return f.writePrivate(name, []byte(strings.Join(services.Env(), "\n")+"\n"))
}

// Stop shuts both down cleanly.
func (s *Services) Stop() {
	s.Redis.Stop()
	s.Postgres.Stop()
	os.RemoveAll(s.sockets)
}
