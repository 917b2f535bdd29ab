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
			p.freeNameList(i, modules)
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
	p.freeEntry("main", p.pythonParams)
}

// pythonParams is the paramFinder for a def, or for a lambda that is given a name.
func (p *program) pythonParams(i int) (span, bool) {
	if !p.at(i).startLine || !p.spells(i+1, "=", "lambda") {
		return p.definedWith("def")(i)
	}
	colon := i + 3
	for !p.is(colon, ":") && !p.endsStatement(colon) {
		colon = p.next(colon)
	}
	return span{i + 3, colon}, true
}

func (p *program) startsStatement(i int) bool {
	return p.at(i).startLine || p.is(i-1, ";") || p.is(i-1, ":") && p.is(i, "import", "from")
}

// freeNameList frees the import, global or nonlocal statement at i, and adds what an import binds to modules.
func (p *program) freeNameList(i int, modules set) {
	end := i + 1
	for ; !p.endsStatement(end) && !p.is(end, ";", ":"); end++ {
		if p.is(i, "import") {
			modules[p.at(end).text] = p.isWord(end)
		}
	}
	p.setFree(i, end-1)
}

// isAnnotated reports whether the colon after name i starts a type.
func (p *program) isAnnotated(i int) bool {
	t := p.at(i)
	if t.parent >= 0 {
		return p.isDefParameter(i)
	}
	variable := p.startsStatement(i) && !pythonKeywords[t.text]
	attribute := p.is(i-1, ".") && p.startsStatement(i-2) && p.isWord(i-2)
	return variable || attribute
}

func (p *program) isDefParameter(i int) bool {
	return p.is(p.at(i).parent-2, "def") && p.is(i-1, "(", ",", "*", "**")
}

// freeAnnotation frees a type. An annotation is an expression that Python runs,
// so one with a call or an operator in it is paid for.
func (p *program) freeAnnotation(from int) {
	parent := p.at(from).parent
	for i := from; i < from+maxAnnotationTokens; i++ {
		separates := p.at(i).parent == parent && p.is(i, "=", ",", ":", ";")
		if separates || p.endsStatement(i) || i == p.at(parent).mate {
			p.setFree(from, i-1)
			return
		}
		isName := p.isWord(i) && !pythonKeywords[p.at(i).text] && !p.is(i, "and", "or", "in")
		if !isName && !p.is(i, "[", "]", ",", ".", "|", "...") {
			return
		}
	}
}
