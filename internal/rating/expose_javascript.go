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

// jsSearch is what exposeJavaScript knows of a whole program while it looks at each token.
type jsSearch struct {
	files
	functions set // the names that hold a function and nothing else
	caught    set // the names of the errors that have been caught so far
}

func exposeJavaScript(p *program) exposure {
	e := sealed
	for name, level := range jsGlobals {
		if level > e && p.unbound(name, p.jsBindings(name), p.isKeyOrMethod) {
			e = level
		}
	}
	s := jsSearch{files: p.files(), functions: p.jsFunctions(), caught: set{}}
	return max(e, p.highest(s.exposureAt))
}

// isKeyOrMethod reports whether name i is being defined in an object or a class, and so is no use of a global.
func (p *program) isKeyOrMethod(i int) bool {
	key := p.is(i-1, "{", ",") && p.is(i+1, ":")
	method := p.hasBody(i) && !p.at(p.next(i+1)).startLine
	return key || method
}

func (s jsSearch) exposureAt(i int, t token) exposure {
	switch {
	case s.spells(i, "catch", "("):
		s.caught[s.at(i+2).text] = true
		return leaksNames
	case t.text == "require" && !s.isMember(i) && !s.is(i+1, "."):
		return exposedIf(!t.free && !jsModules[trimNodePrefix(s.at(i+2).value)], runsText)
	case t.kind == quoted && s.is(i-1, "from", "import") && t.free:
		return exposedIf(!jsModules[trimNodePrefix(t.value)], runsText)
	case s.spells(i, "import", "("), s.reachesIntoGlobals(i):
		return runsText
	case t.kind == quoted && s.is(i-1, "[") && (s.isWord(i-2) || s.at(i-2).kind == closer):
		return s.quotedMemberExposure(i)
	case jsOpeners[t.text] && !t.free:
		return s.opens(i)
	case s.isMember(i):
		return s.memberExposure(i)
	case t.text == "in" && t.free && !s.definesMethod(i): // a loop over an object's keys
		return leaksNames
	}
	return s.functionExposure(i, t)
}

func (s jsSearch) reachesIntoGlobals(i int) bool {
	return s.is(i, "globalThis", "global") && (s.is(i+1, "[") || s.is(i+2, "eval", "Function"))
}

// quotedMemberExposure judges the string in x["name"]. One made of pieces, as in
// x["constr" + "uctor"], may be any name.
func (s jsSearch) quotedMemberExposure(i int) exposure {
	if s.is(i+1, "+") && s.isQuoted(i+2) && s.is(i+3, "]") {
		return runsText
	}
	name := s.at(i).value
	return max(jsMembers[name], jsGlobals[name])
}

// memberExposure judges the name in x.name.
func (s jsSearch) memberExposure(i int) exposure {
	level := jsMembers[s.at(i).text]
	if !s.is(i, "stack", "caller", "binding") {
		return exposedIf(!s.is(i+1, "===", "!=="), level)
	}
	// As a rule these are fields of the source's own, so they count only on an error or a function.
	object := s.at(i - 2)
	isError := s.caught[object.text] || s.is(object.mate-1, "Error")
	return exposedIf(isError || s.functions[object.text], level)
}
