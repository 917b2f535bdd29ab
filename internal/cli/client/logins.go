package client

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Logins is the file in which a user's tokens are kept.
type Logins struct {
	Site   string            `json:"site"`   // the last that was signed in to
	Tokens map[string]string `json:"tokens"` // by site, so that each goes only to its issuer
}

// LoginsPath is QUARRY_CONFIG, or else a file in the user's configuration folder.
func LoginsPath() (string, error) {
	if path := os.Getenv("QUARRY_CONFIG"); path != "" {
		return path, nil
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "quarry", "config.json"), nil
}

// LoadLogins takes a missing or empty file for one with no logins.
func LoadLogins(path string) (l Logins, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	} else if err == nil && len(text) > 0 {
		err = json.Unmarshal(text, &l)
	}
	if l.Tokens == nil {
		l.Tokens = map[string]string{}
	}
	return l, err
}

// Save replaces the file whole, with one that only its owner can read.
func (l Logins) Save(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // such as /dev/null
		return errors.New("it is not a regular file")
	} else if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), ".config-") // with mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	encoder := json.NewEncoder(f)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(l), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
