package rating

// A macro is a #define, by the positions of its tokens.
type macro struct{ name, body, end int }

func (p *program) macros() (macros []macro) {
	for i, t := range p.tokens {
		if !p.spells(i, directiveOpen, "define") || !p.isWord(i+2) {
			continue
		}
		m := macro{name: i + 2, body: i + 3, end: t.mate}
		// A parenthesis opens a list of parameters only if it touches the name.
		name := p.at(m.name)
		if p.is(m.body, "(") && p.at(m.body).offset == name.offset+len(name.text) {
			m.body = p.next(m.body)
		}
		macros = append(macros, m)
	}
	return macros
}

// freeWithMacros prices a macro like a helper function: its text once, and 1 for
// each use. One that only abbreviates a type is a type.
func freeWithMacros(p *program, d dialect) {
	p.freeDirectives()
	macros := p.macros()
	aliases := set{} // the macros whose latest definition is a type
	code := set{}    // the macros that have any other definition
	for _, m := range macros {
		name := p.at(m.name).text
		aliases[name] = p.abbreviatesType(m, d, aliases)
		if !aliases[name] {
			code[name] = true
		}
	}
	for _, m := range macros {
		p.tokens[m.name].free = !code[p.at(m.name).text]
	}
	// A macro or its parameter can stand for an operator, so "a PLUS b" must not
	// be read as a declaration. They pass for numbers while types are found.
	hidden := p.preprocessorWords(macros, code)
	for i := range hidden {
		p.tokens[i].kind = number
		p.tokens[i].text = "0"
	}
	d.markFree(p, aliases)
	for i, t := range hidden {
		p.tokens[i] = t
	}
}

// freeDirectives frees the directives that hold no code, and the word define.
func (p *program) freeDirectives() {
	for i, t := range p.tokens {
		if t.text != directiveOpen {
			continue
		}
		switch p.at(i + 1).text {
		case "include", "import", "pragma", "line", "error", "warning", "undef", "endif":
			p.setFree(i, t.mate)
		case "define":
			p.setFree(i, i+1)
		}
	}
}

func (p *program) abbreviatesType(m macro, d dialect, aliases set) bool {
	namesType := func(i int) bool {
		text := p.at(i).text
		return d.primitives[text] || d.library[text] || aliases[text]
	}
	hasParams := m.body != m.name+1
	if hasParams || !namesType(m.body) {
		return false
	}
	for i := m.body; i < m.end; i++ {
		if !namesType(i) && !p.is(i, "<", ">", ">>", ",", "::") {
			return false
		}
	}
	return true
}

// preprocessorWords returns, by position, the tokens that the compiler proper never sees: a macro's name
// and parameters in its definition, each use of a macro that is code, and the names of directives.
func (p *program) preprocessorWords(macros []macro, code set) map[int]token {
	words := map[int]token{}
	for _, m := range macros {
		head := set{}
		for i := m.name; i < m.end; i++ {
			t := p.tokens[i]
			if i < m.body {
				head[t.text] = true
			}
			if t.kind == word && head[t.text] {
				words[i] = t
			}
		}
	}
	for i, t := range p.tokens {
		if code[t.text] || t.kind == word && p.is(i-1, directiveOpen) {
			words[i] = t
		}
	}
	return words
}
