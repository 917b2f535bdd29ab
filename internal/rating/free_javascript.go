package rating

import (
	"maps"
	"strings"
)

var (
	jsDeclarers = setOf("var const class extends export")
	jsLibrary   = setOf("Math Number String Array Object JSON BigInt console process")
	// jsModules are those that run no text.
	jsModules = setOf(jsModuleNames)
)

const jsModuleNames = "fs readline readline/promises assert util os path events stream buffer process perf_hooks"

func trimNodePrefix(module string) string { return strings.TrimPrefix(module, "node:") }

func freeJavaScript(p *program) {
	modules := maps.Clone(jsLibrary)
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
		case p.isJSModifier(i):
			p.setFree(i, i)
		case t.value == "use strict" && i == 0:
			p.setFree(i, i)
		case t.text == "import" && !p.is(i+1, "(", ".", ":"):
			p.freeImport(i, modules)
		case p.spells(i, "require", "(") && p.isQuoted(i+2) && p.is(i+3, ")"):
			p.freeRequire(i, modules)
		case p.spells(i, "module", ".", "exports", "=", "{", "Puzzle", "}"):
			p.setFree(i, i+6)
		}
	}
	p.freeLoopWords("of", "in")
	p.freeQualifiers(modules)
	p.freeEntry("main", p.jsParams)
}

// isJSModifier reports whether token i is let, static or async, and not a variable of that name.
func (p *program) isJSModifier(i int) bool {
	if !p.is(i, "let", "static", "async") {
		return false
	}
	beforeName := p.isWord(i+1) && !p.at(i+1).startLine && !p.is(i+1, "in", "of", "instanceof")
	beforePattern := p.is(i, "let") && p.is(i+1, "[", "{") && p.is(p.next(i+1), "=", "of", "in")
	return beforeName || beforePattern
}

// jsParams is a paramFinder that also frees the arrow after the parameters.
func (p *program) jsParams(i int) (span, bool) {
	switch {
	case p.is(i-1, "function"):
		return p.paramsAfter(i)
	case p.spells(i+1, "=", "function"):
		return p.paramsAfter(i + 2)
	case p.is(i+1, "=") && p.isWord(i+2) && p.is(i+3, "=>"):
		return only(i + 2), true
	case p.spells(i+1, "=", "(") && p.is(p.next(i+2), "=>"):
		arrow := p.next(i + 2)
		p.setFree(arrow, arrow)
		return p.paramsAfter(i + 1)
	}
	return span{}, false
}

// freeImport frees the import statement at i, and adds the name that it binds to modules.
func (p *program) freeImport(i int, modules set) {
	end := i + 1
	for end < i+maxLookahead && (p.isWord(end) || p.is(end, "{", "}", ",", "*")) {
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
	target := p.at(i - 2).mate // a name, or the start of a pattern
	declared := p.is(i-1, "=") && p.is(target-1, "const", "let", "var")
	usedAtOnce := p.is(i+4, ".", "[", "(")
	if !declared || usedAtOnce || i-target > maxLookahead {
		return
	}
	for j := target; j < i-1; j++ {
		if p.is(j, "=") { // a default value is code
			return
		}
	}
	p.setFree(target, i-1)
	modules[p.at(target).text] = p.isWord(target)
}
