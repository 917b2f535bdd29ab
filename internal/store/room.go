package store

import "context"

// TryDisk has Postgres write a temporary file of a megabyte, which leaves nothing behind.
// If there is no room for it, DiskIsFull is true of the error.
func (s *Store) TryDisk(ctx context.Context) error {
	// The rows of a function are kept in a file once they outgrow work_mem.
	return exec(ctx, s.pool, `
		SELECT set_config('work_mem', '64kB', true);
		SELECT count(*) FROM unnest(array_fill(repeat('x', 1024), ARRAY[1024]))`)
}
