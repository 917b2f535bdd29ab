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
func LoadLogins(path string) (Logins, error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Logins{}, err
	}
	var logins Logins
	if len(text) > 0 {
		if err := json.Unmarshal(text, &logins); err != nil {
			return Logins{}, err
		}
	}
	if logins.Tokens == nil {
		logins.Tokens = map[string]string{}
	}
	return logins, nil
}

// Save replaces the file whole, with one that only its owner can read.
func (l Logins) Save(path string) error {
	// Renaming over something like /dev/null would destroy it.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".config-") // Its mode is 0600.
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()

	encoder := json.NewEncoder(draft)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(l); err != nil {
		return err
	}
	if err := draft.Sync(); err != nil {
		return err
	}
	if err := draft.Close(); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
