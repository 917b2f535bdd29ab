package rating

// In JavaScript a function's string is its source, comments and all. The rules here follow a
// function that is used as a value, to see whether it can become a string.

// functionExposure judges the function that token i names or starts, if it does.
func (s jsSearch) functionExposure(i int, t token) exposure {
	switch {
	case s.definesMethod(i):
		return exposedIf(!s.is(i, jsBlockWords...), leaksComments)
	case s.functions[t.text] && !t.free && !s.is(i-1, "function", "class", "new") && !s.is(i+1, "(", "=", ":"):
		return s.functionUse(i, i)
	case t.text == "(" && !s.isWord(i-1) && s.startsFunction(i+1) && !s.is(s.next(i), "(", "=>"):
		return s.functionUse(i, t.mate) // it is in parentheses, and is not called on the spot
	case s.startsFunction(i) && s.isUnnamedOrArgument(i):
		return s.literalUse(i)
	}
	return sealed
}

// jsBlockWords are followed by parentheses and a block, as the name of a function is.
var jsBlockWords = []string{"if", "for", "while", "switch", "with"}

// definesMethod reports whether token i has the shape of a method's name in an object or a class.
func (p *program) definesMethod(i int) bool {
	return p.isWord(i) && p.is(p.at(i).parent, "{") && p.is(i-1, "{", ",", "}") && p.hasBody(i)
}

func (p *program) startsFunction(i int) bool {
	return p.is(i, "function", "class") || (p.isWord(i) || p.is(i, "(")) && p.is(p.next(i), "=>")
}

// isUnnamedOrArgument is false for a function that is judged elsewhere: by the name that it is
// assigned to, or at the parentheses around it.
func (p *program) isUnnamedOrArgument(i int) bool {
	if p.is(i-1, "(") {
		return p.isWord(i - 2)
	}
	return !p.is(i-1, "=")
}

// jsFunctions returns the names that hold a function and nothing else.
func (p *program) jsFunctions() set {
	functions, other := set{}, set{}
	for i, t := range p.tokens {
		if t.kind != word || p.isMember(i) {
			continue
		}
		assigned := p.is(i+1, "=")
		isAlias := assigned && functions[p.at(i+2).text] && (p.is(i+3, ";", ",") || p.endsStatement(i+3))
		switch {
		case p.is(i-1, "function", "class"), assigned && p.startsFunction(i+2), isAlias:
			functions[t.text] = true
		case p.is(i-1, "let", "const", "var"), assigned, p.is(i+1, "=>"), p.isParameter(i):
			other[t.text] = true
		}
	}
	for name := range other {
		if name != "Puzzle" {
			delete(functions, name)
		}
	}
	return functions
}

// functionUse judges a function that is used as a value, in tokens from through to.
func (p *program) functionUse(from, to int) exposure {
	switch {
	case p.becomesString(from, to):
		return readsText
	case p.isCallback(from):
		return sealed
	}
	return leaksComments
}

// becomesString reports whether the value in tokens from through to is plainly turned into a string.
func (p *program) becomesString(from, to int) bool {
	parent := p.at(from).parent
	appended := p.is(from-1, "+", "+=", holeOpen) && !p.is(to+1, ".", "[")
	asked := p.is(to+1, ".") && p.is(to+2, "toString", "toLocaleString", "name")
	converted := p.is(to+1, ")") && jsStringers[p.at(parent-1).text]
	endsArray := p.is(parent, "[") && p.is(to+1, "]")
	joined := endsArray && (p.is(to+2, "+") || p.is(parent-1, "+") || p.is(to+3, "join", "toString"))
	return appended || p.is(to+1, "+") || asked || converted || joined
}

// isCallback reports whether token i is in the arguments of one of jsCallers.
func (p *program) isCallback(i int) bool {
	parent := p.at(i).parent
	return p.is(parent, "(") && jsCallers[p.at(parent-1).text]
}

// literalUse judges a function written in place, whose end is not known.
func (p *program) literalUse(i int) exposure {
	switch {
	case p.is(i-1, "+", "+=", holeOpen), p.is(i-1, "(") && jsStringers[p.at(i-2).text]:
		return readsText
	case p.isCallback(i), !p.is(i-1, "(", "[", ",", ":", "return"):
		return sealed
	}
	return leaksComments
}
