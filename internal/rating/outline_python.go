package rating

import "strings"

// plainDecorators do nothing with a function but return another.
var plainDecorators = setOf("functools lru_cache cache staticmethod classmethod property dataclass total_ordering")

// pythonLines splits a program into its logical lines.
func (p *program) pythonLines() (lines []span) {
	for i, t := range p.tokens {
		if t.startLine || i == 0 {
			lines = append(lines, span{i, i})
		}
		lines[len(lines)-1].to = i + 1
	}
	return lines
}

// A pythonStatement is a line, and the lines that are indented beneath it.
type pythonStatement struct {
	span
	head span
	body []span
}

func (p *program) pythonStatements(lines []span) (statements []pythonStatement) {
	for from := 0; from < len(lines); {
		to := from + 1
		for to < len(lines) && p.at(lines[to].from).indent > p.at(lines[from].from).indent {
			to++
		}
		whole := span{lines[from].from, lines[to-1].to}
		statements = append(statements, pythonStatement{span: whole, head: lines[from], body: lines[from+1 : to]})
		from = to
	}
	return statements
}

// cutPythonStatement leaves a pass where a block might be left empty.
func (p *program) cutPythonStatement(s span) edit {
	e := p.cut(s)
	if first := p.at(s.from); first.indent > 0 || !first.startLine || !p.endsStatement(s.to) {
		e.with = "pass"
	}
	return e
}

// pythonInactive takes out each "if DEBUG:" with no else, and what a puzzle does at top level to try itself
// out. It also takes a limit on recursion, since the judge has none.
func pythonInactive(p *program, start Start) (edits []edit) {
	off := p.switchedOff()
	var search func(lines []span, depth int)
	search = func(lines []span, depth int) {
		for _, s := range p.pythonStatements(lines) {
			i := s.from
			hasElse := p.is(s.to, "else", "elif") && p.at(s.to).indent == p.at(i).indent
			switchedOff := p.is(i, "if") && off[p.at(i+1).text] && p.is(i+2, ":")
			selfTest := depth == 0 && start == InPuzzle && p.isPythonSelfTest(s)
			setsLimit := depth == 0 && p.spells(i, "sys", ".", "setrecursionlimit", "(") && p.next(i+3) == s.to
			if (switchedOff || selfTest || setsLimit) && !hasElse {
				edits = append(edits, p.cutPythonStatement(s.span))
			} else if depth < maxOutlineDepth {
				search(s.body, depth+1)
			}
		}
	}
	search(p.pythonLines(), 0)
	return edits
}

func (p *program) isPythonSelfTest(s pythonStatement) bool {
	i := s.from
	isCall := p.is(i, "print", "main", "Puzzle") && p.is(i+1, "(") && p.next(i+1) == s.to
	isAssertion := p.is(i, "assert") && !p.holds(s.span, ";")
	return isCall || isAssertion || p.spells(i, "if", "__name__", "==") && p.at(i+3).value == "__main__"
}

func outlinePython(o *outline) { o.addPythonBlock(o.pythonLines(), scope{owner: topLevel}) }

func (o *outline) addPythonBlock(lines []span, in scope) {
	decorated, registered := -1, false // where the decorators begin, and whether one may keep its function
	for _, s := range o.pythonStatements(lines) {
		keyword := s.from
		if o.is(keyword, "async") {
			keyword++
		}
		if decorated < 0 {
			decorated = s.from
		}
		switch {
		case o.is(keyword, "@"):
			registered = registered || !plainDecorators[o.at(keyword+1).text]
			continue
		case o.is(keyword, "def", "class"):
			name := o.at(keyword + 1).text
			owner := o.add(declaration{
				span:   span{decorated, s.to},
				names:  []string{name},
				kept:   registered || in.inherits || in.isClass && strings.HasPrefix(name, "__"),
				parent: in.owner,
			})
			isClass := o.is(keyword, "class")
			inherits := isClass && o.is(keyword+2, "(") && !o.is(keyword+3, ")", "object")
			if in.depth < maxOutlineDepth {
				o.addPythonBlock(s.body, scope{owner: owner, depth: in.depth + 1, isClass: isClass, inherits: inherits})
			}
		case in.owner == topLevel && len(s.body) == 0:
			o.addPythonAssignment(s.span)
		}
		decorated, registered = -1, false
	}
}

// addPythonAssignment takes a line that gives a value to one name or to several.
func (o *outline) addPythonAssignment(line span) {
	var names []string
	i := line.from
	for ; o.isWord(i) && !pythonKeywords[o.at(i).text] && i < line.to; i += 2 {
		names = append(names, o.at(i).text)
		if !o.is(i+1, ",") {
			break
		}
	}
	equals := i + 1
	if len(names) == 1 && o.is(equals, ":") {
		for equals < line.to && !o.is(equals, "=") {
			equals = o.next(equals)
		}
	}
	if names == nil || equals >= line.to || !o.is(equals, "=") || o.holds(line, ";") {
		return
	}
	value := span{equals, line.to}
	chained := false
	for j := equals + 1; j < line.to && !o.is(j, "lambda"); j = o.next(j) {
		chained = chained || o.is(j, "=")
	}
	o.add(declaration{span: line, names: names, kept: chained || o.hasEffect(value), parent: topLevel})
}
