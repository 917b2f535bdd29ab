package contestant

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"quarry/internal/cli/console"
)

const samplesDir = "samples/"

// folder is a problem's folder on the user's disk. Nothing is written outside it, even through a link.
type folder struct {
	root   *os.Root
	marker marker
}

// problemFile is a file to put in a folder.
type problemFile struct {
	name  string
	write func(io.Writer) error
}

func textFile(name, text string) problemFile {
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
	return problemFile{name: name, write: write}
}

// folderChanges names the files that were written, and those that were kept as the user has them.
type folderChanges struct {
	Written []string `json:"written"`
	Kept    []string `json:"kept"`
}

func openFolder(dir string, m marker) (*folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	if m.Files == nil {
		m.Files = map[string]string{}
	}
	return &folder{root: root, marker: m}, nil
}

// close writes the marker.
func (f *folder) close() error {
	defer f.root.Close()
	text, err := json.MarshalIndent(f.marker, "", "  ")
	if err != nil {
		return err
	}
	return f.root.WriteFile(markerName, append(text, '\n'), 0o644)
}

// update brings the folder up to date with the files, and leaves alone whatever the user has edited.
func (f *folder) update(out *console.Console, files []problemFile) (folderChanges, error) {
	changes := folderChanges{Written: []string{}, Kept: []string{}}
	current := map[string]bool{}
	for i, file := range files {
		if !isSafeName(file.name) || current[file.name] {
			out.Notice(out.Say("cli.unfit_name", "Name", fmt.Sprintf("%q", file.name)))
			continue
		}
		current[file.name] = true
		out.Progress(file.name, i, len(files))
		written, err := f.put(file)
		if err != nil {
			return folderChanges{}, err
		}
		if written {
			changes.Written = append(changes.Written, file.name)
		} else {
			changes.Kept = append(changes.Kept, file.name)
		}
	}
	if err := f.removeOldSamples(current); err != nil {
		return folderChanges{}, err
	}
	return changes, nil
}

// isSafeName refuses hidden names as well as those that lead out, since editors and git run what they find in some.
func isSafeName(name string) bool {
	if _, err := filepath.Localize(name); err != nil {
		return false
	}
	hidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.")
	return !hidden && name == console.Inline(name) && !strings.Contains(name, `\`)
}

// put writes a file, unless the user has their own by that name, and reports whether it did.
func (f *folder) put(file problemFile) (written bool, err error) {
	// It is written under another name first, so that a download that breaks off leaves no half of a file.
	draft := ".quarry-" + rand.Text()
	w, err := f.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return false, err
	}
	defer f.root.Remove(draft) //nolint:errcheck // It is gone if it was renamed.
	if err := file.write(w); err != nil {
		w.Close()
		return false, err
	}
	if err := w.Close(); err != nil {
		return false, err
	}

	hash := f.hash(draft)
	if f.isUsersOwn(file.name) && f.hash(file.name) != hash {
		return false, nil
	}
	if err := f.root.MkdirAll(filepath.Dir(file.name), 0o755); err != nil {
		return false, err
	}
	if err := f.root.Rename(draft, file.name); err != nil {
		return false, err
	}
	f.marker.Files[file.name] = hash
	return true, nil
}

// isUsersOwn reports whether there is something by that name that is not as we left it.
func (f *folder) isUsersOwn(name string) bool {
	if _, err := f.root.Lstat(name); err != nil {
		return false
	}
	asWritten := f.marker.Files[name]
	return asWritten == "" || f.hash(name) != asWritten
}

// hash is "" for what cannot be read as a file.
func (f *folder) hash(name string) string {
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

// removeOldSamples removes the samples of an earlier version, unless the user has edited them.
func (f *folder) removeOldSamples(current map[string]bool) error {
	var failures []error
	for name, asWritten := range f.marker.Files {
		isOldSample := strings.HasPrefix(name, samplesDir) && isSafeName(name) && !current[name]
		if isOldSample && f.hash(name) == asWritten {
			failures = append(failures, f.root.Remove(name))
			delete(f.marker.Files, name)
		}
	}
	return errors.Join(failures...)
}
