package rating

var (
	// Pascal spells in words what other languages spell in brackets, or leave out.
	pascalStructure = setOf("begin end then do of var const type function procedure label forward inline " +
		"overload packed specialize generic private public")
	pascalTypes = setOf("array record set class object byte shortint smallint word integer longint longword " +
		"dword cardinal int64 qword uint64 boolean char string ansistring shortstring real single double " +
		"extended pointer text")
)

func freePascal(p *program) {
	types := set{}
	for i, t := range p.tokens {
		switch {
		case p.is(i, "program", "uses"):
			p.freePascalHeading(i)
		case t.kind == word && p.is(i+1, "=") && p.startsPascalType(i+2):
			types[t.text] = true
			p.setFree(i, i+1)
		case t.text == ".." && p.is(p.at(i).parent-1, "array"):
			p.setFree(i, i)
		}
	}
	for i, t := range p.tokens {
		// A built-in type's name is not reserved, and may be a variable's.
		declares := p.is(i-1, ":", "of", "^", "=", "packed", "<") && !p.is(i+1, ":=") || p.is(i+1, "(")
		if (pascalTypes[t.text] || types[t.text]) && declares {
			p.setFree(i, i)
		}
	}
	p.freeKeywords(pascalStructure)
	p.freeLoopWords("in")
	p.freeEntry("puzzle", p.definedWith("function", "procedure"))
}

// freePascalHeading frees a program's name, or its list of units.
func (p *program) freePascalHeading(i int) {
	end := i + 1
	for end < i+maxLookahead && (p.isWord(end) || p.is(end, ",", ".", "(", ")")) {
		end++
	}
	if p.is(end, ";") {
		p.setFree(i, end)
	}
}

func (p *program) startsPascalType(i int) bool {
	return p.is(i, "array", "record", "set", "class", "object", "packed", "specialize", "^") ||
		pascalTypes[p.at(i).text] && p.is(i+1, ";", "[")
}
