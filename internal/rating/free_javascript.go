package rating

var (
	jsDeclarers = setOf("var const class extends export")
	jsLibrary   = setOf("Math Number String Array Object JSON BigInt console process")
)

func freeJavaScript(p *program) {
	modules := set{}
	for name := range jsLibrary {
		modules[name] = true
	}
	for i, t := range p.tokens {
		switch {
		case p.isMember(i):
		case jsDeclarers[t.text] && !p.is(i+1, ":", "("):
			p.setFree(i, i)
			if p.is(i, "class", "extends") && p.is(i+2, "{", "extends") {
				p.setFree(i, i+1)
			}
		case t.text == "function" && (p.isWord(i+1) || p.is(i+1, "*")):
			p.setFree(i, i)
		case p.is(i, "let", "static", "async") && p.isWord(i+1) && !p.at(i+1).startLine && !p.is(i+1, "in", "of", "instanceof"),
			t.text == "let" && p.is(i+1, "[", "{") && p.is(p.next(i+1), "=", "of", "in"):
			p.setFree(i, i) // these words can also be variables
		case t.value == "use strict" && i == 0:
			p.setFree(i, i)
		case t.text == "import" && !p.is(i+1, "(", ".", ":"):
			p.freeImport(i, modules)
		case p.spells(i, "require", "(") && p.at(i+2).kind == quoted && p.is(i+3, ")"):
			p.freeRequire(i, modules)
		case p.spells(i, "module", ".", "exports", "=", "{", "Puzzle", "}"):
			p.setFree(i, i+6)
		}
	}
	p.freeLoopWords("of", "in")
	p.freeQualifiers(modules)
	p.freeEntry("main", func(i int) (int, int, bool) {
		switch {
		case p.is(i-1, "function"):
			return p.paramsAfter(i)
		case p.spells(i+1, "=", "function"):
			return p.paramsAfter(i + 2)
		case p.is(i+1, "=") && p.is(i+3, "=>") && p.isWord(i+2):
			return i + 2, i + 3, true
		case p.spells(i+1, "=", "(") && p.is(p.next(i+2), "=>"):
			p.setFree(p.next(i+2), p.next(i+2))
			return p.paramsAfter(i + 1)
		}
		return 0, 0, false
	})
}

// Module names are short. A longer one is a table, to be read from the error.
func (p *program) isModuleName(i int) bool {
	return p.at(i).kind == quoted && len(p.at(i).value) <= longName
}

func (p *program) freeImport(i int, modules set) {
	end := i + 1
	for end < i+4*maxTypeNames && (p.isWord(end) || p.is(end, "{", "}", ",", "*")) {
		end++
	}
	if p.isModuleName(end) {
		p.setFree(i, end)
		modules[p.at(end-2).text] = p.isWord(end - 2)
	}
}

// freeRequire frees require("fs"), with the names it is assigned to.
func (p *program) freeRequire(i int, modules set) {
	if !p.isModuleName(i+2) || !jsModules[trimNodePrefix(p.at(i+2).value)] {
		return
	}
	p.setFree(i, i+3)
	target := p.at(i - 2).mate
	if !p.is(i-1, "=") || !p.is(target-1, "const", "let", "var") || p.is(i+4, ".", "[", "(") || i-target > 4*maxTypeNames {
		return
	}
	for j := target; j < i; j++ {
		if p.is(j, "=") && j < i-1 { // a default value is code
			return
		}
	}
	p.setFree(target, i-1)
	modules[p.at(target).text] = p.isWord(target)
}
