package catalogue

import (
	"cmp"
	"slices"
	"sync"

	"quarry/internal/problem"
)

// Order is "" for that of the slugs, which also breaks ties.
type Order string

// The other orders.
const (
	Easiest     Order = "easiest"
	Hardest     Order = "hardest"
	MostSolved  Order = "most_solved"
	LeastSolved Order = "least_solved"
	Newest      Order = "newest"
)

// Orders lists them.
func Orders() []Order { return []Order{Easiest, Hardest, MostSolved, LeastSolved, Newest} }

// key is lowest for what comes first. A problem with no difficulty is last in both of those orders.
func (o Order) key(e *entry, c *counts) int64 {
	switch o {
	case Easiest:
		return int64(cmp.Or(e.difficulty, problem.MaxDifficulty+1))
	case Hardest:
		return -int64(e.difficulty)
	case MostSolved:
		return -int64(c.byProblem[e.id].Solvers)
	case LeastSolved:
		return int64(c.byProblem[e.id].Solvers)
	case Newest:
		return -e.id
	default:
		return 0
	}
}

// orders keeps an index's entries in each order that has been asked for, until there are new counts.
type orders struct {
	mu        sync.Mutex
	sortedFor *counts
	sorted    map[Order][]*entry
}

func (x *index) inOrder(order Order, c *counts) []*entry {
	if order == "" {
		return x.entries
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.sortedFor != c {
		x.sortedFor = c
		x.sorted = map[Order][]*entry{}
	}
	if x.sorted[order] == nil {
		x.sorted[order] = slices.SortedStableFunc(slices.Values(x.entries), func(a, b *entry) int {
			return cmp.Compare(order.key(a, c), order.key(b, c))
		})
	}
	return x.sorted[order]
}
