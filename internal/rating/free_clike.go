package rating

// A dialect is the vocabulary of C, C++, Java or C#, whose declarations share
// one shape: a type, and then a name.
type dialect struct {
	primitives set // reserved, so always types
	modifiers  set // reserved, and free
	keywords   set // reserved, and paid for
	contextual set // keywords, except where they are plainly names
	introduce  set // followed by a type's name
	library    set // types, unless the source uses the name for a value
	qualifiers set
	main       string
	pointers   bool // * and & can be part of a type
}

// typeReader finds types without a symbol table. It frees a name only where a
// type can stand, so declaring a type x does not make a variable x free.
type typeReader struct {
	*program
	dialect
	types  set
	values set
	angles map[int]int // from a < to the > that could close its type arguments
}

func (d dialect) markFree(p *program, aliases set) {
	r := typeReader{p, d, aliases, set{}, map[int]int{}}
	r.collectNames()
	r.pairAngles()
	for i := 0; i < len(p.tokens); {
		i = r.freeTypeAt(i)
	}
	for i := range p.tokens {
		r.freeDeclaration(i)
	}
	p.freeKeywords(d.primitives)
	p.freeKeywords(d.modifiers)
	p.freeQualifiers(d.qualifiers)
	p.freeEntry(d.main, func(i int) (int, int, bool) {
		from, to, ok := p.paramsAfter(i)
		return from, to, ok && p.is(to+1, "{", "=>", "throws", "->", "noexcept", "try")
	})
}

func (r typeReader) isName(i int) bool {
	t := r.at(i)
	if r.contextual[t.text] {
		return r.is(i+1, "=", ",", ";", ")", "in", ".")
	}
	return t.kind == word && !r.primitives[t.text] && !r.modifiers[t.text] && !r.keywords[t.text]
}

func (r typeReader) isType(i int) bool {
	name := r.at(i).text
	return r.primitives[name] || (r.types[name] || r.library[name]) && !r.values[name]
}

func (r typeReader) collectNames() {
	for i, t := range r.tokens {
		switch before := r.at(i - 1).text; {
		case !r.isName(i) || t.free:
		case r.introduce[before] || before == "using" && r.is(i+1, "="), r.isName(i + 1):
			r.types[t.text] = true
		case r.primitives[before], r.isName(i - 1), r.is(i+1, "=", "++", "--", "+=", "-="):
			r.values[t.text] = true
		}
	}
	for i, t := range r.tokens {
		if t.text == "typedef" {
			name := r.at(r.statementEnd(i) - 1).text
			r.types[name] = true
			delete(r.values, name)
		}
	}
}

// statementEnd gives up after a while, so that a run of unfinished statements
// is not scanned once for each.
func (p *program) statementEnd(i int) int {
	const maxSteps = 128
	j := i
	for range maxSteps {
		if j = p.next(j); p.is(j, ";") {
			return j
		}
	}
	return i
}

var insideAngles = setOf(", . :: ? * & + - ( ) [ ] ... =")

// pairAngles matches all the angle brackets in one pass. Trying each < in turn
// would be quadratic on a long run of them.
func (r typeReader) pairAngles() {
	var open []int
	for i, t := range r.tokens {
		switch n := len(t.text); {
		case t.text == "<":
			open = append(open, i)
		case r.is(i, ">", ">>", ">>>") && n <= len(open) && r.at(open[len(open)-n]).parent == t.parent:
			r.angles[open[len(open)-n]] = i
			open = open[:len(open)-n]
		case t.kind != word && t.kind != number && !insideAngles[t.text]:
			open = open[:0]
		}
	}
}

// argumentsEnd returns the > of the type arguments that open at i. The same
// tokens can be two comparisons, as in f(a < b, c > d), so it wants evidence.
func (r typeReader) argumentsEnd(start, i int) (int, bool) {
	end, ok := r.angles[i]
	if !ok {
		return 0, false
	}
	first := i + 1
	if r.is(first, "(") {
		first++
	}
	declares := r.startsDeclaration(start) && r.isName(end+1) && !r.is(start-1, "(", ",") &&
		!r.values[r.at(i-1).text] && !r.is(r.at(start).parent, "(")
	typeFirst := r.isType(first) && !r.is(first+1, ".", "::", "(") || r.modifiers[r.at(first).text]
	return end, declares || typeFirst || r.isType(i-1) || r.is(first, ">", "?") || r.is(start-1, "new")
}

func (r typeReader) startsDeclaration(i int) bool {
	before := r.at(i - 1).text
	return i == 0 || r.modifiers[before] || r.is(i-1, ";", "{", "}", "(", ",", ":", ">", directiveOpen, directiveClose)
}

// freeTypeAt reads what could be a type from token start, frees the parts that
// are, and returns where to go on.
func (r typeReader) freeTypeAt(start int) int {
	if !r.isWord(start) || r.keywords[r.at(start).text] || r.contextual[r.at(start).text] {
		return start + 1
	}
	name := start
	for r.isName(name) && r.is(name+1, ".", "::") && r.isName(name+2) {
		if r.is(name+1, "::") {
			r.setFree(name, name)
		}
		name += 2
	}
	end := name + 1
	last, generic := r.argumentsEnd(start, end)
	if generic {
		r.freeArguments(end, last)
		end = last + 1
	}
	if r.modifiers[r.at(start).text] && !r.is(start, "const") {
		return end
	}
	known := generic || r.isType(name) || r.is(start, "const")
	after, certain := r.skipSuffixes(end)
	created := r.is(start-1, "new", "instanceof", "is", "as") || r.introduce[r.at(start-1).text]
	switch {
	case created && r.is(start-1, "new") && r.is(after, "(", "[", "{"), created && certain && after == end:
	case r.isName(after) && certain, generic && r.is(after, "::", "{"):
	case !known:
		return end
	case r.primitives[r.at(name).text] && !r.isMember(name):
	case r.isName(after) && r.startsDeclaration(start) && r.is(after+1, "=", ";", ",", ")", "(", "[", ":", "{"):
	case r.is(after, ")", "[") && (after > end || r.is(start-1, "(") && r.is(after, ")")): // a cast, or &[a, b]
	case r.is(after, "operator", "const", directiveClose):
	default:
		return end
	}
	r.setFree(start, name)
	r.setFree(end, after-1)
	return after
}

// skipSuffixes steps over [], * and the like. They are certain to belong to a
// type unless one of them is also an operator.
func (r typeReader) skipSuffixes(i int) (after int, certain bool) {
	for certain = true; ; i++ {
		switch {
		case r.is(i, "[") && r.is(i+1, "]", ","):
			for i++; r.is(i, ","); {
				i++
			}
		case r.is(i, "..."):
		case r.pointers && r.is(i, "*", "&", "&&"), !r.pointers && r.is(i, "?") && !r.is(i+2, ":"):
			certain = false
		default:
			return i, certain
		}
	}
}

// freeArguments frees a type's arguments, but not the constants among them.
func (r typeReader) freeArguments(from, to int) {
	names := 0
	for i := from; i <= to; i++ {
		t := r.at(i)
		if t.kind == word {
			names++
		}
		switch {
		case t.kind == word && names > maxTypeNames:
			r.tokens[i].kind, r.tokens[i].text, r.tokens[i].value = quoted, "", "" // costs 1, reserved or not
		case t.kind == number, r.is(i, "+", "-", "="):
		case r.is(i, "*", "&", "?") && (r.isName(i+1) || r.is(i+1, "(", "*", "&") && r.values[r.at(i-1).text]):
		case r.values[t.text] && !r.types[t.text] && !r.is(i+1, "<"):
		default:
			r.setFree(i, i)
		}
	}
}

// freeDeclaration frees imports, aliases, annotations and lists of base types.
func (r typeReader) freeDeclaration(i int) {
	switch t := r.at(i); {
	case r.is(i, "import", "package", "using", "typedef") && r.modifiers[t.text]:
		end := r.statementEnd(i)
		if t.text == "using" && (r.is(i+1, "(") || r.is(i+3, "=")) { // C#'s statement
			return
		}
		for j := i; j < end && (r.isWord(j) || r.is(j, ".", "::", "*", "=", "<", ">", ">>", ",", "{", "[")); j = r.next(j) {
			if r.is(j, "=") && j != i+2 {
				return
			}
			r.setFree(j, j)
		}
	case t.text == "@" && r.isWord(i+1):
		r.setFree(i, i+1)
	case t.text == "->" && r.pointers:
		r.setFree(i, i)
	case r.is(i, "throws", "implements", "extends") && r.modifiers[t.text], t.text == ":" && r.is(i-2, "class", "struct", "interface"):
		for j := i + 1; j < i+2*maxTypeNames && (r.isWord(j) || r.is(j, ",", ".", "::") || r.is(j, "<", ">", ">>")); j++ {
			r.setFree(j, j)
		}
	}
}
