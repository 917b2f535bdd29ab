package similarity

import (
	"cmp"
	"slices"
)

// SmallestGroup is in authors. Two are only a pair.
const SmallestGroup = 3

// choose sorts links, gives them their groups and ranks, and keeps the best of each author.
func (w *weighing) choose(links []link) []link {
	slices.SortFunc(links, func(x, y link) int {
		return cmp.Or(cmp.Compare(y.score, x.score), cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b))
	})
	w.numberGroups(links)
	counts := make([]int, len(w.authors))
	for i, l := range links {
		one, other := w.programs[l.a].author, w.programs[l.b].author
		counts[one]++
		counts[other]++
		links[i].rank = min(counts[one], counts[other])
	}
	return slices.DeleteFunc(links, func(l link) bool { return l.rank > PairsPerAuthor })
}

// numberGroups goes by the order of the links, so the group with the most alike pair is the first.
func (w *weighing) numberGroups(links []link) {
	neighbours := make([][]int32, len(w.authors))
	for _, l := range links {
		if l.score >= GroupScore {
			one, other := w.programs[l.a].author, w.programs[l.b].author
			neighbours[one] = append(neighbours[one], other)
			neighbours[other] = append(neighbours[other], one)
		}
	}
	groups := make([]int, len(w.authors))
	visited := make([]bool, len(w.authors))
	count := 0
	for i, l := range links {
		if l.score < GroupScore {
			return
		}
		author := w.programs[l.a].author
		if members := visit(author, neighbours, visited); len(members) >= SmallestGroup {
			count++
			for _, member := range members {
				groups[member] = count
			}
		}
		links[i].group = groups[author]
	}
}

// visit returns the authors that one leads to, and that had not been visited.
func visit(start int32, neighbours [][]int32, visited []bool) []int32 {
	if visited[start] {
		return nil
	}
	visited[start] = true
	members := []int32{start}
	for i := 0; i < len(members); i++ {
		for _, next := range neighbours[members[i]] {
			if !visited[next] {
				visited[next] = true
				members = append(members, next)
			}
		}
	}
	return members
}
