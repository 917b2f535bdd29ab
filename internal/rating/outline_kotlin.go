package rating

func outlineKotlin(o *outline) {
	o.addKotlinItems(scope{span: span{0, len(o.tokens)}, owner: topLevel})
}

func (o *outline) addKotlinItems(in scope) {
	from := in.from // where the present declaration begins, with any annotations on the lines before it
	for _, s := range o.statementsIn(in.span) {
		keyword := o.kotlinKeyword(s)
		if keyword >= s.to {
			continue
		}
		s.from, from = from, s.to
		modifiers := span{s.from, keyword}
		if o.holds(modifiers, "operator") || o.holds(modifiers, "override") || !kotlinDeclarers[o.at(keyword).text] {
			continue
		}
		name := o.kotlinName(span{keyword, s.to})
		d := declaration{span: s, names: o.nameAt(name), parent: in.owner}
		d.kept = !o.isWord(name) || o.is(keyword, "val", "var") && o.hasEffect(span{name + 1, s.to})
		owner := o.add(d)
		hasMembers := o.is(keyword, "class", "object") && o.is(s.to-1, "}") && !o.holds(modifiers, "enum")
		if hasMembers && in.depth < maxOutlineDepth {
			o.addKotlinItems(scope{span: o.inside(o.at(s.to - 1).mate), owner: owner, depth: in.depth + 1})
		}
	}
}

// kotlinKeyword steps over a statement's annotations and modifiers.
func (p *program) kotlinKeyword(s span) int {
	i := s.from
	for ; i < s.to; i = p.next(i) {
		inAnnotation := p.is(i, "@") || p.is(i-1, "@") || p.is(i-2, "@") && p.is(i, "(")
		if !inAnnotation && !kotlinModifiers[p.at(i).text] {
			break
		}
	}
	return i
}

// kotlinName steps from a declaration's keyword over its type parameters and its receiver.
func (p *program) kotlinName(s span) int {
	name := s.from + 1
	if end, ok := p.anglesEnd(name); ok {
		name = end + 1
	}
	for name < s.to {
		after := name + 1
		if end, ok := p.anglesEnd(after); ok {
			after = end + 1
		}
		if !p.is(after, ".", "?.") {
			break
		}
		name = after + 1
	}
	return name
}
