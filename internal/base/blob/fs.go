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
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		tree[name], err = c.putFile(files, name)
		return err
	})
	if err != nil {
		return nil, err
	}
	return tree, nil
}

func (c *Cache) putFile(files fs.FS, name string) (ID, error) {
	f, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return c.Put(func(w io.Writer) error {
		_, err := io.Copy(w, f)
		return err
	})
}

// FS shows a tree as a file system whose files are fetched when opened.
func (c *Cache) FS(ctx context.Context, tree Tree) fs.FS {
	t := treeFS{
		files:    tree,
		listings: map[string]fstest.MapFS{".": {}},
		openBlob: func(id ID) (fs.File, error) { return c.Open(ctx, id) },
	}
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		t.list(name, fileEntry)
	}
	return t
}

// treeFS has a listing per folder, since a MapFS goes through all its files to find that one is missing.
type treeFS struct {
	files    Tree
	listings map[string]fstest.MapFS
	openBlob func(ID) (fs.File, error)
}

var (
	fileEntry   = &fstest.MapFile{}
	folderEntry = &fstest.MapFile{Mode: fs.ModeDir}
)

// list adds an entry to its folder's listing, and that folder to its own parent's if it is new.
func (t treeFS) list(name string, entry *fstest.MapFile) {
	dir := path.Dir(name)
	if _, known := t.listings[dir]; !known {
		t.listings[dir] = fstest.MapFS{}
		t.list(dir, folderEntry)
	}
	t.listings[dir][path.Base(name)] = entry
}

func (t treeFS) Open(name string) (fs.File, error) {
	if id, isFile := t.files[name]; isFile {
		return t.openBlob(id)
	}
	if listing, isFolder := t.listings[name]; isFolder {
		return listing.Open(".")
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// Stat fetches nothing, and so gives no sizes.
func (t treeFS) Stat(name string) (fs.FileInfo, error) {
	if _, isFile := t.files[name]; isFile {
		return t.listings[path.Dir(name)].Stat(path.Base(name))
	}
	if listing, isFolder := t.listings[name]; isFolder {
		return listing.Stat(".")
	}
	return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}
