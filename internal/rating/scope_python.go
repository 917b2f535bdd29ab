package rating

// pythonScopes knows where each token's statement and function begin and end.
type pythonScopes struct {
	*program
	line    []int       // by token, the start of its logical line
	lineEnd map[int]int // by start of line
	block   []int       // by token, the line of the innermost def or class, or -1
	end     map[int]int // by line of a def or class
	imports []bool      // by token, whether it is in an import
}

func (p *program) pythonScopes() pythonScopes {
	n := len(p.tokens)
	s := pythonScopes{p, make([]int, n), map[int]int{}, make([]int, n), map[int]int{-1: n}, make([]bool, n)}
	open, line, importing := []int{-1}, 0, false
	for i, t := range p.tokens {
		if t.startLine {
			s.lineEnd[line], line = i, i
			for len(open) > 1 && p.at(open[len(open)-1]).indent >= t.indent {
				s.end[open[len(open)-1]] = i
				open = open[:len(open)-1]
			}
		}
		if p.startsStatement(i) {
			importing = p.is(i, "import", "from")
		}
		s.line[i], s.block[i], s.imports[i] = line, open[len(open)-1], importing
		// The name and the defaults belong to the scope outside.
		if t.text == ":" && t.parent < 0 && p.is(line, "def", "class", "async") && open[len(open)-1] != line {
			open = append(open, line)
			s.end[line] = n
		}
	}
	s.lineEnd[line] = n
	return s
}

// bindings returns where name is surely not the built-in. Defining it somewhere
// is not enough: that would hide every other use of the real one.
func (s pythonScopes) bindings(name string) (ranges [][2]int) {
	firstCall, global := s.firstOwnCall(), false
	for i, t := range s.tokens {
		switch start := s.line[i]; {
		case t.text != name:
		case s.is(i-1, "del"), s.is(start, "del"):
			return nil
		case t.free && !s.imports[i] && !s.is(t.parent-2, "def"):
			global = true
		}
	}
	for i, t := range s.tokens {
		if t.text != name || s.isMember(i) {
			continue
		}
		line, block := s.line[i], s.block[i]
		inDef := s.is(t.parent-2, "def") && s.is(i-1, "(", ",", "*", "**")
		switch {
		case inDef:
			ranges = append(ranges, [2]int{i, i + 1}, [2]int{s.at(t.parent).mate, s.end[line]})
		case t.parent >= 0 || s.is(i-1, "lambda"):
			if s.isTarget(i) && !s.is(i+1, "=") {
				ranges = append(ranges, s.expressionScope(i)...)
			}
		case !s.isTarget(i) && !s.is(i-1, "def", "class"), s.is(block, "class"), block >= 0 && global:
		case block >= 0: // local to the whole function, wherever it is assigned
			ranges = append(ranges, [2]int{s.lineEnd[block], s.end[block]}, [2]int{i, i + 1})
		case s.at(line).indent > 0 || s.is(line, "for"): // a global that may never be set
			ranges = append(ranges, [2]int{i, i + 1}, [2]int{s.lineEnd[line], s.indentedEnd(line)})
		case s.is(line, "def") && i < firstCall && !s.mentionedOutside(name, s.lineEnd[line], i):
			return [][2]int{{0, len(s.tokens)}}
		case !s.is(line, "if", "while", "try"):
			ranges = append(ranges, [2]int{i, i + 1}, [2]int{s.lineEnd[line], len(s.tokens)})
		}
		const maxBindings = 64 // more add nothing, and each may cost a scan
		if len(ranges) > maxBindings && block < 0 {
			break
		}
	}
	return ranges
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
	return s.is(from-1, "for", "lambda", "as") || s.is(to+1, "=") && (s.startsStatement(from) || s.is(from-1, "=", ":"))
}

// expressionScope is the reach of a comprehension's or a lambda's variable. It
// leaves out the first iterable and the defaults, which are evaluated outside.
func (s pythonScopes) expressionScope(i int) [][2]int {
	// find gives up at a distance, which only ever makes a scope too small.
	find := func(j int, texts ...string) int {
		for range 4 * maxTypeNames {
			if s.is(j, texts...) || s.at(j).kind == closer || s.endsStatement(j) {
				break
			}
			j = s.next(j)
		}
		return j
	}
	parent, own := s.at(i).parent, [2]int{i, i + 1}
	after := find(i, ":", "in")
	if s.is(after, ":") {
		return [][2]int{own, {after, find(after, ",", "for", ";")}}
	}
	ranges := [][2]int{own, {parent, find(parent+1, "for")}}
	if rest := find(after, "for", "if"); s.is(rest, "for", "if") {
		ranges = append(ranges, [2]int{rest, s.at(parent).mate})
	}
	return ranges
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
		} else if defined[t.text] && s.block[i] < 0 {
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
