package monitor

import (
	"context"
	"sync"
	"time"

	"quarry/internal/store"
)

// diskInterval is how often the database's disk is tried at most, since anyone may ask whether the site is ready.
const diskInterval = time.Second

// diskState is what was last learnt of the database's disk.
type diskState struct {
	mu      sync.Mutex
	triedAt time.Time
	isFull  bool
}

// DiskIsFull reports whether the database has no room to write. While Postgres does not answer, it says what was last
// known, since a full disk can stop Postgres altogether.
func (s *Service) DiskIsFull(ctx context.Context) bool {
	s.disk.mu.Lock()
	isDue := time.Since(s.disk.triedAt) >= diskInterval
	if isDue {
		s.disk.triedAt = time.Now()
	}
	wasFull := s.disk.isFull
	s.disk.mu.Unlock()
	if !isDue {
		return wasFull
	}

	err := s.Store.TryDisk(ctx)
	if err != nil && !store.DiskIsFull(err) {
		return wasFull
	}
	s.disk.mu.Lock()
	defer s.disk.mu.Unlock()
	s.disk.isFull = err != nil
	return s.disk.isFull
}
