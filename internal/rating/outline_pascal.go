package rating

var pascalSections = setOf("var const type label function procedure operator begin uses")

// outlinePascal reads the declarations before the main block. It gives up on classes, whose methods are
// declared in one place and written in another.
func outlinePascal(o *outline) {
	if o.mentions(setOf("class object interface operator")) {
		return
	}
	for i := 0; i < len(o.tokens) && !o.is(i, "begin"); {
		switch {
		case o.is(i, "function", "procedure"):
			end := o.pascalRoutineEnd(i)
			o.add(declaration{span: span{i, end}, names: o.nameAt(i + 1), parent: topLevel})
			i = end
		case o.is(i, "var", "const", "type"):
			i = o.addPascalSection(i)
		default:
			i = o.next(i)
		}
	}
}

// pascalStatementEnd is the token after the next semicolon that is in no block or record.
func (p *program) pascalStatementEnd(i int) int {
	depth, inRecord := 0, false
	for ; i < len(p.tokens); i = p.next(i) {
		switch {
		case p.is(i, "record"):
			inRecord = true
			depth++
		case p.is(i, "begin", "try", "asm"), p.is(i, "case") && !inRecord: // a record's case has no end
			depth++
		case p.is(i, "end"):
			depth--
		case p.is(i, ";") && depth <= 0:
			return i + 1
		}
	}
	return len(p.tokens)
}

// pascalRoutineEnd steps over a heading, local declarations and routines, and a body.
func (p *program) pascalRoutineEnd(i int) int {
	for unfinished := 0; i < len(p.tokens); {
		if p.is(i, "function", "procedure") {
			unfinished++
		} else if p.is(i, "begin", "asm", "forward", "external") {
			unfinished--
		}
		i = p.pascalStatementEnd(i)
		if unfinished == 0 {
			break
		}
	}
	return i
}

// addPascalSection adds a var, const or type with its entries, and returns the token after them.
func (o *outline) addPascalSection(keyword int) int {
	section := o.add(declaration{parent: topLevel})
	var names []string
	i := keyword + 1
	for o.isWord(i) && !pascalSections[o.at(i).text] {
		entry := span{i, o.pascalStatementEnd(i)}
		head := span{i, i + 1}
		for head.to+2 < entry.to && o.is(head.to, ",") {
			head.to += 2
		}
		declared := o.wordsIn(head)
		if o.is(head.to+1, "(") { // an enumeration
			declared = append(declared, o.wordsIn(o.inside(head.to+1))...)
			o.add(declaration{span: entry, names: declared, parent: section})
		} else {
			o.addList(entry, o.partsOf(head), section)
		}
		names = append(names, declared...)
		i = entry.to
	}
	o.declarations[section].span = span{keyword, i}
	o.declarations[section].names = names
	return i
}
