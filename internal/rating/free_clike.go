package rating

// A dialect is the vocabulary of C, C++, Java or C#, whose declarations share
// one shape: a type, and then a name.
type dialect struct {
	primitives set    // reserved, so always types
	modifiers  set    // reserved, and free
	keywords   set    // reserved, and paid for
	contextual set    // keywords, except where they are plainly names
	introduce  set    // followed by a type's name
	library    set    // types, unless the source uses the name for a value
	qualifiers set    // namespaces and classes, free before a dot
	main       string // the name of the function that a program starts in
	pointers   bool   // * and & can be part of a type
}

// typeReader finds types without a symbol table. It frees a name only where a
// type can stand, so declaring a type x does not make a variable x free.
type typeReader struct {
	*program
	dialect
	types  set         // names that the source uses for types
	values set         // names that it uses for values
	angles map[int]int // from a < to the > that could close its type arguments
}

// markFree takes aliases to be types from the start.
func (d dialect) markFree(p *program, aliases set) {
	r := typeReader{
		program: p,
		dialect: d,
		types:   aliases,
		values:  set{},
		angles:  map[int]int{},
	}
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
	p.freeEntry(d.main, func(i int) (span, bool) {
		params, ok := p.paramsAfter(i)
		return params, ok && p.is(params.to+1, "{", "=>", "throws", "->", "noexcept", "try")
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

// collectNames sorts the source's names into types and values, by the company that they keep.
func (r typeReader) collectNames() {
	for i, t := range r.tokens {
		if !r.isName(i) || t.free {
			continue
		}
		before := r.at(i - 1).text
		isAlias := before == "using" && r.is(i+1, "=")
		switch {
		case r.introduce[before], isAlias, r.isName(i + 1):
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

var insideAngles = setOf(", . :: ? * & + - ( ) [ ] ... =")

// pairAngles matches all the angle brackets in one pass. Trying each < in turn
// would be quadratic on a long run of them.
func (r typeReader) pairAngles() {
	var open []int
	for i, t := range r.tokens {
		outermost := len(open) - len(t.text) // of those that t would close, as >> closes two
		switch {
		case t.text == "<":
			open = append(open, i)
		case r.is(i, ">", ">>", ">>>") && outermost >= 0 && r.at(open[outermost]).parent == t.parent:
			r.angles[open[outermost]] = i
			open = open[:outermost]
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
	inList := r.is(start-1, "(", ",") || r.is(r.at(start).parent, "(")
	declares := r.startsDeclaration(start) && r.isName(end+1) && !inList && !r.values[r.at(i-1).text]
	typeFirst := r.isType(first) && !r.is(first+1, ".", "::", "(") || r.modifiers[r.at(first).text]
	return end, declares || typeFirst || r.isType(i-1) || r.is(first, ">", "?") || r.is(start-1, "new")
}

func (r typeReader) startsDeclaration(i int) bool {
	before := r.at(i - 1).text
	return i == 0 || r.modifiers[before] || r.is(i-1, ";", "{", "}", "(", ",", ":", ">", directiveOpen, directiveClose)
}

// A typeShape is a run of tokens that is shaped like a type, such as std::vector<int>*.
type typeShape struct {
	start    int
	name     int  // the last part of its qualified name
	suffixes int  // the token after the name and its arguments
	after    int  // the token after the suffixes
	generic  bool // it has type arguments
	certain  bool // none of its suffixes is also an operator
}

// freeTypeAt reads what could be a type from token start, frees the parts that
// are, and returns where to go on.
func (r typeReader) freeTypeAt(start int) int {
	first := r.at(start).text
	if !r.isWord(start) || r.keywords[first] || r.contextual[first] {
		return start + 1
	}
	shape := typeShape{start: start, name: r.freeNamespaces(start)}
	shape.suffixes = shape.name + 1
	if last, ok := r.argumentsEnd(start, shape.name+1); ok {
		r.freeArguments(shape.name+1, last)
		shape.generic = true
		shape.suffixes = last + 1
	}
	if r.modifiers[first] && first != "const" {
		return shape.suffixes
	}
	shape.after, shape.certain = r.skipSuffixes(shape.suffixes)
	if !r.mustBeType(shape) && !r.isKnownTypeInPlace(shape) {
		return shape.suffixes
	}
	r.setFree(start, shape.name)
	r.setFree(shape.suffixes, shape.after-1)
	return shape.after
}

// freeNamespaces frees the std of std::vector, and returns the last part of the name that starts at i.
func (r typeReader) freeNamespaces(i int) int {
	for r.isName(i) && r.is(i+1, ".", "::") && r.isName(i+2) {
		if r.is(i+1, "::") {
			r.setFree(i, i)
		}
		i += 2
	}
	return i
}

// mustBeType reports whether only a type can stand where the shape does, whatever its name.
func (r typeReader) mustBeType(s typeShape) bool {
	constructed := r.is(s.start-1, "new") && r.is(s.after, "(", "[", "{")
	introduced := r.is(s.start-1, "new", "instanceof", "is", "as") || r.introduce[r.at(s.start-1).text]
	return constructed ||
		introduced && s.after == s.suffixes ||
		s.certain && r.isName(s.after) ||
		s.generic && r.is(s.after, "::", "{")
}

// isKnownTypeInPlace reports whether the shape names a known type, and stands where one can.
func (r typeReader) isKnownTypeInPlace(s typeShape) bool {
	if !s.generic && !r.isType(s.name) && !r.is(s.start, "const") {
		return false
	}
	primitive := r.primitives[r.at(s.name).text] && !r.isMember(s.name)
	declares := r.isName(s.after) && r.startsDeclaration(s.start) &&
		r.is(s.after+1, "=", ";", ",", ")", "(", "[", ":", "{")
	cast := r.is(s.start-1, "(") && r.is(s.after, ")")
	endsInSuffix := s.after > s.suffixes && r.is(s.after, ")", "[") // as in (char*) or auto &[a, b]
	return primitive || declares || cast || endsInSuffix || r.is(s.after, "operator", "const", directiveClose)
}

// skipSuffixes steps over [], * and the like. They are certain to belong to a
// type unless one of them is also an operator.
func (r typeReader) skipSuffixes(i int) (after int, certain bool) {
	certain = true
	for ; ; i++ {
		switch {
		case r.is(i, "[") && r.is(i+1, "]", ","):
			i++
			for r.is(i, ",") { // C#'s [,]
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
		if r.isWord(i) {
			names++
		}
		switch {
		case r.isWord(i) && names > maxTypeNames:
			// As an empty string it costs 1, and no later rule can free it for being reserved.
			r.tokens[i].kind = quoted
			r.tokens[i].text = ""
			r.tokens[i].value = ""
		case !r.isPartOfConstant(i):
			r.setFree(i, i)
		}
	}
}

// isPartOfConstant reports whether token i, among a type's arguments, computes a value, as in array<int, n * 2>.
func (r typeReader) isPartOfConstant(i int) bool {
	t := r.at(i)
	if r.is(i, "*", "&", "?") {
		afterValue := r.values[r.at(i-1).text]
		if r.isName(i+1) || afterValue && r.is(i+1, "(", "*", "&") {
			return true
		}
	}
	isValue := r.values[t.text] && !r.types[t.text] && !r.is(i+1, "<")
	return isValue || t.kind == number || r.is(i, "+", "-", "=")
}

// freeDeclaration frees imports, aliases, annotations and lists of base types.
func (r typeReader) freeDeclaration(i int) {
	text := r.tokens[i].text
	switch {
	case r.is(i, "import", "package", "using", "typedef") && r.modifiers[text]:
		r.freeImportOrAlias(i)
	case text == "@" && r.isWord(i+1):
		r.setFree(i, i+1)
	case text == "->" && r.pointers:
		r.setFree(i, i)
	case r.is(i, "throws", "implements", "extends") && r.modifiers[text],
		text == ":" && r.is(i-2, "class", "struct", "interface"):
		r.freeTypeListAfter(i)
	}
}

func (r typeReader) freeImportOrAlias(i int) {
	if r.is(i, "using") && (r.is(i+1, "(") || r.is(i+3, "=")) { // C#'s statement, which is code
		return
	}
	end := r.statementEnd(i)
	for j := i; j < end; j = r.next(j) {
		namesType := r.isWord(j) || r.is(j, ".", "::", "*", "<", ">", ">>", ",", "{", "[")
		startsAlias := j == i+2 && r.is(j, "=")
		if !namesType && !startsAlias {
			return
		}
		r.setFree(j, j)
	}
}

func (r typeReader) freeTypeListAfter(i int) {
	for j := i + 1; j < i+maxTypeTokens; j++ {
		if !r.isWord(j) && !r.is(j, ",", ".", "::", "<", ">", ">>") {
			return
		}
		r.setFree(j, j)
	}
}
