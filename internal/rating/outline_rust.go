package rating

func outlineRust(o *outline) {
	o.addRustItems(scope{span: span{0, len(o.tokens)}, owner: topLevel})
}

// rustItemEnd is the token after the item or the statement that begins at i.
func (p *program) rustItemEnd(i int) int {
	needsSemicolon := false
	for ; i < len(p.tokens) && p.at(i).kind != closer; i = p.next(i) {
		switch {
		case p.is(i, ";"):
			return i + 1
		case p.is(i, "use", "let", "static"), p.is(i, "const") && p.is(i+2, ":") && !p.is(i-1, "<", ","):
			needsSemicolon = true
		case p.is(i, "{") && !needsSemicolon && !p.is(p.next(i), "else"):
			return p.next(i)
		}
	}
	return i
}

func (o *outline) addRustItems(in scope) {
	for from := in.from; from < in.to; {
		item := span{from, min(max(o.rustItemEnd(from), from+1), in.to)}
		o.addRustItem(item, in)
		from = item.to
	}
}

func (o *outline) addRustItem(item span, in scope) {
	keyword := item.from
	for keyword < item.to && (o.is(keyword, "#", "[", "pub", "(", "unsafe") || o.spells(keyword, "const", "fn")) {
		keyword = o.next(keyword)
	}
	name := keyword + 1
	if o.is(name, "mut", "!") {
		name++
	}
	d := declaration{span: item, names: o.nameAt(name), parent: in.owner}
	var body span
	if o.is(item.to-1, "}") {
		body = o.inside(o.at(item.to - 1).mate)
	}
	hasItems := false
	switch o.at(keyword).text {
	case "fn", "const", "static", "struct", "enum", "type", "macro_rules":
	case "trait": // Its methods are called without its name.
		for i := body.from; i < body.to; i = o.next(i) {
			if o.is(i, "fn") {
				d.names = append(d.names, o.at(i+1).text)
			}
		}
	case "mod": // Its macros and its impls need no path.
		d.kept = true
		hasItems = true
	case "impl":
		head := span{keyword, max(keyword, body.from)}
		d.names = o.rustImplNames(head)
		d.kept = d.names == nil
		hasItems = !o.holds(head, "for")
	default:
		return
	}
	owner := o.add(d)
	if hasItems && in.depth < maxOutlineDepth {
		o.addRustItems(scope{span: body, owner: owner, depth: in.depth + 1})
	}
}

// rustImplNames is the last of the program's own types that an impl's head names: the type that it is for,
// or else the trait.
func (o *outline) rustImplNames(head span) (names []string) {
	for i := head.from; i < head.to && !o.is(i, "where"); i++ {
		if end, ok := o.anglesEnd(i); ok {
			i = end
		} else if o.ownTypes[o.at(i).text] {
			names = o.nameAt(i)
		}
	}
	return names
}
