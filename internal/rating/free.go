package rating

// maxTypeNames bounds the names that one type gets for nothing. Templates and
// traits can compute with types, so an endless free type would be a free table.
const maxTypeNames = 24

// freeEntry frees the name and parameters of the one function that the player
// has to write: Puzzle, or failing that main. params returns the range of the
// parameters if token i is the name in a definition. A second function of the
// same name is a helper, and a parameter with a default is a variable.
func (p *program) freeEntry(main string, params func(i int) (from, to int, ok bool)) {
	for _, name := range []string{"Puzzle", main} {
		for i, t := range p.tokens {
			if t.text != name {
				continue
			}
			from, to, ok := params(i)
			if !ok {
				continue
			}
			p.setFree(i, from-1)
			inDefault := false
			for j := from; j < to; j = p.next(j) {
				inDefault = (inDefault || p.is(j+1, "=")) && !p.is(j, ",")
				if !inDefault && p.isWord(j) {
					p.setFree(j, j)
				}
			}
			p.setFree(to, to)
			return
		}
	}
}

// paramsAfter is the range inside the parentheses that follow token i.
func (p *program) paramsAfter(i int) (from, to int, ok bool) {
	return i + 2, p.at(i + 1).mate, p.is(i+1, "(")
}

// freeQualifiers frees the math of math.sqrt, so that it costs what sqrt does in
// C. A name that is ever paid for without a dot after it may be a variable.
func (p *program) freeQualifiers(names set) {
	variables := set{}
	for i, t := range p.tokens {
		if names[t.text] && !t.free && !p.is(i+1, ".", "::") {
			variables[t.text] = true
		}
	}
	for i, t := range p.tokens {
		if names[t.text] && !variables[t.text] && (!p.isMember(i) || p.at(i-2).free) {
			p.setFree(i, i)
		}
	}
}

// freeLoopWords frees the "in" of a for-each loop, which others spell as a colon.
func (p *program) freeLoopWords(words ...string) {
	waiting := map[int]bool{} // by enclosing bracket
	for i, t := range p.tokens {
		switch {
		case p.is(i, "for", "foreach") && !p.isMember(i):
			waiting[t.parent] = true
			waiting[i+1] = p.is(i+1, "(")
		case p.is(i, ";", "=", "{", ":"):
			delete(waiting, t.parent)
		case waiting[t.parent] && p.is(i, words...):
			p.setFree(i, i)
			delete(waiting, t.parent)
			delete(waiting, p.at(t.parent).parent)
		}
	}
}

// freeKeywords frees reserved words, except where one is a member's name.
func (p *program) freeKeywords(words set) {
	for i, t := range p.tokens {
		if words[t.text] && !p.is(i-1, ".", "?.") {
			p.setFree(i, i)
		}
	}
}
