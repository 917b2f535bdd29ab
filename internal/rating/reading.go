package rating

import "slices"

// A reading is a program's code, priced: either all of it, or what some edits leave.
type reading struct {
	*program
	edits []edit
	costs []int // by token
	size  int
	// costOfRunning is what its strings cost more if they may be run.
	costOfRunning int
	runsText      bool
	names         bulkyNames
}

// read prices what edits leave of a program. What is gone has no say in which tokens are free.
func (lang language) read(lexed *program, edits []edit) *reading {
	p := lexed.without(edits)
	r := &reading{program: p, edits: edits}
	unmarked := slices.Clone(p.tokens)
	lang.markFree(p)
	r.costs = p.costs()
	for i, t := range p.tokens {
		r.size += r.costs[i]
		r.costOfRunning += t.costOfRunning()
		unmarked[i].free = t.free
	}
	r.runsText = lang.runsText(p)
	// Marking may have changed more of a token than whether it is free.
	r.names = findBulkyNames(&program{text: p.text, tokens: unmarked})
	return r
}

// findUnused returns the edits that take out inactive branches, and then unreachable declarations.
func (lang language) findUnused(lexed *program, start Start) []edit {
	var edits []edit
	p := lexed
	apply := func(found []edit) {
		if len(found) > 0 {
			edits = append(edits, found...)
			p = p.without(found)
		}
	}
	for _, find := range lang.inactive {
		apply(find(p, start))
	}
	if lang.outline != nil && (start == InMain || start == InPuzzle) {
		apply(lang.unreachable(p, start))
	}
	if lang.mend != nil && len(edits) > 0 {
		edits = append(edits, lang.mend(p)...)
	}
	return edits
}

// without returns a new program that lacks the tokens which edits take out.
func (p *program) without(edits []edit) *program {
	gone := coveredBy(edits, len(p.text))
	left := &program{text: p.text, source: p.source, gaps: p.gaps, tokens: make([]token, 0, len(p.tokens))}
	for _, t := range p.tokens {
		if !gone[t.place.from] {
			left.tokens = append(left.tokens, t)
		}
	}
	left.pairBrackets()
	return left
}
