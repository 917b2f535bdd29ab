package rating

func outlineJavaScript(o *outline) {
	for _, s := range o.statementsIn(span{0, len(o.tokens)}) {
		keyword := s.from
		if o.is(keyword, "async") {
			keyword++
		}
		name := keyword + 1
		if o.is(name, "*") {
			name++
		}
		switch {
		case o.is(keyword, "function") && o.isWord(name):
			o.add(declaration{span: s, names: o.nameAt(name), parent: topLevel})
		case o.is(keyword, "class") && o.isWord(name):
			class := o.add(declaration{span: s, names: o.nameAt(name), parent: topLevel})
			if o.is(name+1, "{") {
				o.addJSMethods(o.inside(name+1), class)
			}
		case o.is(keyword, "const", "let", "var"):
			end := s.to
			if o.is(end-1, ";") {
				end--
			}
			if name < end {
				o.addList(s, o.partsOf(span{name, end}), topLevel)
			}
		}
	}
}

func (o *outline) addJSMethods(body span, class int) {
	for i := body.from; i < body.to; i = o.next(i) {
		if !o.isWord(i) || !o.hasBody(i) {
			continue
		}
		from := i
		for from > i-3 && o.is(from-1, "static", "async", "get", "set", "*") {
			from--
		}
		if o.is(from-1, "{", "}", ";") {
			whole := span{from, o.next(o.next(i + 1))}
			o.add(declaration{span: whole, names: o.nameAt(i), kept: calledUnnamed[o.at(i).text], parent: class})
		}
	}
}
