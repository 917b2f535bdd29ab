package rating

// topLevel stands for the module where the line of a def or a class is wanted.
const topLevel = -1

// pythonScopes knows where each token's statement and function begin and end. A line is
// known by its first token.
type pythonScopes struct {
	*program
	line     []int       // by token, its logical line
	lineEnd  map[int]int // by line, the token after it
	block    []int       // by token, the line of the innermost def or class, or topLevel
	blockEnd map[int]int // by the line of a def or class, the token after its body
	inImport []bool      // by token
}

func (p *program) pythonScopes() pythonScopes {
	n := len(p.tokens)
	s := pythonScopes{
		program:  p,
		line:     make([]int, n),
		lineEnd:  map[int]int{},
		block:    make([]int, n),
		blockEnd: map[int]int{topLevel: n},
		inImport: make([]bool, n),
	}
	open := []int{topLevel} // the blocks around the current token, innermost last
	line := 0
	importing := false
	for i, t := range p.tokens {
		if t.startLine {
			s.lineEnd[line] = i
			line = i
			open = s.closeBlocks(open, line)
		}
		if p.startsStatement(i) {
			importing = p.is(i, "import", "from")
		}
		s.line[i] = line
		s.block[i] = open[len(open)-1]
		s.inImport[i] = importing
		// A block opens at its colon, since the name and the defaults belong to the scope outside.
		if t.text == ":" && t.parent < 0 && p.is(line, "def", "class", "async") && s.block[i] != line {
			open = append(open, line)
			s.blockEnd[line] = n
		}
	}
	s.lineEnd[line] = n
	return s
}

// closeBlocks ends those of the open blocks that line is not indented beneath, and returns the rest.
func (s pythonScopes) closeBlocks(open []int, line int) []int {
	for {
		innermost := open[len(open)-1]
		if innermost == topLevel || s.at(innermost).indent < s.at(line).indent {
			return open
		}
		s.blockEnd[innermost] = line
		open = open[:len(open)-1]
	}
}

// bindings returns where name is surely not the built-in. Defining it somewhere
// is not enough: that would hide every other use of the real one.
func (s pythonScopes) bindings(name string) (bindings []span) {
	if s.isDeleted(name) {
		return nil
	}
	global := s.isDeclaredGlobal(name)
	firstCall := s.firstOwnCall()
	for i, t := range s.tokens {
		if t.text != name || s.isMember(i) {
			continue
		}
		line, block := s.line[i], s.block[i]
		switch {
		case s.isDefParameter(i):
			bindings = append(bindings, only(i), span{s.at(t.parent).mate, s.blockEnd[line]})
		case t.parent >= 0 || s.is(i-1, "lambda"):
			if s.isTarget(i) && !s.is(i+1, "=") {
				bindings = append(bindings, s.expressionScope(i)...)
			}
		case !s.isTarget(i) && !s.is(i-1, "def", "class"):
			// It is only used here.
		case s.is(block, "class"), block != topLevel && global:
			// A class's attribute hides nothing from its methods, and a function may never be called.
		case block != topLevel: // local to the whole function, wherever it is assigned
			bindings = append(bindings, span{s.lineEnd[block], s.blockEnd[block]}, only(i))
		case s.at(line).indent > 0 || s.is(line, "for"): // a global that may never be set
			bindings = append(bindings, only(i), span{s.lineEnd[line], s.indentedEnd(line)})
		case s.is(line, "def") && i < firstCall && !s.mentionedOutside(name, s.lineEnd[line], i):
			return []span{{0, len(s.tokens)}} // it is replaced before anything could use it
		case !s.is(line, "if", "while", "try"):
			bindings = append(bindings, only(i), span{s.lineEnd[line], len(s.tokens)})
		}
		const maxBindings = 64 // more add nothing, and each may cost a scan
		if len(bindings) > maxBindings && block == topLevel {
			break
		}
	}
	return bindings
}

// isDeleted reports whether a del statement mentions name, which would bring the built-in back.
func (s pythonScopes) isDeleted(name string) bool {
	for i, t := range s.tokens {
		if t.text == name && (s.is(i-1, "del") || s.is(s.line[i], "del")) {
			return true
		}
	}
	return false
}

// isDeclaredGlobal reports whether name may be in a global or nonlocal statement. It goes by the name
// being free, outside an import and a def's parameters.
func (s pythonScopes) isDeclaredGlobal(name string) bool {
	for i, t := range s.tokens {
		if t.text == name && t.free && !s.inImport[i] && !s.is(t.parent-2, "def") {
			return true
		}
	}
	return false
}

// isTarget reports whether name i is assigned, alone or in a short list.
func (s pythonScopes) isTarget(i int) bool {
	const maxList = 16
	from, to := i, i
	for from > i-maxList && s.is(from-1, ",") && s.isWord(from-2) {
		from -= 2
	}
	for to < i+maxList && s.is(to+1, ",") && s.isWord(to+2) {
		to += 2
	}
	assigned := s.is(to+1, "=") && (s.startsStatement(from) || s.is(from-1, "=", ":"))
	return assigned || s.is(from-1, "for", "lambda", "as")
}

// expressionScope is the reach of a comprehension's or a lambda's variable. It
// leaves out the first iterable and the defaults, which are evaluated outside.
func (s pythonScopes) expressionScope(i int) []span {
	after := s.findInExpression(i, ":", "in")
	if s.is(after, ":") {
		lambdaBody := span{after, s.findInExpression(after, ",", "for", ";")}
		return []span{only(i), lambdaBody}
	}
	bracket := s.at(i).parent
	element := span{bracket, s.findInExpression(bracket+1, "for")}
	scope := []span{only(i), element}
	if clause := s.findInExpression(after, "for", "if"); s.is(clause, "for", "if") {
		scope = append(scope, span{clause, s.at(bracket).mate})
	}
	return scope
}

// findInExpression returns the first of texts from token i on, or else the expression's end. It
// gives up at a distance, which only ever makes a scope too small.
func (s pythonScopes) findInExpression(i int, texts ...string) int {
	for range maxLookahead {
		if s.is(i, texts...) || s.at(i).kind == closer || s.endsStatement(i) {
			break
		}
		i = s.next(i)
	}
	return i
}

// indentedEnd is the end of the block that holds line, or that line opens.
func (s pythonScopes) indentedEnd(line int) int {
	indent := s.at(line).indent
	if s.is(line, "for") {
		indent++
	}
	i := s.lineEnd[line]
	for i < len(s.tokens) && s.tokens[i].indent >= indent {
		i = s.lineEnd[i]
	}
	return i
}

// firstOwnCall is where the module first runs a function of its own, which might
// pick up a built-in before it is replaced.
func (s pythonScopes) firstOwnCall() int {
	defined := set{}
	for i, t := range s.tokens {
		if s.is(i-1, "def", "class") {
			defined[t.text] = true
		} else if defined[t.text] && s.block[i] == topLevel {
			return i
		}
	}
	return len(s.tokens)
}

// mentionedOutside reports whether name is used before end, other than at except
// or in a function's body.
func (s pythonScopes) mentionedOutside(name string, end, except int) bool {
	for i, t := range s.tokens[:end] {
		if t.text == name && i != except && !s.is(s.block[i], "def") {
			return true
		}
	}
	return false
}
