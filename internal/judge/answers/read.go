package answers

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/importer/archive"
)

// maxUnpacked bounds the files that are read from a folder. They are held in memory until they are packed.
const maxUnpacked = 16 * MaxSize

// readFiles returns a file, or the wanted ones at any depth in a folder. A folder's other files are left alone, since
// that is where its owner works.
func (f Form) readFiles(files fs.FS, root string) ([]File, error) {
	wanted := byLowerCase(f.Wanted)
	room := maxUnpacked
	var found []File
	err := fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if entry.IsDir() || name != root && wanted[strings.ToLower(entry.Name())] == "" {
			return nil
		}
		content, err := readWithin(files, name, room)
		if err != nil {
			return err
		}
		room -= unit.Bytes(len(content))
		found = append(found, File{Name: path.Base(name), Content: content})
		return nil
	})
	return found, err
}

func readWithin(files fs.FS, name string, limit unit.Bytes) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if unit.Bytes(len(content)) > limit {
		return nil, archive.Refuse(i18n.Say("archive.files_too_large", "limit", maxUnpacked))
	}
	return content, nil
}

// IsAnsweredIn reports whether a file is one of the wanted ones, or a folder has one at its top.
func (f Form) IsAnsweredIn(files fs.FS, root string) bool {
	wanted := byLowerCase(f.Wanted)
	isWanted := func(entry fs.DirEntry) bool { return wanted[strings.ToLower(entry.Name())] != "" }
	entries, _ := fs.ReadDir(files, root) // A file has none.
	return wanted[strings.ToLower(path.Base(root))] != "" || slices.ContainsFunc(entries, isWanted)
}

// PackFrom packs a file, which may be a zip, or the answers in a folder.
func (f Form) PackFrom(files fs.FS, root string) ([]byte, error) {
	found, err := f.readFiles(files, root)
	if err != nil {
		return nil, err
	}
	return f.Pack(found)
}

// PackPath is PackFrom for a path on this host.
func (f Form) PackPath(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return f.PackFrom(os.DirFS(name), ".")
	}
	return f.PackFrom(os.DirFS(filepath.Dir(name)), filepath.Base(name))
}

// Set has packed answers by their names.
type Set map[string]*zip.File

// Open reads what Pack has made.
func Open(packed []byte) (Set, error) {
	entries, err := archive.ListZip("answers.zip", bytes.NewReader(packed), int64(len(packed)), maxEntries)
	if err != nil {
		return nil, err
	}
	set := Set{}
	for _, entry := range entries {
		set[entry.Name] = entry
	}
	return set, nil
}

// Missing lists the wanted files that the set lacks.
func (s Set) Missing(f Form) (names []string) {
	for _, name := range f.Wanted {
		if s[name] == nil {
			names = append(names, name)
		}
	}
	return names
}

// Check unpacks a file and keeps nothing, to see whether it is whole.
func (s Set) Check(name string) error {
	content, err := archive.OpenEntry(s[name])
	if err != nil {
		return err
	}
	defer content.Close()
	if _, err := io.Copy(io.Discard, content); err != nil {
		return archive.Refuse(i18n.Say("archive.cannot_unpack", "name", name, "cause", err))
	}
	return nil
}

// Texts unpacks the set, for a request in JSON. Its files together may have so many bytes.
func (s Set) Texts(limit unit.Bytes) (map[string]string, error) {
	texts := map[string]string{}
	room := uint64(limit)
	for name, file := range s {
		if file.UncompressedSize64 > room {
			return nil, archive.Refuse(i18n.Say("archive.files_too_large", "limit", limit))
		}
		room -= file.UncompressedSize64
		content, err := archive.OpenEntry(file)
		if err != nil {
			return nil, err
		}
		raw, err := io.ReadAll(content)
		content.Close()
		if err != nil {
			return nil, archive.Refuse(i18n.Say("archive.cannot_unpack", "name", name, "cause", err))
		}
		texts[name] = textenc.Decode(raw)
	}
	return texts, nil
}
