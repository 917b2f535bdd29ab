package lang

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	maxWishes = 1024
	// wishLife is how long after its last use an opening is still worth a header.
	wishLife = 10 * time.Minute
)

// Wish is an opening that has no header yet.
type Wish struct {
	// Misses is how many programs have been compiled without it.
	Misses int

	key       string
	toolchain *Toolchain
	opening   opening
	lastMiss  time.Time
}

// wishList remembers the openings that were missed last.
type wishList struct {
	mu     sync.Mutex
	wishes *simplelru.LRU[string, Wish]
	added  chan struct{}
}

func newWishList() (*wishList, error) {
	wishes, err := simplelru.NewLRU[string, Wish](maxWishes, nil)
	if err != nil {
		return nil, err
	}
	return &wishList{wishes: wishes, added: make(chan struct{}, 1)}, nil
}

func (l *wishList) noteMiss(t *Toolchain, o opening) {
	key := t.headerKey(o)
	l.mu.Lock()
	defer l.mu.Unlock()
	earlier, _ := l.wishes.Peek(key)
	l.wishes.Add(key, Wish{Misses: earlier.Misses + 1, key: key, toolchain: t, opening: o, lastMiss: time.Now()})
	select {
	case l.added <- struct{}{}:
	default:
	}
}

// Wished receives after a wish has been made. It is for one listener.
func (l *wishList) Wished() <-chan struct{} { return l.added }

// MostWished is the wish with the most misses, and of those the latest.
func (l *wishList) MostWished(now time.Time) (most Wish, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, wish := range l.wishes.Values() { // oldest first
		if now.Sub(wish.lastMiss) > wishLife {
			l.wishes.Remove(wish.key)
		} else if wish.Misses >= most.Misses {
			most, ok = wish, true
		}
	}
	return most, ok
}

func (l *wishList) forget(wish Wish) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wishes.Remove(wish.key)
}
