package rating

// maxTypeNames bounds the names that one type gets for nothing. Templates and
// traits can compute with types, so an endless free type would be a free table.
const maxTypeNames = 24

// These bound, in tokens, how far a rule looks for the end of something. What is
// longer is paid for, and no rule takes quadratic time.
const (
	maxTypeTokens       = 2 * maxTypeNames
	maxAnnotationTokens = 3 * maxTypeNames
	maxLookahead        = 4 * maxTypeNames
)

// A paramFinder returns the tokens of a function's parameters, if token i is the name in its definition.
type paramFinder func(i int) (params span, ok bool)

// freeEntry frees the name and parameters of the one function that the player
// has to write: Puzzle, or failing that main. A second function of the same name
// is a helper.
func (p *program) freeEntry(main string, findParams paramFinder) {
	for _, name := range []string{"Puzzle", main} {
		for i, t := range p.tokens {
			if t.text != name {
				continue
			}
			if params, ok := findParams(i); ok {
				p.setFree(i, params.from-1)
				p.freeParams(params)
				return
			}
		}
	}
}

// freeParams frees parameters and the token that closes them. One with a default is a variable.
func (p *program) freeParams(params span) {
	hasDefault := false
	for i := params.from; i < params.to; i = p.next(i) {
		switch {
		case p.is(i, ","):
			hasDefault = false
		case p.is(i+1, "="):
			hasDefault = true
		case !hasDefault && p.isWord(i):
			p.setFree(i, i)
		}
	}
	p.setFree(params.to, params.to)
}

// paramsAfter is what lies inside the parentheses that follow token i.
func (p *program) paramsAfter(i int) (span, bool) {
	return span{i + 2, p.at(i + 1).mate}, p.is(i+1, "(")
}

// definedWith is the paramFinder of a language in which a definition starts with a keyword.
func (p *program) definedWith(keywords ...string) paramFinder {
	return func(i int) (span, bool) {
		if !p.is(i-1, keywords...) {
			return span{}, false
		}
		return p.paramsAfter(i)
	}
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

// isModuleName reports whether token i is a short string. A longer one is a table, to be read from the error.
func (p *program) isModuleName(i int) bool {
	return p.isQuoted(i) && len(p.at(i).value) <= longName
}

// statementEnd finds the semicolon after token i. It gives up after a while, and returns i, so that a
// run of unfinished statements is not scanned once for each.
func (p *program) statementEnd(i int) int {
	const maxSteps = 128
	j := i
	for range maxSteps {
		j = p.next(j)
		if p.is(j, ";") {
			return j
		}
	}
	return i
}
