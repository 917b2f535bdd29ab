package contestapi

import (
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/pacing"
	"quarry/internal/site/refusal"
)

// Staff, entrants and everyone else each have this room in one process, so that none can crowd the others out.
const (
	// maxReads is how many answers may be on their way at once. A feed is one while it sends a large change.
	maxReads = 32
	maxFeeds = 200
)

// longestRead is for a reader who is not staff.
const longestRead = 2 * time.Minute

var (
	errBusy         = refusal.Unavailable("clics_busy")
	errTooManyFeeds = refusal.Unavailable("clics_too_many_feeds")
)

// lane is the room of one kind of reader.
type lane struct {
	*pacing.Lane
	// feeds holds a token for each one that is open.
	feeds chan struct{}
}

type lanes map[pacing.Kind]lane

func newLanes() lanes {
	all := lanes{}
	for kind, paced := range pacing.NewLanes(pacing.Limits{Reads: maxReads, Longest: longestRead, Busy: errBusy}) {
		all[kind] = lane{Lane: paced, feeds: make(chan struct{}, maxFeeds)}
	}
	return all
}

func (l lanes) of(c access.Contest) lane { return l[pacing.KindIn(c)] }
