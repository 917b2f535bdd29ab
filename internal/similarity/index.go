package similarity

import "slices"

// An index lists the programs that have each phrase of any weight. It names a program by its place in an order in
// which twins stand together.
type index struct {
	order []int32 // programs
	// places has the holders of each phrase in turn, and starts says where each phrase's begin.
	places, starts []int32
}

func (w *weighing) newIndex() index {
	x := index{order: w.searchOrder(), starts: make([]int32, len(w.phrases)+1)}
	for _, p := range x.order {
		for _, phrase := range w.programs[p].phrases {
			if w.weights[phrase] > 0 {
				x.starts[phrase]++
			}
		}
	}
	// Each start is first made its phrase's end, and then moves back as the holders are filled in from the last.
	for phrase := 1; phrase < len(x.starts); phrase++ {
		x.starts[phrase] += x.starts[phrase-1]
	}
	x.places = make([]int32, x.starts[len(w.phrases)])
	for place, p := range slices.Backward(x.order) {
		for _, phrase := range w.programs[p].phrases {
			if w.weights[phrase] > 0 {
				x.starts[phrase]--
				x.places[x.starts[phrase]] = int32(place)
			}
		}
	}
	return x
}

// searchOrder leaves out an author's repeats, which add nothing and would stand in the way of other authors.
func (w *weighing) searchOrder() (order []int32) {
	for _, twins := range w.twins {
		seen := map[int32]bool{}
		for _, p := range twins {
			if author := w.programs[p].author; !seen[author] {
				seen[author] = true
				order = append(order, p)
			}
		}
	}
	return order
}

// holders are the places that have a phrase, rising.
func (x index) holders(phrase int32) []int32 { return x.places[x.starts[phrase]:x.starts[phrase+1]] }

// rarestFirst sorts those of some phrases that several programs have.
func (x index) rarestFirst(phrases []int32) []int32 {
	var keys []int64 // the count of holders, and below it the phrase
	for _, phrase := range phrases {
		if count := len(x.holders(phrase)); count > 1 {
			keys = append(keys, int64(count)<<32|int64(phrase))
		}
	}
	slices.Sort(keys)
	sorted := make([]int32, len(keys))
	for i, key := range keys {
		sorted[i] = int32(key)
	}
	return sorted
}
