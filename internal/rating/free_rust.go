package rating

import (
	"strings"
)

var (
	rustModifiers = setOf("let mut ref pub const static fn struct enum trait impl type use mod move dyn " +
		"unsafe extern crate as where")
	rustKeywords = setOf("if else for while loop match in return break continue true false self Self super async await")
)

// rustMarker walks a program once. Its maps are by enclosing bracket.
type rustMarker struct {
	*program
	declaring     map[int]bool // a colon here starts a type
	inClosureHead map[int]bool // between a closure's bars
}

func freeRust(p *program) {
	p.freeKeywords(rustModifiers)
	m := rustMarker{program: p, declaring: map[int]bool{}, inClosureHead: map[int]bool{}}
	for i := 0; i < len(p.tokens); {
		i = m.markAt(i)
	}
	p.freeLoopWords("in")
	p.freeEntry("main", p.rustParams)
	p.priceMacros()
}

// markAt frees what it can of the construct that starts at token i, and returns where to go on.
func (m rustMarker) markAt(i int) int {
	t := m.tokens[i]
	isPathPrefix := t.kind == word && m.is(i+1, "::") && !m.is(i+2, "<")
	switch {
	case isLifetime(t), t.text == "_", isPathPrefix:
		m.setFree(i, i)
	case t.text == "!" && m.isWord(i-1) && !rustKeywords[m.at(i-1).text]: // a macro's
		m.setFree(i, i)
	case m.spells(i, "#", "["):
		return m.freeWords(i, m.next(i+1))
	case m.spells(i, "#", "!", "["):
		return m.freeWords(i, m.next(i+2))
	case m.is(i, "use", "type"):
		return m.freeWords(i, m.statementEnd(i)+1)
	case m.is(i, "let", "const", "static"):
		m.declaring[t.parent] = true
	case m.is(i, "=", ";"):
		m.declaring[t.parent] = false
	case t.text == "|" && m.inClosureHead[t.parent]:
		m.inClosureHead[t.parent] = false
		m.setFree(i, i)
	case t.text == "|":
		m.inClosureHead[t.parent] = m.is(i-1, "(", ",", "=", "move", "{", ";", "return")
	case m.is(i, "fn", "struct", "enum", "trait", "mod") && m.isWord(i+1):
		return m.freeItemHead(i)
	case t.text == ":" && (m.declaring[t.parent] || m.inClosureHead[t.parent]),
		m.is(i, "->", "as"),
		m.spells(i, "::", "<"):
		return m.freeTypeAfter(i)
	case m.is(i, "impl", "where"):
		return m.freeBoundsAfter(i)
	}
	return i + 1
}

func isLifetime(t token) bool { return strings.HasPrefix(t.text, "'") }

// freeItemHead frees an item's generic parameters, and its name unless it is a function.
func (m rustMarker) freeItemHead(keyword int) (end int) {
	end = keyword + 2
	if m.is(end, "<") {
		end = m.freeRustType(end)
	}
	m.tokens[keyword+1].free = !m.is(keyword, "fn")
	m.declaring[end] = m.is(keyword, "fn", "struct") // for the bracket of its parameters or fields
	return end
}

func (m rustMarker) freeTypeAfter(i int) (end int) {
	m.setFree(i, i)
	end = m.freeRustType(i + 1)
	if m.is(end, ">=", ">>=") { // the = of the declaration, lexed together with the type's last >
		m.declaring[m.at(i).parent] = false
	}
	return end
}

// freeBoundsAfter frees what follows impl or where, except its literals.
func (m rustMarker) freeBoundsAfter(i int) (end int) {
	limit := min(i+1+maxTypeTokens, len(m.tokens))
	for end = i + 1; end < limit && !m.is(end, "{", ";", "[", "="); end++ {
		m.tokens[end].free = m.tokens[end].value == ""
	}
	return end
}

// rustParams is a paramFinder that steps over generic parameters, which are free by then.
func (p *program) rustParams(i int) (span, bool) {
	if !p.is(i-1, "fn") {
		return span{}, false
	}
	for p.at(i+1).free && !p.is(i+1, "(", "fn") {
		i++
	}
	return p.paramsAfter(i)
}

// freeWords frees all but the literals from from up to end, and returns end. It stops
// early at a block, which holds code.
func (p *program) freeWords(from, end int) int {
	for i := from; i < min(end, len(p.tokens)); i++ {
		if p.is(i, "{") && !p.is(i-1, "::") {
			return i
		}
		p.tokens[i].free = !p.tokens[i].isLiteral()
	}
	return end
}

// freeRustType frees the type that starts at i and returns its end. Angle
// brackets nest by count here, since a type is known to start.
func (p *program) freeRustType(i int) int {
	parent := p.at(i).parent
	angles := 0
	complete := false // what has been read is a whole type, so a further word is no part of it
	for names := 0; names < maxTypeNames; i++ {
		t := p.at(i)
		inside := angles > 0 || t.parent != parent
		wantsMore := inside || !complete
		switch {
		case t.text == ";" && p.is(t.parent, "["): // the length that follows is a value
			return i
		case t.text == "<":
			if p.is(i-2, "as") { // x as usize < n does not compile, but x as usize <= n does
				return i
			}
			angles++
			complete = false
		case p.is(i, ">", ">>") && angles >= len(t.text):
			angles -= len(t.text)
			complete = true
		case t.kind == word && wantsMore:
			names++
			complete = !rustModifiers[t.text] && !isLifetime(t)
		case p.is(i, "::", "->") && !p.is(i-1, ">", ">>"), p.is(i, "&", "&&", "*") && wantsMore:
			complete = false
		case p.is(i, "(", "[") && (wantsMore || p.is(i-1, "Fn", "FnMut", "FnOnce")):
		case p.is(i, ")", "]") && p.at(t.mate).free:
			complete = true
		case inside && p.is(i, ",", ":", "+", "=", "?"):
		default:
			return i
		}
		p.setFree(i, i)
	}
	return i
}
