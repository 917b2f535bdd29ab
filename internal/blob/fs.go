package blob

import (
	"context"
	"io/fs"
	"testing/fstest"
)

// Tree names the blob of each file in a folder, by slash-separated path.
type Tree map[string]ID

// FS shows a tree as a file system whose files are fetched when opened.
func (c *Cache) FS(ctx context.Context, tree Tree) fs.FS {
	layout := fstest.MapFS{}
	for path := range tree {
		layout[path] = &fstest.MapFile{}
	}
	return treeFS{layout, func(path string) (fs.File, error) { return c.Open(ctx, tree[path]) }}
}

type treeFS struct {
	layout fstest.MapFS // empty files, for listing folders
	open   func(path string) (fs.File, error)
}

func (t treeFS) Open(path string) (fs.File, error) {
	if _, isFile := t.layout[path]; isFile {
		return t.open(path)
	}
	return t.layout.Open(path)
}
