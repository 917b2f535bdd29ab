package live

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestSmallFeedsShareTheirPollsAndALargeOneDoesNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const seconds = 10
		ctx, stop := context.WithCancel(t.Context())
		time.AfterFunc(seconds*time.Second+time.Millisecond, stop)
		l := NewContests(ctx, nil, nil, nil, nil)
		polls := make([]int, 1000)
		var feeds sync.WaitGroup
		for i := range polls {
			f := &feed{watchers: map[*watcher]bool{{}: true}}
			for i == 0 && len(f.watchers) < fewWatchers {
				f.watchers[&watcher{}] = true
			}
			feeds.Go(func() { l.repeatUntilDone(ctx, f, func() { polls[i]++ }) })
		}
		feeds.Wait()
		shared := 0
		for _, count := range polls[1:] {
			shared += count
		}
		if polls[0] != int(seconds*time.Second/pollInterval) || slices.Min(polls) == 0 || shared > (seconds+1)*sharedPollsPerSecond {
			t.Errorf("the large feed polled %d times, the others %d, and one of them %d", polls[0], shared, slices.Min(polls))
		}
	})
}
