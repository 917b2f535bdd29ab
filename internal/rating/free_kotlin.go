package rating

var (
	kotlinDeclarers = setOf("val var fun class object interface typealias")
	// These are modifiers before another word, and may be variables elsewhere.
	kotlinModifiers = setOf("private public internal protected open override abstract const lateinit inline " +
		"tailrec data enum sealed inner companion operator infix vararg")
	kotlinLibrary = setOf("Math Int Long Double Integer System Arrays Collections kotlin java math util io")
)

func freeKotlin(p *program) {
	for i, t := range p.tokens {
		switch {
		case p.isMember(i):
		case p.is(i, "import", "package") && t.startLine && t.parent < 0:
			p.setFree(i, p.kotlinPathEnd(i+1))
		case p.is(i, "class", "object", "interface") && p.isWord(i+1) && !p.is(i-1, "::"):
			p.setFree(i, i+1)
		case kotlinDeclarers[t.text], p.isKotlinModifier(i):
			p.setFree(i, i)
		case t.text == ":" && p.isWord(i+1):
			p.setFree(i, p.kotlinTypeEnd(i+1))
		case t.text == "<" && p.isWord(i-1):
			if end, ok := p.kotlinArgumentsEnd(i); ok && (p.is(end+1, "(", "{") || p.is(i-1, "fun")) {
				p.setFree(i, end)
			}
		}
	}
	p.freeLoopWords("in")
	p.freeQualifiers(kotlinLibrary)
	p.freeEntry("main", p.definedWith("fun"))
}

func (p *program) isKotlinModifier(i int) bool {
	following := p.at(i + 1).text
	return kotlinModifiers[p.at(i).text] && (kotlinDeclarers[following] || kotlinModifiers[following])
}

// kotlinPathEnd is the last token of the dotted name that starts at i.
func (p *program) kotlinPathEnd(i int) int {
	end := i
	for end < i+maxTypeTokens && p.is(end+1, ".") && (p.isWord(end+2) || p.is(end+2, "*")) {
		end += 2
	}
	return end
}

func (p *program) kotlinTypeEnd(i int) int {
	end := p.kotlinPathEnd(i)
	if last, ok := p.kotlinArgumentsEnd(end + 1); ok {
		end = last
	}
	if p.is(end+1, "?") {
		end++
	}
	return end
}

// kotlinArgumentsEnd finds the > that closes a list of types, if token i opens one.
func (p *program) kotlinArgumentsEnd(i int) (end int, ok bool) {
	if !p.is(i, "<") {
		return 0, false
	}
	depth := 0
	for end = i; end < i+maxTypeTokens; end++ {
		switch {
		case p.is(end, "<"):
			depth++
		case p.is(end, ">"):
			depth--
		case !p.isWord(end) && !p.is(end, ",", ".", "?", "*", ":"):
			return 0, false
		}
		if depth == 0 {
			return end, true
		}
	}
	return 0, false
}
