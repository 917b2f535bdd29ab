// Package blob keeps files on disk under their SHA-256, within a size bound.
//
// The cache may lose or damage anything at any time. A file is checked against its name before it
// is first used and again whenever it has changed, and is fetched anew if it fails. Several
// processes can share one cache.
package blob

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"os"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"quarry/internal/base/unit"
)

// ID is a SHA-256 in hexadecimal.
type ID string

// Sum returns the ID of some content.
func Sum(content []byte) ID {
	sum := sha256.Sum256(content)
	return ID(hex.EncodeToString(sum[:]))
}

func idOf(hashed hash.Hash) ID { return ID(hex.EncodeToString(hashed.Sum(nil))) }

// Fetcher writes the content of a blob that the cache lacks.
type Fetcher func(ctx context.Context, id ID, w io.Writer) error

// Cache is safe for concurrent use.
type Cache struct {
	// Fetch, if set before first use, supplies the blobs that the cache lacks.
	Fetch Fetcher
	// Lesser, if set before first use, are caches on the same disk that also make room when this one finds it full.
	Lesser []*Cache

	dir   string
	limit unit.Bytes
	// verified has the change time that each file had when it was found to match its name.
	verified *lru.Cache[ID, time.Time]

	trimming       sync.Mutex // also guards addedSinceTrim
	addedSinceTrim unit.Bytes
}

// maxVerified bounds the memory spent on remembering checks.
const maxVerified = 50_000

// Open uses dir, which only its owner should be able to enter.
func Open(dir string, limit unit.Bytes) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	verified, err := lru.New[ID, time.Time](maxVerified)
	if err != nil {
		return nil, err
	}
	return &Cache{
		dir:      dir,
		limit:    limit,
		verified: verified,
		// The folder may be full already, so the first file that is added must trim it.
		addedSinceTrim: limit,
	}, nil
}

// Limit is the most that the cache holds.
func (c *Cache) Limit() unit.Bytes { return c.limit }
