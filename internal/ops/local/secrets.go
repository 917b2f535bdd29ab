package local

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
)

const secretsFile = "secrets.json"

// secrets are the passwords of Postgres's roles and of Redis.
type secrets struct {
	Superuser string `json:"superuser"`
	Site      string `json:"site"`
	Worker    string `json:"worker"`
	Redis     string `json:"redis"`
}

// loadSecrets makes passwords only for a folder with no database, which new ones would not open.
func (f *Folder) loadSecrets() error {
	text, err := os.ReadFile(f.path(secretsFile))
	if errors.Is(err, fs.ErrNotExist) && !f.has(postgresDir) {
		return f.createSecrets()
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(text, &f.secrets)
}

func (f *Folder) createSecrets() error {
	f.secrets = secrets{
		Superuser: rand.Text(),
		Site:      rand.Text(),
		Worker:    rand.Text(),
		Redis:     rand.Text(),
	}
	text, _ := json.Marshal(f.secrets) // strings always encode
	return f.writePrivate(secretsFile, text)
}
