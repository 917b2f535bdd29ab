package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/klauspost/compress/zstd"

	"quarry/internal/base/blob"
)

const chunkSize = 1 << 20

// The options are constant and valid, so neither constructor fails.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(chunkSize))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(chunkSize))
		return d
	})
)

// PutBlob stores content under its ID, unless that is there already.
func (s *Store) PutBlob(ctx context.Context, id blob.ID, content io.Reader) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		inserted, err := tx.Exec(ctx, `INSERT INTO blobs (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
		if err != nil || inserted.RowsAffected() == 0 {
			return err
		}
		plain := make([]byte, chunkSize)
		var packed []byte
		for number := 0; ; number++ {
			n, err := io.ReadFull(content, plain)
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
				return err
			}
			packed = compressor().EncodeAll(plain[:n], packed[:0])
			if err := exec(ctx, tx, `INSERT INTO blob_chunks VALUES ($1, $2, $3)`, id, number, packed); err != nil {
				return err
			}
		}
	})
}

// FetchBlob writes a blob's content, and fails unless that has the ID's hash: by themselves the chunks
// cannot tell a lost blob from an empty one, or a lost chunk from the end. Each chunk is a query of its
// own, so that a hall of slow downloads does not hold every connection.
func (s *Store) FetchBlob(ctx context.Context, id blob.ID, w io.Writer) error {
	var chunk []byte
	return writeBlob(id, w, func(number int) (_ []byte, err error) {
		chunk, err = s.appendChunk(ctx, chunk[:0], id, number)
		return chunk, err
	})
}

var errDamaged = errors.New("missing or damaged")

func writeBlob(id blob.ID, w io.Writer, readChunk func(number int) ([]byte, error)) error {
	hash := sha256.New()
	for number := 0; ; number++ {
		chunk, err := readChunk(number)
		if err != nil {
			return err
		}
		hash.Write(chunk)
		isLast := len(chunk) < chunkSize
		if isLast && blob.ID(hex.EncodeToString(hash.Sum(nil))) != id {
			return fmt.Errorf("the stored file %s is %w", id, errDamaged)
		}
		if len(chunk) == 0 {
			return nil
		}
		if _, err := w.Write(chunk); err != nil || isLast {
			return err
		}
	}
}

// appendChunk appends nothing if there is no such chunk.
func (s *Store) appendChunk(ctx context.Context, to []byte, id blob.ID, number int) ([]byte, error) {
	const query = `SELECT data FROM blob_chunks WHERE blob_id = $1 AND number = $2`
	packed, err := value[[]byte](ctx, s.pool, query, id, number)
	if errors.Is(err, ErrNotFound) {
		return to, nil
	}
	if err != nil {
		return nil, err
	}
	plain, err := decompressor().DecodeAll(packed, to)
	if err != nil {
		// Not wrapped, since an early end would pass for an outage.
		return nil, fmt.Errorf("the stored file %s is damaged: %s", id, err.Error())
	}
	return plain, nil
}

// PutBlobs stores those of a cache's blobs that are not there already. progress may be nil.
func (s *Store) PutBlobs(ctx context.Context, cache *blob.Cache, ids []blob.ID, progress func(done, total int)) error {
	missing, err := s.reserveBlobs(ctx, ids)
	if err != nil {
		return fmt.Errorf("store files: %w", err)
	}
	batch := blobBatch{store: s}
	for i, id := range missing {
		if progress != nil {
			progress(i, len(missing))
		}
		if err := batch.add(ctx, cache, id); err != nil {
			return fmt.Errorf("store files: %w", err)
		}
	}
	if err := batch.flush(ctx); err != nil {
		return fmt.Errorf("store files: %w", err)
	}
	return nil
}

// blobBatch gathers blobs of less than a chunk, since a commit for each would take most of the time.
type blobBatch struct {
	store  *Store
	ids    []blob.ID
	chunks [][]byte // nil for an empty blob, which has none
	size   int
}

// add stores a larger blob at once.
func (b *blobBatch) add(ctx context.Context, cache *blob.Cache, id blob.ID) error {
	const mostBlobs = 1000
	file, err := cache.Open(ctx, id)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() >= chunkSize {
		return b.store.PutBlob(ctx, id, file)
	}
	plain := make([]byte, info.Size())
	if _, err := io.ReadFull(file, plain); err != nil {
		return err
	}
	var packed []byte
	if len(plain) > 0 {
		packed = compressor().EncodeAll(plain, nil)
	}
	b.ids = append(b.ids, id)
	b.chunks = append(b.chunks, packed)
	b.size += len(plain)
	if b.size < chunkSize && len(b.ids) < mostBlobs {
		return nil
	}
	return b.flush(ctx)
}

// flush inserts in order, or two uploads that share files could deadlock.
func (b *blobBatch) flush(ctx context.Context) error {
	if len(b.ids) == 0 {
		return nil
	}
	err := exec(ctx, b.store.pool, `
		WITH given AS (SELECT * FROM unnest($1::text[], $2::bytea[]) AS g (id, data)),
			added AS (INSERT INTO blobs (id) SELECT id FROM given ORDER BY id ON CONFLICT DO NOTHING RETURNING id)
		INSERT INTO blob_chunks SELECT id, 0, data FROM given WHERE data IS NOT NULL AND id IN (SELECT id FROM added)`,
		b.ids, b.chunks)
	*b = blobBatch{store: b.store}
	return err
}

// reserveBlobs returns those that are missing, and keeps the others from Prune as prune.go explains.
func (s *Store) reserveBlobs(ctx context.Context, ids []blob.ID) (missing []blob.ID, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		isSite, err := value[bool](ctx, tx, `
			SELECT has_table_privilege('blobs', 'UPDATE') FROM pg_advisory_xact_lock_shared`+blobsLock)
		if err != nil {
			return err
		}
		if isSite {
			if err := markBlobsNew(ctx, tx, ids); err != nil {
				return err
			}
		}
		missing, err = column[blob.ID](ctx, tx, `
			SELECT unnest($1::text[]) EXCEPT SELECT id FROM blobs WHERE id = ANY ($1)`, ids)
		return err
	})
	return missing, err
}

// markBlobsNew locks their rows in order, or two uploads that share files could deadlock.
func markBlobsNew(ctx context.Context, tx pgx.Tx, ids []blob.ID) error {
	return exec(ctx, tx, `
		UPDATE blobs SET created_at = now()
		WHERE id IN (SELECT id FROM blobs WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE)`, ids)
}
