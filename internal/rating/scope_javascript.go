package rating

// jsBindings returns the blocks in which the source declares name. Declarations
// are hoisted, so nothing in such a block can see the global.
func (p *program) jsBindings(name string) (bindings []span) {
	for i, t := range p.tokens {
		if t.text != name {
			continue
		}
		switch {
		case p.is(i-1, "function") && p.isFunctionExpression(i): // its name is known only inside it
			body := p.next(i + 1)
			bindings = append(bindings, span{i, p.next(body)})
		case p.is(t.parent, "(") && (p.is(i-1, "let", "const", "var") || p.isParameter(i)):
			body := p.next(t.parent)
			if p.is(body, "=>") {
				body++
			}
			bindings = append(bindings, span{t.parent, p.expressionEnd(body)})
		case p.is(i-1, "function", "let", "const", "var", "class"):
			bindings = append(bindings, p.blockAround(i))
		case p.is(i+1, "=>"):
			bindings = append(bindings, span{i, p.expressionEnd(i + 2)})
		}
	}
	return bindings
}

// isFunctionExpression reports whether the function whose name is token i is a value, and not a statement.
func (p *program) isFunctionExpression(i int) bool {
	keyword := i - 1
	startsLine := p.at(keyword).startLine && p.at(keyword-1).kind != operator
	startsStatement := keyword == 0 || startsLine || p.is(keyword-1, ";", "{", "}")
	return !startsStatement || p.is(p.at(i).parent, "(", "[")
}

func (p *program) isParameter(i int) bool {
	list := p.at(i).parent
	if !p.is(list, "(") || !p.is(i-1, "(", ",", "...") {
		return false
	}
	after := p.next(list)
	return p.is(after, "=>") || p.is(after, "{") && !p.is(list-1, jsBlockWords...)
}

// blockAround is the innermost bracket around token i, or the whole program.
func (p *program) blockAround(i int) span {
	bracket := p.at(i).parent
	if bracket < 0 {
		return span{0, len(p.tokens)}
	}
	return span{bracket, p.at(bracket).mate}
}

// expressionEnd is the end of the block, or of the short expression, at i.
func (p *program) expressionEnd(i int) int {
	if p.is(i, "{") {
		return p.next(i)
	}
	for range maxLookahead {
		i = p.next(i)
		if p.is(i, ",", ";") || p.at(i).kind == closer || p.endsStatement(i) {
			break
		}
	}
	return i
}
