package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/singleflight"

	"quarry/internal/base/blob"
)

// The chunks that one process keeps of the files that are downloaded.
const (
	maxSharedChunks = 4096
	maxSharedBytes  = 64 << 20
)

// ShareBlob is FetchBlob for a file that a whole hall may ask for at once. Its readers share one copy of each chunk,
// and one query for it.
func (s *Store) ShareBlob(ctx context.Context, id blob.ID, w io.Writer) error {
	err := writeBlob(id, w, func(number int) ([]byte, error) { return s.sharedChunk(ctx, chunkKey{id, number}) })
	if errors.Is(err, errDamaged) {
		s.chunks.forget() // so that a repair takes effect
	}
	return err
}

type chunkKey struct {
	id     blob.ID
	number int
}

func (s *Store) sharedChunk(ctx context.Context, key chunkKey) ([]byte, error) {
	loading := s.chunks.loading.DoChan(fmt.Sprint(key), func() (any, error) {
		if chunk, isKept := s.chunks.get(key); isKept {
			return chunk, nil
		}
		// Other readers may be waiting on this, so it goes on even if ours leaves.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		chunk, err := s.appendChunk(ctx, nil, key.id, key.number)
		if err != nil {
			return nil, err
		}
		s.chunks.add(key, chunk)
		return chunk, nil
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case loaded := <-loading:
		chunk, _ := loaded.Val.([]byte)
		return chunk, loaded.Err
	}
}

// sharedChunks are those that were read last. Nothing changes one.
type sharedChunks struct {
	loading singleflight.Group

	mu    sync.Mutex
	kept  *simplelru.LRU[chunkKey, []byte]
	bytes int
}

func newSharedChunks() *sharedChunks {
	c := &sharedChunks{}
	dropped := func(_ chunkKey, chunk []byte) { c.bytes -= cap(chunk) }
	c.kept, _ = simplelru.NewLRU(maxSharedChunks, dropped) // The size is valid.
	return c
}

func (c *sharedChunks) get(key chunkKey) ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.kept.Get(key)
}

// add takes one that is not there.
func (c *sharedChunks) add(key chunkKey, chunk []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kept.Add(key, chunk)
	c.bytes += cap(chunk)
	for c.bytes > maxSharedBytes {
		c.kept.RemoveOldest()
	}
}

func (c *sharedChunks) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kept.Purge()
}
