package contestant

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"quarry/internal/cli/console"
	"quarry/internal/cli/remote"
)

const markerName = ".quarry.json"

// marker says which problem a folder is for. It may have come with someone else's repository, so its
// site is only ever compared with the user's, and never called.
type marker struct {
	Site     string `json:"site"`
	Problem  string `json:"problem"`
	Contest  string `json:"contest,omitempty"`
	Language string `json:"language,omitempty"`
	// Files has the SHA-256 of each file as it was written, to tell which the user has edited since.
	Files map[string]string `json:"files"`
}

// readMarker gives an empty marker for a folder that has none.
func readMarker(out *console.Console, dir string) (marker, error) {
	path := filepath.Join(dir, markerName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return marker{}, nil
	}
	if err != nil {
		return marker{}, err
	}
	var m marker
	if err := json.Unmarshal(text, &m); err != nil {
		return marker{}, remote.Fail("file", out.Say("cli.bad_marker", "Path", path))
	}
	return m, nil
}
