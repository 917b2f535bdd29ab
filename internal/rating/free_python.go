package rating

var (
	pythonDeclarers = setOf("def class pass global nonlocal async")
	pythonKeywords  = setOf("if elif else for while try except finally with lambda return yield not " +
		"assert del raise await match case")
)

func freePython(p *program) {
	p.freeKeywords(pythonDeclarers)
	modules := set{}
	for i, t := range p.tokens {
		starts := p.startsStatement(i)
		switch {
		case starts && p.is(i, "import", "from", "global", "nonlocal"):
			end := p.lineEnd(i)
			p.setFree(i, end-1)
			for j := i + 1; j < end && t.text == "import"; j++ {
				modules[p.at(j).text] = p.isWord(j)
			}
		case starts && t.kind == quoted && (p.endsStatement(i+1) || p.is(i+1, ";")):
			p.setFree(i, i) // a docstring, or another string used as a comment
		case p.spells(i, "if", "__name__", "==") && p.at(i+3).value == "__main__" && p.is(i+4, ":"):
			p.setFree(i, i+3)
		case t.text == "class":
			p.setFree(i+1, i+1)
		case t.text == "->":
			p.setFree(i, i)
			p.freeAnnotation(i + 1)
		case t.text == ":" && p.isWord(i-1) && p.isAnnotated(i-1):
			p.freeAnnotation(i + 1)
		}
	}
	p.freeLoopWords("in")
	p.freeQualifiers(modules)
	p.freeEntry("main", func(i int) (int, int, bool) {
		if !p.at(i).startLine || !p.spells(i+1, "=", "lambda") {
			from, to, ok := p.paramsAfter(i)
			return from, to, ok && p.is(i-1, "def")
		}
		colon := i + 3
		for !p.is(colon, ":") && !p.endsStatement(colon) {
			colon = p.next(colon)
		}
		return i + 3, colon, true
	})
}

func (p *program) startsStatement(i int) bool {
	return p.at(i).startLine || p.is(i-1, ";") || p.is(i-1, ":") && p.is(i, "import", "from")
}

func (p *program) endsStatement(i int) bool { return i >= len(p.tokens) || p.tokens[i].startLine }

// lineEnd is the end of the import or the list of names that starts at i.
func (p *program) lineEnd(i int) int {
	for i++; !p.endsStatement(i) && !p.is(i, ";", ":"); {
		i++
	}
	return i
}

// isAnnotated reports whether the colon after name i starts a type.
func (p *program) isAnnotated(i int) bool {
	t := p.at(i)
	if t.parent < 0 {
		return p.startsStatement(i) && !pythonKeywords[t.text] || p.is(i-1, ".") && p.startsStatement(i-2) && p.isWord(i-2)
	}
	return p.is(t.parent-2, "def") && p.is(i-1, "(", ",", "*", "**")
}

// freeAnnotation frees a type. An annotation is an expression that Python runs,
// so one with a call or an operator in it is paid for.
func (p *program) freeAnnotation(from int) {
	parent := p.at(from).parent
	for i := from; i < from+3*maxTypeNames; i++ {
		if p.endsStatement(i) || i == p.at(parent).mate || p.at(i).parent == parent && p.is(i, "=", ",", ":", ";") {
			p.setFree(from, i-1)
			return
		}
		if !p.isWord(i) && !p.is(i, "[", "]", ",", ".", "|", "...") || pythonKeywords[p.at(i).text] || p.is(i, "and", "or", "in") {
			return
		}
	}
}
