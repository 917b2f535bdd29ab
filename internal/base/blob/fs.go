package blob

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing/fstest"
)

// Tree names the blob of each file in a folder, by slash-separated path.
type Tree map[string]ID

// PutFS copies a whole file system into the cache.
func (c *Cache) PutFS(files fs.FS) (Tree, error) {
	tree := Tree{}
	return tree, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		f, err := files.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		tree[name], err = c.Put(func(w io.Writer) error { _, err := io.Copy(w, f); return err })
		return err
	})
}

var folder = &fstest.MapFile{Mode: fs.ModeDir}

// FS shows a tree as a file system whose files are fetched when opened.
func (c *Cache) FS(ctx context.Context, tree Tree) fs.FS {
	t := treeFS{tree, map[string]fstest.MapFS{".": {}}, func(name string) (fs.File, error) { return c.Open(ctx, tree[name]) }}
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		for entry, known := (&fstest.MapFile{}), false; !known; entry = folder {
			dir := path.Dir(name)
			if _, known = t.folders[dir]; !known {
				t.folders[dir] = fstest.MapFS{}
			}
			t.folders[dir][path.Base(name)], name = entry, dir
		}
	}
	return t
}

// treeFS has a listing per folder, since a MapFS goes through all its files to find that one is missing.
type treeFS struct {
	files   Tree
	folders map[string]fstest.MapFS
	open    func(name string) (fs.File, error)
}

func (t treeFS) Open(name string) (fs.File, error) {
	if _, isFile := t.files[name]; isFile {
		return t.open(name)
	} else if listing, isFolder := t.folders[name]; isFolder {
		return listing.Open(".")
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// Stat fetches nothing, and so gives no sizes.
func (t treeFS) Stat(name string) (fs.FileInfo, error) {
	if _, isFile := t.files[name]; isFile {
		return t.folders[path.Dir(name)].Stat(path.Base(name))
	} else if listing, isFolder := t.folders[name]; isFolder {
		return listing.Stat(".")
	}
	return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}
