package setter

import (
	"os"
	"path/filepath"

	"quarry/internal/base/blob"
	"quarry/internal/importer/archive"
)

// readTree reads folders, archives and files into one tree.
func readTree(cache *blob.Cache, paths ...string) (blob.Tree, error) {
	collector := archive.NewCollector(cache)
	for _, path := range paths {
		if err := addPath(collector, path); err != nil {
			return nil, err
		}
	}
	return collector.Tree()
}

func addPath(collector *archive.Collector, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return collector.AddFolder(path)
	}
	return collector.AddAny(filepath.Base(path), f)
}
