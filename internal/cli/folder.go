package cli

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const markerName = ".quarry.json"

// marker says which problem a folder is for. It may have come with someone else's repository, so its
// site is only ever compared with the user's, and never called.
type marker struct {
	Site     string `json:"site"`
	Problem  string `json:"problem"`
	Contest  string `json:"contest,omitempty"`
	Language string `json:"language,omitempty"`
	// Files has the SHA-256 of each as it was written, to tell which the user has edited since.
	Files map[string]string `json:"files"`
}

// readMarker gives an empty one for a folder that has none.
func (r *remote) readMarker(dir string) (m marker, err error) {
	path := filepath.Join(dir, markerName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err == nil && json.Unmarshal(text, &m) != nil {
		return m, r.fail("file", r.Say("cli.bad_marker", "Path", path))
	}
	return m, err
}

// folder is a problem's on the user's disk. Nothing is written outside it, even through a link.
type folder struct {
	root *os.Root
	marker
}

func openFolder(dir string, m marker) (*folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	} else if m.Files == nil {
		m.Files = map[string]string{}
	}
	root, err := os.OpenRoot(dir)
	return &folder{root, m}, err
}

// fitName refuses hidden names as well as those that lead out, since editors and git run what they find in some.
func fitName(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name == inline(name) && !strings.Contains("/"+name, "/.") && !strings.Contains(name, `\`)
}

// sum is "" for what cannot be read as a file.
func (f *folder) sum(name string) string {
	file, err := f.root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// edited reports whether there is something by that name that is not as we left it.
func (f *folder) edited(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil && (f.Files[name] == "" || f.sum(name) != f.Files[name])
}

// put writes a file, unless the user has their own by that name, and reports whether it did.
func (f *folder) put(name string, write func(io.Writer) error) (written bool, err error) {
	draft := ".quarry-" + rand.Text() // a download that breaks off leaves no half of a file
	file, err := f.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return false, err
	}
	defer f.root.Remove(draft) //nolint:errcheck // it is gone if it was renamed
	if err := errors.Join(write(file), file.Close()); err != nil {
		return false, err
	}
	sum := f.sum(draft)
	if f.edited(name) && f.sum(name) != sum {
		return false, nil
	} else if err := f.root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return false, err
	} else if err := f.root.Rename(draft, name); err != nil {
		return false, err
	}
	f.Files[name] = sum
	return true, nil
}

// dropSamples removes those of an earlier version, unless they are wanted or edited.
func (f *folder) dropSamples(wanted func(name string) bool) (err error) {
	for name := range f.Files {
		if strings.HasPrefix(name, samplesDir) && fitName(name) && !wanted(name) && f.sum(name) == f.Files[name] {
			err = errors.Join(err, f.root.Remove(name))
			delete(f.Files, name)
		}
	}
	return err
}

// close writes the marker.
func (f *folder) close() error {
	text, _ := json.MarshalIndent(f.marker, "", "  ") // plain data
	return errors.Join(f.root.WriteFile(markerName, append(text, '\n'), 0o644), f.root.Close())
}
