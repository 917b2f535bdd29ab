package rating

import "strings"

// idleBodies are what a debugging macro is defined as when it is switched off, with no spaces.
var idleBodies = setOf("0 42 ; {} (void)0 ((void)0) void(0) (void(0)) do{}while(0) do{}while(false)")

// disabledMacros takes out the uses of macros that do nothing, after which those are unreachable.
func disabledMacros(p *program, _ Start) (edits []edit) {
	macros := map[string]macro{}
	redefined := set{}
	for _, m := range p.macros() {
		name := p.at(m.name).text
		_, redefined[name] = macros[name]
		macros[name] = m
	}
	for i := 0; i < len(p.tokens); i++ {
		t := p.tokens[i]
		m, isMacro := macros[t.text]
		hasParams := m.body != m.name+1
		if !isMacro || redefined[t.text] || i <= m.end || !hasParams || !p.is(i+1, "(") || p.is(i-1, "undef") {
			continue
		}
		end := p.next(i + 1)
		isStatement := p.is(end, ";") && p.is(i-1, ";", "{", "}", ")", "else", directiveClose)
		if m.body == m.end || isStatement && p.doesNothing(m) {
			edits = append(edits, p.cut(span{i, end}))
			i = end - 1
		}
	}
	return edits
}

func (p *program) doesNothing(m macro) bool {
	if m.end-m.body > maxTypeNames {
		return false
	}
	var body strings.Builder
	for i := m.body; i < m.end; i++ {
		body.WriteString(p.at(i).text)
	}
	neverRuns := p.spells(m.body, "if", "(") && p.is(m.body+2, "0", "false") && p.is(m.body+3, ")")
	return idleBodies[body.String()] || neverRuns
}

// switchedOff returns the words for false, and the names that are set to one and then only ever tested.
func (p *program) switchedOff() set {
	off := setOf("false False 0")
	settings, others := map[string]int{}, set{}
	for i, t := range p.tokens {
		if t.kind != word {
			continue
		}
		value := i + 2
		if p.is(i-1, "define") {
			value = i + 1
		} else if p.spells(i+1, ":", "bool", "=") {
			value = i + 4
		}
		ends := p.is(value+1, ";", directiveClose) || p.endsStatement(value+1)
		isSet := p.is(value-1, "=") || p.is(i-1, "define")
		tested := p.is(i-1, "if") && p.is(i+1, "{", ":") || p.spells(i-2, "if", "(", t.text, ")")
		switch {
		case isSet && p.is(value, "false", "False", "0") && ends && !p.isMember(i):
			settings[t.text]++
		case !tested:
			others[t.text] = true
		}
	}
	for name, count := range settings {
		off[name] = count == 1 && !others[name]
	}
	return off
}

// falseBranches takes out each "if (DEBUG) ..." with no else, in a language with braces.
func falseBranches(p *program, _ Start) (edits []edit) {
	off := p.switchedOff()
	for i := 0; i < len(p.tokens); i++ {
		body := i + 2
		switch {
		case !p.is(i, "if") || !p.beginsStatement(i):
			continue
		case p.is(i+1, "(") && off[p.at(i+2).text] && p.is(i+3, ")"):
			body = i + 4
		case !off[p.at(i+1).text] || !p.is(body, "{"):
			continue
		}
		if end, ok := p.branchEnd(body); ok && !p.is(end, "else") {
			edits = append(edits, p.cutStatement(span{i, end}))
			i = end - 1
		}
	}
	return edits
}

// beginsStatement reports whether token i begins a statement that is not the body of another.
func (p *program) beginsStatement(i int) bool {
	before := p.at(i - 1)
	if p.is(p.at(i).parent, directiveOpen) {
		return false
	}
	if i == 0 || p.is(i-1, ";", "{", "}", directiveClose) {
		return true
	}
	afterHead := p.is(i-1, "else", "do") || before.text == ")" && p.is(before.mate-1, "if", "for", "foreach", "while")
	return p.at(i).startLine && before.kind != operator && before.kind != opener && !afterHead
}

// branchEnd is the token after a block, or after a simple statement that keeps to its line.
func (p *program) branchEnd(body int) (end int, ok bool) {
	if p.is(body, "{") {
		return p.next(body), p.at(body).mate > body
	}
	for end = body; end < len(p.tokens) && !p.is(end, "if", "for", "foreach", "while", "do"); end = p.next(end) {
		switch {
		case p.is(end, ";"):
			return end + 1, true
		case end > body && (p.at(end).kind == closer || p.startsAfresh(end)):
			return end, true
		}
	}
	return 0, false
}

// cutStatement also takes a semicolon that is written after one.
func (p *program) cutStatement(s span) edit {
	if p.is(s.to, ";") && p.at(s.to).place.length() > 0 && !p.is(s.to-1, ";") {
		s.to++
	}
	return p.cut(s)
}

// jsSelfTests takes out of a puzzle the statements at top level that try it out.
func jsSelfTests(p *program, start Start) (edits []edit) {
	if start != InPuzzle {
		return nil
	}
	for _, s := range p.statementsIn(span{0, len(p.tokens)}) {
		i := s.from
		isGuarded := p.spells(i, "if", "(", "require", ".", "main") && p.is(i+5, "===", "==")
		isCall := p.is(i, "main", "Puzzle", "assert", "console") && p.is(i+1, "(", ".") && !p.is(i+3, "=")
		if isGuarded && !p.holds(s, "else") || isCall {
			edits = append(edits, p.cut(s))
		}
	}
	return edits
}

// rustInactive takes out the items and statements whose attribute leaves them out of the judge's build.
func rustInactive(p *program, _ Start) (edits []edit) {
	for i := 0; i < len(p.tokens); i++ {
		if !p.spells(i, "#", "[") {
			continue
		}
		onlyIf := p.spells(i+2, "cfg", "(")
		inactive := p.spells(i+2, "test", "]") ||
			onlyIf && p.is(i+4, "test", "debug_assertions", "feature", "windows", "local", "LOCAL") ||
			onlyIf && p.spells(i+4, "not", "(", "ONLINE_JUDGE", ")")
		if !inactive {
			continue
		}
		for p.is(i-1, "]") && p.is(p.at(i-1).mate-1, "#") { // its other attributes
			i = p.at(i-1).mate - 1
		}
		end := p.rustItemEnd(i)
		edits = append(edits, p.cut(span{i, end}))
		i = end - 1
	}
	return edits
}
