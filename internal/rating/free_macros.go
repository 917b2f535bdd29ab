package rating

// A macro is a #define, by the positions of its tokens.
type macro struct{ name, body, end int }

func (p *program) macros() (macros []macro) {
	for i, t := range p.tokens {
		if !p.spells(i, directiveOpen, "define") || !p.isWord(i+2) {
			continue
		}
		m := macro{i + 2, i + 3, t.mate}
		if name := p.at(m.name); p.is(m.body, "(") && p.at(m.body).offset == name.offset+len(name.text) {
			m.body = p.next(m.body)
		}
		macros = append(macros, m)
	}
	return macros
}

// freeWithMacros prices a macro like a helper function: its text once, and 1 for
// each use. One that only abbreviates a type is a type.
func freeWithMacros(p *program, d dialect) {
	macros, aliases, code := p.macros(), set{}, set{}
	for i, t := range p.tokens {
		switch {
		case t.text != directiveOpen:
		case p.is(i+1, "include", "import", "pragma", "line", "error", "warning", "undef", "endif"):
			p.setFree(i, t.mate)
		case p.is(i+1, "define"):
			p.setFree(i, i+1)
		}
	}
	for _, m := range macros {
		first := p.at(m.body).text
		alias := m.body == m.name+1 && (d.primitives[first] || d.library[first] || aliases[first])
		for i := m.body; i < m.end && alias; i++ {
			text := p.at(i).text
			alias = d.primitives[text] || d.library[text] || aliases[text] || p.is(i, "<", ">", ">>", ",", "::")
		}
		name := p.at(m.name).text
		aliases[name], code[name] = alias, code[name] || !alias
	}
	// A macro or its parameter can stand for an operator, so "a PLUS b" must not
	// be read as a declaration. They pass for numbers while types are found.
	hidden := map[int]token{}
	for _, m := range macros {
		p.tokens[m.name].free = !code[p.at(m.name).text]
		params := set{}
		for i := m.name; i < m.end; i++ {
			t := p.tokens[i]
			params[t.text] = params[t.text] || i < m.body
			if t.kind == word && params[t.text] {
				hidden[i] = t
			}
		}
	}
	for i, t := range p.tokens {
		if code[t.text] || t.kind == word && p.is(i-1, directiveOpen) {
			hidden[i] = t
		}
	}
	for i := range hidden {
		p.tokens[i].kind, p.tokens[i].text = number, "0"
	}
	d.markFree(p, aliases)
	for i, t := range hidden {
		p.tokens[i] = t
	}
}
