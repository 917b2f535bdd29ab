package importer

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
)

// folder is a part of an upload.
type folder struct {
	path  string    // "" for the whole upload, and otherwise with a slash at its end
	files blob.Tree // by their paths within it
}

// problemFolders returns the outermost folders that have an Importer's marker or, if none has, the
// innermost folder that holds everything.
func problemFolders(upload blob.Tree) []folder {
	names := slices.Sorted(maps.Keys(upload))
	paths := markedFolders(names)
	if len(paths) == 0 {
		paths = []string{commonFolder(names)}
	}
	var folders []folder
	for _, dir := range paths {
		files := blob.Tree{}
		start, _ := slices.BinarySearch(names, dir)
		for _, name := range names[start:] {
			inner, isInside := strings.CutPrefix(name, dir)
			if !isInside {
				break
			}
			files[inner] = upload[name]
		}
		folders = append(folders, folder{path: dir, files: files})
	}
	return folders
}

func markedFolders(names []string) []string {
	var markers []string
	for _, importer := range importers {
		markers = append(markers, importer.Markers...)
	}
	var marked []string
	for _, name := range names {
		dir, base := path.Split(name)
		if slices.Contains(markers, base) {
			marked = append(marked, dir)
		}
	}
	// In sorted order, a folder is followed at once by those that are inside it.
	slices.Sort(marked)
	var outermost []string
	for _, dir := range marked {
		if len(outermost) == 0 || !strings.HasPrefix(dir, outermost[len(outermost)-1]) {
			outermost = append(outermost, dir)
		}
	}
	return outermost
}

// commonFolder takes sorted names, so a folder that holds the first and the last holds them all.
func commonFolder(names []string) string {
	if len(names) == 0 {
		return ""
	}
	last := names[len(names)-1]
	dir, _ := path.Split(names[0])
	for !strings.HasPrefix(last, dir) {
		dir, _ = path.Split(strings.TrimSuffix(dir, "/"))
	}
	return dir
}
