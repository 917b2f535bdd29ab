package setting

import (
	"context"
	"maps"
	"math"
	"os"
	"slices"

	"quarry/internal/base/blob"
)

// scratch is a temporary folder of blobs, which can also fetch those that are stored.
type scratch struct {
	*blob.Cache
	dir string
}

func (s *Service) newScratch() (scratch, error) {
	dir, err := os.MkdirTemp("", "quarry-upload-")
	if err != nil {
		return scratch{}, err
	}
	// Nothing may be evicted from it. What goes in is bounded by the limits on an archive.
	const noLimit = math.MaxInt64 / 2
	cache, err := blob.Open(dir, noLimit)
	if err != nil {
		os.RemoveAll(dir)
		return scratch{}, err
	}
	cache.Fetch = s.store.FetchBlob
	return scratch{Cache: cache, dir: dir}, nil
}

func (s scratch) remove() { os.RemoveAll(s.dir) }

// storeFiles puts a package's files in Postgres, where workers find them.
func (s *Service) storeFiles(ctx context.Context, from scratch, files blob.Tree) error {
	return s.store.PutBlobs(ctx, from.Cache, slices.Collect(maps.Values(files)), nil)
}
