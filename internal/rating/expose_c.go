package rating

import "regexp"

var (
	cSigns = signsOf("",
		"__func__ __FUNCTION__ __PRETTY_FUNCTION__ __FILE__ __BASE_FILE__ __FILE_NAME__ __builtin_FUNCTION "+
			"__builtin_FILE __builtin_dump_struct __STRING __assert_fail source_location typeid stacktrace "+
			"backtrace_symbols dladdr __cxa_current_exception_type",
		"asm __asm __asm__ popen execl execlp execle execv execve execvp dlopen dlsym mprotect PROT_EXEC")
	cOpeners = setOf("fopen freopen open openat ifstream fstream")
	hexName  = regexp.MustCompile(`^[xX]?[0-9a-fA-F]{8,}[uUlL]*$`)
)

func exposeC(p *program) exposure {
	f := p.files()
	own := p.cDefinitions()
	callsLibrary := func(i int) bool {
		declared := p.at(i-1).free && !p.is(i-1, "::") // it follows a type
		return p.is(i+1, "(") && !declared && !own[p.at(i).text] && !p.isMember(i)
	}
	return max(exposeMacros(p), p.highest(func(i int, t token) exposure {
		switch {
		case p.spells(i, directiveOpen, "embed"):
			return readsText
		case p.is(i, "ifstream", "fstream") && p.isWord(i+1):
			return exposedIf(p.is(i+2, "(", "{") && !f.isData(i+3), readsText)
		case t.text == "open" && p.isMember(i):
			return exposedIf(p.is(i+1, "(") && p.isQuoted(i+2) && !f.isData(i+2), readsText)
		case t.text == "system":
			return exposedIf(callsLibrary(i) && p.at(i+2).value != "pause", runsText)
		case cOpeners[t.text]:
			return exposedIf(callsLibrary(i), f.opens(i))
		}
		return cSigns[t.text]
	}))
}

// cDefinitions returns the names of the global variables, and of the functions that have a body. A
// prototype alone could be libc's.
func (p *program) cDefinitions() set {
	names := set{}
	for i, t := range p.tokens {
		followsType := p.at(i-1).free && !p.is(i-1, "->")
		if t.kind == word && t.parent < 0 && followsType && (!p.is(i+1, "(") || p.hasBody(i)) {
			names[t.text] = true
		}
	}
	return names
}

// exposeMacros looks for the two operators by which a macro gets at text: # and ##.
func exposeMacros(p *program) exposure {
	macros := p.macros()
	uses := map[string]int{}
	for _, t := range p.tokens {
		uses[t.text]++
	}
	for _, m := range macros {
		uses[p.at(m.name).text]-- // a definition is no use
	}
	pastes := uses["##"] > 0
	e := sealed
	for _, m := range macros {
		// Pasting can call a macro that is never named.
		mayBeUsed := pastes || uses[p.at(m.name).text] > 0
		if mayBeUsed && p.stringifies(m) {
			e = readsText
		}
	}
	if pastes {
		e = max(e, exposePasting(p, macros))
	}
	return e
}

func (p *program) stringifies(m macro) bool {
	for i := m.body; i < m.end; i++ {
		if p.is(i, "#") {
			return true
		}
	}
	return false
}

// exposePasting looks for words from which ## can make a number, or put one of cSigns together.
func exposePasting(p *program, macros []macro) exposure {
	names := set{}
	for _, m := range macros {
		names[p.at(m.name).text] = true
	}
	e := sealed
	pieces := set{} // the words in a directive, or among a macro's arguments
	for _, t := range p.tokens {
		if t.kind == word && (p.is(t.parent, directiveOpen) || names[p.at(t.parent-1).text]) {
			pieces[t.text] = true
			e = max(e, exposedIf(hexName.MatchString(t.text), readsText))
		}
	}
	for sign, level := range cSigns {
		e = max(e, exposedIf(canSpell(sign, pieces), level))
	}
	return e
}

// canSpell reports whether name can be put together from pieces.
func canSpell(name string, pieces set) bool {
	reached := make([]bool, len(name)+1) // by the length of a prefix, whether that can be
	reached[0] = true
	for to := range reached {
		for from := range to {
			reached[to] = reached[to] || reached[from] && pieces[name[from:to]]
		}
	}
	return reached[len(name)]
}
