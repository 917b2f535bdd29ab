package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/importer/archive"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// SentFiles go in a folder of the package, which is "" for its top.
type SentFiles struct {
	Files  blob.Tree
	Folder string
	// Replace lets a file take the place of another. Otherwise that is refused.
	Replace bool
	// AreImages gives each a name that a statement can hold as it is, and that no other file has.
	AreImages bool
}

// checkPath refuses a path that an upload could not have.
func checkPath(name string) error {
	if clean, err := archive.Clean(name); err != nil || clean != name || name == "." || name == "" {
		return result.Fault(name, i18n.Say("editing.bad_path"))
	}
	return nil
}

// checkTree is for the whole package, once it has been changed.
func (d *Draft) checkTree() error {
	if len(d.Files) > archive.MaxEntries {
		return result.Fault(".", i18n.Say("archive.too_many_files", "limit", archive.MaxEntries))
	}
	for name := range d.Files {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if d.has(dir) {
				return result.Fault(name, i18n.Say("archive.file_and_folder", "name", dir))
			}
		}
	}
	return nil
}

// writeTexts removes a statement or a write-up that has been emptied.
func (d *Draft) writeTexts(texts map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		text := texts[name]
		if err := checkPath(name); err != nil {
			return err
		}
		if unit.Bytes(len(text)) > problem.MaxSource {
			return result.Fault(name, i18n.Say("problem.file_too_large", "limit", problem.MaxSource))
		}
		if strings.TrimSpace(text) == "" && isDocument(name) {
			delete(d.Files, name)
			continue
		}
		if err := d.write(name, text); err != nil {
			return err
		}
	}
	return nil
}

// putSent returns the files' paths.
func (d *Draft) putSent(sent SentFiles) (paths []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(sent.Files)) {
		id := sent.Files[name]
		file := path.Join(sent.Folder, name)
		if sent.AreImages {
			if file, err = d.imagePath(sent.Folder, name, id); err != nil {
				return nil, err
			}
		}
		if err := checkPath(file); err != nil {
			return nil, err
		}
		if d.has(file) && d.Files[file] != id && !sent.Replace {
			return nil, result.Fault(file, i18n.Say("editing.file_exists"))
		}
		d.Files[file] = id
		paths = append(paths, file)
	}
	return paths, nil
}

// imagePath adds part of its hash to a name that is taken, as that of every pasted image is.
func (d *Draft) imagePath(folder, name string, id blob.ID) (string, error) {
	extension := strings.ToLower(path.Ext(name))
	if !imageName.MatchString(name) && extension != ".pdf" {
		return "", result.Fault(name, i18n.Say("editing.not_an_image"))
	}
	stem := cmp.Or(usableName(path.Base(name[:len(name)-len(path.Ext(name))])), "image")
	file := path.Join(folder, stem+extension)
	if isDocument(file) || d.has(file) && d.Files[file] != id {
		file = path.Join(folder, fmt.Sprintf("image-%.8s%s", id, extension))
	}
	return file, nil
}
