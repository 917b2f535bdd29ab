package rating

import "slices"

// calledUnnamed are the methods that a language or its library calls without the program's naming them.
var calledUnnamed = setOf("begin end size get what push_back value_type is_transparent swap " +
	"toString equals hashCode clone finalize ToString Equals GetHashCode GetEnumerator MoveNext Current " +
	"Deconstruct Dispose Add constructor valueOf toJSON next then")

// A scope is the file, a namespace or a class.
type scope struct {
	span
	owner   int // its declaration, or topLevel
	depth   int
	isClass bool
	// inherits means that a base class or an interface may call any method that is not static.
	inherits bool
}

// clikeOutliner finds the declarations of C, C++, Java and C#. What it does not recognise is kept.
type clikeOutliner struct {
	*outline
	dialect
	constructed set // the types with a constructor that takes nothing
}

// An item is a statement in a scope, with the places of its parts. Those that it lacks are -1.
type item struct {
	span
	words    []int // those before its parameters, value or body, less what is in angle brackets
	keyword  int   // class, struct or the like
	params   int
	body     int
	assigned bool // an = or => comes before any body
}

func (d dialect) outline(o *outline) {
	c := clikeOutliner{outline: o, dialect: d, constructed: set{}}
	for i, t := range o.tokens {
		if o.ownTypes[t.text] && o.spells(i+1, "(", ")", "{") && !o.is(i+4, "}") {
			c.constructed[t.text] = true
		}
	}
	c.addItems(scope{span: span{0, len(o.tokens)}, owner: topLevel})
	for i, t := range o.tokens {
		if t.text == directiveOpen && o.is(i+1, "define", "undef") && o.isWord(i+2) {
			// A macro with the name of a keyword, as int may be, is mentioned like any other.
			o.add(declaration{span: span{i, o.next(i)}, names: o.nameAt(i + 2), parent: topLevel})
		}
	}
}

func (c clikeOutliner) addItems(s scope) {
	for i := s.from; i < s.to; {
		switch {
		case c.is(i, directiveOpen, ";"):
			i = c.next(i)
		case c.is(i, "public", "private", "protected") && c.is(i+1, ":"):
			i += 2
		default:
			it := c.readItem(i, s.to)
			c.addItem(it, s)
			i = it.to
		}
	}
}

func (c clikeOutliner) readItem(from, limit int) item {
	it := item{span: span{from, limit}, keyword: -1, params: -1, body: -1}
	inHead := true
	for i := from; i < limit; i = c.next(i) {
		if end, ok := c.anglesEnd(i); ok && !it.assigned {
			i = end
			continue
		}
		switch {
		case c.is(i, ";"):
			it.to = i + 1
			return it
		case it.assigned:
		case c.is(i, "{"):
			inHead = false
			it.body = i
			if c.bodyEnds(it) {
				it.to = min(c.next(i), limit)
				return it
			}
		case c.is(i, "=", "=>") && !c.is(i-1, "operator"):
			it.assigned = true
		case inHead:
			inHead = c.readHead(&it, i)
		}
	}
	return it
}

// readHead takes token i into an item, and reports whether its name may be still to come.
func (c clikeOutliner) readHead(it *item, i int) bool {
	t := c.at(i)
	switch {
	case t.text == "(":
		isTuple := i == it.from || c.modifiers[c.at(i-1).text]
		isPartOfType := isTuple || c.is(i-1, "decltype", "alignas") || c.is(i-2, "@")
		if !isPartOfType {
			it.params = i
		}
		return isPartOfType
	case t.text == "[":
		return i == it.from || c.is(i+1, "]", ",", "[") && !c.is(c.next(i), ",")
	case c.is(i, ",", ":", "extends", "implements", "where"):
		return false
	case t.kind == word:
		it.words = append(it.words, i)
		if it.keyword < 0 && c.introduce[t.text] && t.text != "typename" {
			it.keyword = i
		}
	}
	return true
}

// bodyEnds reports whether an item ends with the braces that were just found.
func (c clikeOutliner) bodyEnds(it item) bool {
	after := c.next(it.body)
	if !c.pointers {
		return !c.is(after, "=")
	}
	if it.params >= 0 {
		return !c.is(after, ",", "{", ";") // as after a member's initialiser
	}
	return c.is(it.keyword, "namespace") || c.is(it.from, "extern")
}

func (c clikeOutliner) addItem(it item, s scope) {
	has := func(texts ...string) bool {
		return slices.ContainsFunc(it.words, func(i int) bool { return c.is(i, texts...) })
	}
	isFunction := it.params >= 0 && !c.is(it.keyword, "record")
	switch {
	case c.is(it.from, "using") && c.is(it.from+2, "="):
		c.add(declaration{span: it.span, names: c.nameAt(it.from + 1), parent: s.owner})
	case has("operator"):
		c.addOperator(it, s)
	case has("import", "package", "using", "friend", "override", "Override", "__attribute__", "static_assert"):
	case it.keyword >= 0 && it.body >= 0 && !isFunction:
		c.addType(it, s)
	case len(it.words) < 2 || c.spells(it.from, "template", "<", ">"):
	case s.isClass && !has("static", "const") && (s.inherits && isFunction || c.pointers && !isFunction):
		// A field of a C struct can be set and read by its position.
	case it.body >= 0 && (isFunction || !c.pointers) || isFunction && (it.assigned || !c.pointers):
		name := it.words[len(it.words)-1]
		kept := s.isClass && calledUnnamed[c.at(name).text]
		c.add(declaration{span: it.span, names: c.nameAt(name), kept: kept, parent: s.owner})
	default:
		c.addVariables(it, s)
	}
}

// addOperator takes an operator outside a class to be needed along with the program's own types among its
// operands. If there are none, it is needed wherever its sign is used.
func (c clikeOutliner) addOperator(it item, s scope) {
	if s.isClass || it.params < 0 || !c.is(it.params-2, "operator") {
		return
	}
	var names []string
	for i := it.from; i < c.next(it.params); i++ {
		if c.ownTypes[c.at(i).text] {
			names = append(names, c.at(i).text)
		}
	}
	if names == nil && !c.is(it.params-1, "<<", ">>") {
		return // The library may use it, to sort or to add up.
	}
	if names == nil {
		names = c.nameAt(it.params - 1)
	}
	c.add(declaration{span: it.span, names: names, parent: s.owner})
}

func (c clikeOutliner) addType(it item, s scope) {
	name := it.keyword + 1
	if c.is(name, "class", "struct") {
		name++
	}
	d := declaration{span: it.span, parent: s.owner}
	if c.isWord(name) {
		d.names = c.nameAt(name)
	}
	declared := c.wordsIn(span{min(c.next(it.body), it.to), it.to}) // variables, or the names of a typedef
	d.names = append(d.names, declared...)
	if c.is(it.keyword, "enum") {
		d.names = append(d.names, c.wordsIn(c.inside(it.body))...)
	}
	isSpecialised := c.pointers && c.is(name+1, "<", "::")
	mayRunConstructor := len(declared) > 0 && !c.is(it.from, "typedef") && c.holds(c.inside(it.body), "(")
	// The methods of a static class in C# may extend other types, and be called without its name.
	isNamespace := c.is(it.keyword, "namespace") || c.main == "Main" && c.holds(span{it.from, it.keyword}, "static")
	d.kept = d.names == nil || isSpecialised || mayRunConstructor || isNamespace
	owner := c.add(d)
	if s.depth == maxOutlineDepth || c.is(it.keyword, "enum", "interface") || c.is(name, "std") {
		return
	}
	head := span{it.keyword, it.body}
	c.addItems(scope{
		span:     c.inside(it.body),
		owner:    owner,
		depth:    s.depth + 1,
		isClass:  !c.is(it.keyword, "namespace"),
		inherits: c.holds(head, ":") || c.holds(head, "extends") || c.holds(head, "implements"),
	})
}

func (p *program) wordsIn(s span) (words []string) {
	for i := s.from; i < s.to; i = p.next(i) {
		if p.isWord(i) {
			words = append(words, p.at(i).text)
		}
	}
	return words
}

// addVariables also takes prototypes and typedefs, which have the same shape.
func (c clikeOutliner) addVariables(it item, s scope) {
	first := it.words[len(it.words)-1]
	name := c.at(first).text
	isPointerToFunction := c.is(it.params+1, "*", "&") && it.params >= 0
	if !c.is(it.to-1, ";") || c.primitives[name] || c.modifiers[name] || isPointerToFunction || c.is(first-1, "::") {
		return
	}
	if c.constructed[c.at(first-1).text] && !c.is(it.from, "typedef") && c.pointers {
		return // Its constructor may be what it is for.
	}
	for c.is(first-1, "*", "&") {
		first--
	}
	c.addList(it.span, c.partsOf(span{first, it.to - 1}), s.owner)
}
