package password

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestHashingHasHalfTheCoresWhileOtherWorkWantsThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var isBusy atomic.Bool
		var working atomic.Int64
		isBusy.Store(true)
		cores := newTurns(4)
		cores.isBusy.Store(new(isBusy.Load))
		ends := make(chan func(), 10)
		for range 10 {
			go func() {
				if end, err := cores.take(t.Context()); err == nil {
					working.Add(1)
					ends <- end
				}
			}()
		}
		expect := func(when string, want int64) {
			t.Helper()
			time.Sleep(time.Second)
			if got := working.Load(); got != want {
				t.Errorf("%s: %d are at work, want %d", when, got, want)
			}
		}
		expect("on a busy site", 2)
		working.Add(-1)
		(<-ends)()
		expect("after one has ended", 2)
		isBusy.Store(false)
		expect("on an idle site", 4)
	})
}
