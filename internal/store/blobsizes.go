package store

import (
	"context"
	"fmt"

	"github.com/klauspost/compress/zstd"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
)

// BlobSizes fetches no blob: every chunk but the last is full, and a chunk's header says how long it is. One that is
// too short for its header to say is within what is read here.
func (s *Store) BlobSizes(ctx context.Context, ids []blob.ID) (map[blob.ID]unit.Bytes, error) {
	type lastChunk struct {
		BlobID blob.ID
		Number int
		Head   []byte
	}
	chunks, err := all[lastChunk](ctx, s.pool, `
		SELECT c.* FROM unnest($1::text[]) AS wanted (id), LATERAL (
			SELECT blob_id, number, substring(data FOR 512) AS head FROM blob_chunks
			WHERE blob_id = wanted.id ORDER BY number DESC LIMIT 1
		) AS c`, ids)
	if err != nil {
		return nil, err
	}
	sizes := make(map[blob.ID]unit.Bytes, len(chunks))
	for _, chunk := range chunks {
		size, err := plainSize(chunk.Head)
		if err != nil {
			return nil, fmt.Errorf("the stored file %s is damaged: %s", chunk.BlobID, err.Error())
		}
		sizes[chunk.BlobID] = unit.Bytes(chunk.Number*chunkSize + size)
	}
	return sizes, nil
}

func plainSize(head []byte) (int, error) {
	var header zstd.Header
	if err := header.Decode(head); err != nil {
		return 0, err
	}
	if header.HasFCS {
		return int(header.FrameContentSize), nil
	}
	plain, err := decompressor().DecodeAll(head, nil)
	return len(plain), err
}
