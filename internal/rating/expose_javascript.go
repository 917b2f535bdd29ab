package rating

import "strings"

var (
	// Modules that neither run text nor show the source.
	jsModules = setOf("fs readline readline/promises assert util os path events stream buffer process perf_hooks")
	jsGlobals = signsOf("", "__filename __dirname", "eval Function WebAssembly")
	jsMembers = signsOf("keys entries stringify name message getOwnPropertyNames ownKeys",
		"callee caller stack captureStackTrace", "constructor mainModule binding dlopen _compile")
	jsOpeners = setOf("readFileSync readFile openSync createReadStream")
	// These call the function they are given, and do nothing else with it.
	jsCallers = setOf("map flatMap filter reduce reduceRight forEach some every find findIndex findLast " +
		"findLastIndex sort toSorted from on once then replace replaceAll question setTimeout setImmediate")
	jsStringers = setOf("String concat RegExp escape encodeURI encodeURIComponent btoa exec test")
)

func trimNodePrefix(module string) string { return strings.TrimPrefix(module, "node:") }

func exposeJavaScript(p *program) exposure {
	f, functions := p.files(), p.jsFunctions()
	e := sealed
	for name, level := range jsGlobals {
		// A method or a key is no use of the global.
		property := func(i int) bool {
			return p.is(i-1, "{", ",") && p.is(i+1, ":") || p.is(i+1, "(") && p.is(p.next(i+1), "{") && !p.at(p.next(i+1)).startLine
		}
		if level > e && p.unbound(name, p.jsBindings(name), property) {
			e = level
		}
	}
	errors := set{}
	return max(e, p.highest(func(i int, t token) exposure {
		switch {
		case p.spells(i, "catch", "("):
			errors[p.at(i+2).text] = true
			return leaksNames
		case t.text == "require" && !p.isMember(i) && !p.is(i+1, "."):
			return exposedIf(!t.free && !jsModules[trimNodePrefix(p.at(i+2).value)], runsText)
		case t.kind == quoted && p.is(i-1, "from", "import") && t.free:
			return exposedIf(!jsModules[trimNodePrefix(t.value)], runsText)
		case p.spells(i, "import", "("), p.is(i, "globalThis", "global") && (p.is(i+1, "[") || p.is(i+2, "eval", "Function")):
			return runsText
		case t.kind == quoted && p.is(i-1, "[") && (p.isWord(i-2) || p.at(i-2).kind == closer): // x["constr" + "uctor"]
			return max(jsMembers[t.value], jsGlobals[t.value], exposedIf(p.is(i+1, "+") && p.at(i+2).kind == quoted && p.is(i+3, "]"), runsText))
		case jsOpeners[t.text] && !t.free:
			return f.opens(i)
		case p.isMember(i) && p.is(i, "stack", "caller", "binding"): // fields of the source's own, as a rule
			return exposedIf(errors[p.at(i-2).text] || p.is(p.at(i-2).mate-1, "Error") || functions[p.at(i-2).text], jsMembers[t.text])
		case p.isMember(i):
			return exposedIf(!p.is(i+1, "===", "!=="), jsMembers[t.text])
		case t.kind == word && p.is(t.parent, "{") && p.is(i-1, "{", ",", "}") && p.is(i+1, "(") && p.is(p.next(i+1), "{"):
			return exposedIf(!p.is(i, "if", "for", "while", "switch", "with"), leaksComments) // a method
		case t.text == "in" && t.free:
			return leaksNames
		case functions[t.text] && !p.is(i-1, "function", "class", "new") && !p.is(i+1, "(", "=", ":") && !t.free:
			return p.functionUse(i, i)
		case t.text == "(" && !p.isWord(i-1) && p.startsFunction(i+1) && !p.is(p.next(i), "(", "=>"):
			return p.functionUse(i, t.mate)
		case p.startsFunction(i) && (!p.is(i-1, "=", "(") || p.is(i-1, "(") && p.isWord(i-2)):
			return p.literalUse(i)
		}
		return sealed
	}))
}

func (p *program) startsFunction(i int) bool {
	return p.is(i, "function", "class") || (p.isWord(i) || p.is(i, "(")) && p.is(p.next(i), "=>")
}

// jsFunctions returns the names that hold a function and nothing else.
func (p *program) jsFunctions() set {
	functions, other := set{}, set{}
	for i, t := range p.tokens {
		switch {
		case t.kind != word || p.isMember(i):
		case p.is(i-1, "function", "class"), p.is(i+1, "=") && p.startsFunction(i+2):
			functions[t.text] = true
		case p.is(i+1, "=") && functions[p.at(i+2).text] && (p.is(i+3, ";", ",") || p.endsStatement(i+3)):
			functions[t.text] = true
		case p.is(i-1, "let", "const", "var"), p.is(i+1, "=", "=>"), p.isParameter(i):
			other[t.text] = true
		}
	}
	for name := range other {
		if name != "Puzzle" {
			delete(functions, name)
		}
	}
	return functions
}

func (p *program) isParameter(i int) bool {
	list := p.at(i).parent
	after := p.next(list)
	return p.is(list, "(") && p.is(i-1, "(", ",", "...") &&
		(p.is(after, "=>") || p.is(after, "{") && !p.is(list-1, "if", "while", "for", "switch", "with"))
}

// functionUse judges a function that is used as a value, in tokens from through
// to. As a string it is its source, comments and all.
func (p *program) functionUse(from, to int) exposure {
	parent := p.at(from).parent
	switch {
	case p.is(from-1, "+", "+=", holeOpen) && !p.is(to+1, ".", "["), p.is(to+1, "+"),
		p.is(to+1, ".") && p.is(to+2, "toString", "toLocaleString", "name"),
		p.is(to+1, ")") && jsStringers[p.at(parent-1).text],
		p.is(parent, "[") && p.is(to+1, "]") && (p.is(to+2, "+") || p.is(parent-1, "+") || p.is(to+3, "join", "toString")):
		return readsText
	case p.is(parent, "(") && jsCallers[p.at(parent-1).text]:
		return sealed
	}
	return leaksComments
}

// literalUse judges a function written in place, whose end is not known.
func (p *program) literalUse(i int) exposure {
	parent := p.at(i).parent
	switch {
	case p.is(i-1, "+", "+=", holeOpen), p.is(i-1, "(") && jsStringers[p.at(i-2).text]:
		return readsText
	case p.is(parent, "(") && jsCallers[p.at(parent-1).text], !p.is(i-1, "(", "[", ",", ":", "return"):
		return sealed
	}
	return leaksComments
}

// jsBindings returns the blocks in which the source declares name. Declarations
// are hoisted, so nothing in such a block can see the global.
func (p *program) jsBindings(name string) (ranges [][2]int) {
	around := func(bracket int) [2]int {
		if bracket < 0 {
			return [2]int{0, len(p.tokens)}
		}
		return [2]int{bracket, p.at(bracket).mate}
	}
	for i, t := range p.tokens {
		if t.text != name {
			continue
		}
		statement := p.is(i-2, ";", "{", "}") || i == 1 || p.at(i-1).startLine && p.at(i-2).kind != operator
		switch {
		case p.is(i-1, "function") && (!statement || p.is(t.parent, "(", "[")):
			ranges = append(ranges, [2]int{i, p.next(p.next(i + 1))})
		case p.is(t.parent, "(") && (p.is(i-1, "let", "const", "var") || p.isParameter(i)):
			body := p.next(t.parent)
			if p.is(body, "=>") {
				body++
			}
			ranges = append(ranges, [2]int{t.parent, p.expressionEnd(body)})
		case p.is(i-1, "function", "let", "const", "var", "class"):
			ranges = append(ranges, around(t.parent))
		case p.is(i+1, "=>"):
			ranges = append(ranges, [2]int{i, p.expressionEnd(i + 2)})
		}
	}
	return ranges
}

// expressionEnd is the end of the block, or of the short expression, at i.
func (p *program) expressionEnd(i int) int {
	if p.is(i, "{") {
		return p.next(i)
	}
	for range 4 * maxTypeNames {
		if i = p.next(i); p.is(i, ",", ";") || p.at(i).kind == closer || p.endsStatement(i) {
			break
		}
	}
	return i
}
