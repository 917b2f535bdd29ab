package rating

import "slices"

// maxOutlineDepth bounds how far declarations are looked for inside others, which keeps that linear.
const maxOutlineDepth = 8

// topLevel stands for the file where a declaration's parent is wanted.
const topLevel = -1

// A declaration is code that matters only if something leads to it. That goes by name and not by scope,
// so it may keep too much.
type declaration struct {
	span
	names  []string // a mention of any of them reaches it
	kept   bool     // it needs no mention
	parent int      // the declaration without which it is not reached, or topLevel
	// listed means that it is one of several with commas between them, and holds the comma after it.
	listed bool
}

// An outline is a program's declarations, each after those that hold it. What lies in none is reached.
type outline struct {
	*program
	declarations []declaration
	ownTypes     set
}

var typeDeclarers = setOf("class struct enum union interface record object trait")

// add returns the declaration's index.
func (o *outline) add(d declaration) int {
	o.declarations = append(o.declarations, d)
	return len(o.declarations) - 1
}

func (o *outline) nameAt(i int) []string { return []string{o.at(i).text} }

// addList adds a statement that declares several names, and each of its parts. A part's first word is its name.
func (o *outline) addList(statement span, parts []span, parent int) {
	list := o.add(declaration{span: statement, parent: parent})
	for _, part := range parts {
		name := part.from
		for name < part.to && o.is(name, "*", "&") {
			name++
		}
		kept := !o.isWord(name) || o.hasEffect(span{name + 1, part.to})
		o.add(declaration{span: part, names: o.nameAt(name), kept: kept, parent: list, listed: true})
		whole := &o.declarations[list]
		whole.names = append(whole.names, o.at(name).text)
		whole.kept = whole.kept || kept
	}
}

// partsOf splits tokens after each comma that is outside brackets and a type's arguments.
func (p *program) partsOf(s span) (parts []span) {
	from := s.from
	for i := s.from; i < s.to; i = p.next(i) {
		if end, ok := p.anglesEnd(i); ok {
			i = end
		} else if p.is(i, ",") {
			parts = append(parts, span{from, i + 1})
			from = i + 1
		}
	}
	if from < s.to {
		parts = append(parts, span{from, s.to})
	}
	return parts
}

// anglesEnd finds the > that closes a type's arguments or parameters, if token i could open some.
func (p *program) anglesEnd(i int) (end int, ok bool) {
	if !p.is(i, "<") || !p.isWord(i-1) || p.is(i-1, "operator") {
		return 0, false
	}
	depth := 0
	for end = i; end < min(i+maxLookahead, len(p.tokens)) && !p.is(end, ";", "{"); end = p.next(end) {
		switch {
		case p.is(end, "<"):
			depth++
		case p.is(end, ">", ">>", ">>>"):
			depth -= len(p.at(end).text)
		}
		if depth <= 0 {
			return end, true
		}
	}
	return 0, false
}

// pureCalls are the library's functions that usually give a constant or an empty container its value.
var pureCalls = setOf("acos atan sqrt pow log exp abs min max PI Pow Sqrt sizeof now time_since_epoch count " +
	"int long float double char str len ord chr range list tuple set dict deque defaultdict Counter namedtuple " +
	"BigInt Number Array valueOf fill vector string pair make_pair make int64 float64 " +
	"listOf arrayOf intArrayOf mutableListOf IntArray LongArray toInt toLong in and or not if else")

// hasEffect reports whether working out a value may do something, such as read the input. A variable that
// is given such a value stays even if it is never used.
func (o *outline) hasEffect(value span) bool {
	if o.isFunctionValue(value) {
		return false
	}
	for i := value.from; i < value.to; i++ {
		before := o.at(i - 1)
		switch {
		case o.is(i, "++", "--", "+=", "-=", ":=", "<-", "await", "yield", "cin", "cout"):
			return true
		case o.is(i, "stdin") && !o.is(i+1, "."): // it is being read through
			return true
		case !o.is(i, "(") || i == value.from:
		case before.kind == closer:
			return true
		case before.kind == word:
			constructsLibraryType := o.is(i-2, "new") && !o.ownTypes[before.text]
			if !pureCalls[before.text] && !constructsLibraryType {
				return true
			}
		}
	}
	return false
}

// isFunctionValue reports whether what follows a name is "=" and a function that is not called on the spot.
func (p *program) isFunctionValue(value span) bool {
	first, last := value.from+1, value.to-1
	if p.is(last, ",") {
		last--
	}
	if !p.is(value.from, "=") {
		return false
	}
	if p.is(first, "async") {
		first++
	}
	isArrow := p.is(p.next(first), "=>", "->") && (p.is(first, "(") || p.isWord(first))
	return isArrow || p.is(first, "lambda") || p.is(first, "function", "func", "[") && p.is(last, "}")
}

func (p *program) holds(s span, text string) bool {
	return slices.ContainsFunc(p.tokens[s.from:s.to], func(t token) bool { return t.text == text })
}

// inside is what the bracket at i holds.
func (p *program) inside(i int) span { return span{i + 1, max(i+1, p.at(i).mate)} }

// statementsIn splits tokens into statements, in a language where a line's end may end one.
func (p *program) statementsIn(s span) (statements []span) {
	from := s.from
	for i := s.from; i < s.to; {
		last := i
		i = p.next(i)
		endsDefinition := p.is(last, "{") && p.is(from, "function", "class") && !p.is(i, ";")
		if i >= s.to || p.is(last, ";") && !p.is(i, "else") || endsDefinition || p.startsAfresh(i) {
			statements = append(statements, span{from, min(i, s.to)})
			from = i
		}
	}
	return statements
}

// startsAfresh reports whether token i begins a line that does not go on with the one before.
func (p *program) startsAfresh(i int) bool {
	t, before := p.at(i), p.at(i-1)
	afterHead := before.text == ")" && p.is(before.mate-1, "if", "for", "while") || p.is(i-1, "else", "do")
	unfinished := before.kind == operator && !p.is(i-1, "++", "--", "!!", ";", "?", ">") && !p.spells(i-2, ".", "*")
	goesOn := t.kind != word && t.text != "@" || p.is(i, "else", "catch", "finally", "get", "set", "by")
	return t.startLine && !afterHead && !unfinished && !goesOn
}

// outlineOf is for a language that has an outline.
func (lang language) outlineOf(p *program) *outline {
	o := &outline{program: p, ownTypes: set{}}
	for i, t := range p.tokens {
		if typeDeclarers[t.text] && p.isWord(i+1) && !p.is(i+2, ">", ",") {
			o.ownTypes[p.at(i+1).text] = true
		}
	}
	lang.outline(o)
	return o
}

// unreachable returns the edits that take out the declarations to which nothing leads.
func (lang language) unreachable(p *program, start Start) []edit {
	entry := lang.main
	if start == InPuzzle {
		entry = "Puzzle"
	}
	o := lang.outlineOf(p)
	o.keepEntry(entry)
	w := o.walk()
	if entry != "" && !w.mentioned[entry] {
		return nil // It was not found, so all of the program would seem unused.
	}
	return o.cutAllBut(w.reached, lang.layout)
}

// keepEntry keeps the function that the program starts in, and the classes around it.
func (o *outline) keepEntry(entry string) {
	for i, d := range o.declarations {
		if slices.Contains(d.names, entry) {
			for j := i; j != topLevel; j = o.declarations[j].parent {
				o.declarations[j].kept = true
			}
		}
	}
}

func (o *outline) cutAllBut(reached []bool, l layout) (edits []edit) {
	lastOfList := map[int]declaration{} // the last part that stays
	for i, d := range o.declarations {
		switch {
		case reached[i] && d.listed:
			lastOfList[d.parent] = d
		case reached[i] || d.from >= d.to:
		case l == indentation:
			edits = append(edits, o.cutPythonStatement(d.span))
		default:
			edits = append(edits, o.cut(d.span))
		}
	}
	for _, d := range lastOfList {
		if o.is(d.to-1, ",") {
			edits = append(edits, o.cut(only(d.to-1)))
		}
	}
	return edits
}
