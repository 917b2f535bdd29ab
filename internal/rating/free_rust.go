package rating

import (
	"regexp"
	"strings"
)

var (
	rustModifiers = setOf("let mut ref pub const static fn struct enum trait impl type use mod move dyn " +
		"unsafe extern crate as where")
	rustKeywords = setOf("if else for while loop match in return break continue true false self Self super async await")
)

func freeRust(p *program) {
	p.freeKeywords(rustModifiers)
	declaring := map[int]bool{} // by enclosing bracket: a colon here starts a type
	closure := map[int]bool{}   // by enclosing bracket: between a closure's bars
	for i := 0; i < len(p.tokens); i++ {
		switch t := p.tokens[i]; {
		case strings.HasPrefix(t.text, "'"), t.text == "_", t.kind == word && p.is(i+1, "::") && !p.is(i+2, "<"):
			p.setFree(i, i)
		case t.text == "!" && p.isWord(i-1) && !rustKeywords[p.at(i-1).text]:
			p.setFree(i, i)
		case p.spells(i, "#", "["), p.spells(i, "#", "!", "["):
			i = p.freeWords(i, p.next(i+1+strings.Count(p.at(i+1).text, "!"))-1)
		case t.text == "use", t.text == "type":
			i = p.freeWords(i, p.statementEnd(i))
		case p.is(i, "let", "const", "static"):
			declaring[t.parent] = true
		case p.is(i, "=", ";"):
			declaring[t.parent] = false
		case t.text == "|" && closure[t.parent]:
			closure[t.parent] = false
			p.setFree(i, i)
		case t.text == "|":
			closure[t.parent] = p.is(i-1, "(", ",", "=", "move", "{", ";", "return")
		case p.is(i, "fn", "struct", "enum", "trait", "mod") && p.isWord(i+1):
			end := i + 2
			if p.is(end, "<") {
				end = p.freeRustType(end)
			}
			p.tokens[i+1].free = t.text != "fn"
			declaring[end] = p.is(i, "fn", "struct")
			i = end - 1
		case t.text == ":" && (declaring[t.parent] || closure[t.parent]), p.is(i, "->", "as"), p.spells(i, "::", "<"):
			p.setFree(i, i)
			if i = p.freeRustType(i+1) - 1; p.is(i+1, ">=", ">>=") {
				declaring[t.parent] = false
			}
		case p.is(i, "impl", "where"):
			for n := 0; n < 2*maxTypeNames && i+1 < len(p.tokens) && !p.is(i+1, "{", ";", "[", "="); n++ {
				i++
				p.tokens[i].free = p.tokens[i].value == ""
			}
		}
	}
	p.freeLoopWords("in")
	p.freeEntry("main", func(i int) (int, int, bool) {
		if !p.is(i-1, "fn") {
			return 0, 0, false
		}
		for p.at(i+1).free && !p.is(i+1, "(", "fn") { // generic parameters
			i++
		}
		return p.paramsAfter(i)
	})
	p.priceMacros()
}

// freeWords frees all but the literals from through to, and returns to. It stops
// early at a block, which holds code.
func (p *program) freeWords(from, to int) int {
	for i := from; i <= to && i < len(p.tokens); i++ {
		if p.is(i, "{") && !p.is(i-1, "::") {
			return i - 1
		}
		p.tokens[i].free = p.tokens[i].kind != number && p.tokens[i].kind != quoted
	}
	return to
}

// freeRustType frees the type that starts at i and returns its end. Angle
// brackets nest by count here, since a type is known to start.
func (p *program) freeRustType(i int) int {
	parent, angles, complete := p.at(i).parent, 0, false
	for names := 0; names < maxTypeNames; i++ {
		t := p.at(i)
		inside := angles > 0 || t.parent != parent
		switch {
		case t.text == ";" && p.is(t.parent, "["): // the length that follows is a value
			return i
		case t.text == "<":
			if p.is(i-2, "as") { // x as usize < n does not compile, but x as usize <= n does
				return i
			}
			angles, complete = angles+1, false
		case p.is(i, ">", ">>") && angles >= len(t.text):
			angles, complete = angles-len(t.text), true
		case t.kind == word && (inside || !complete):
			names++
			complete = !rustModifiers[t.text] && !strings.HasPrefix(t.text, "'")
		case p.is(i, "::", "->") && !p.is(i-1, ">", ">>"), p.is(i, "&", "&&", "*") && (inside || !complete):
			complete = false
		case p.is(i, "(", "[") && (inside || !complete || p.is(i-1, "Fn", "FnMut", "FnOnce")):
		case p.is(i, ")", "]") && p.at(t.mate).free:
			complete = true
		case inside && p.is(i, ",", ":", "+", "=", "?"):
		default:
			return i
		}
		p.setFree(i, i)
	}
	return i
}

var (
	formatMacros = setOf("print println eprint eprintln format write writeln panic")
	// The escapes are matched so that their braces are not taken for captures.
	capturedName = regexp.MustCompile(`\{\{|\\u\{|\{[\pL_][\pL\pN_]*`)
)

// priceMacros takes back what was freed in the arguments of the source's own
// macros, which can give "use a b c;" any meaning they like. In the standard
// ones, it makes the name in "{name}" cost 1 whatever its length.
func (p *program) priceMacros() {
	own := set{}
	for i := range p.tokens {
		if p.spells(i, "macro_rules", "!") {
			own[p.at(i+2).text] = true
		}
	}
	for i := 0; i < len(p.tokens); i++ {
		if own[p.tokens[i].text] && p.is(i+1, "!") {
			for end := p.at(i + 2).mate; i+2 < end; i++ {
				p.tokens[i+2].free = false
			}
		} else if formatMacros[p.tokens[i].text] && p.spells(i+1, "!", "(") {
			format := i + 3
			if p.is(i, "write", "writeln") {
				format += 2
			}
			if p.at(format).kind == quoted {
				p.tokens[format].value = capturedName.ReplaceAllStringFunc(p.at(format).value, oneUnitName)
			}
		}
	}
}

func oneUnitName(match string) string {
	if strings.HasSuffix(match, "{") {
		return match
	}
	return "{" + strings.Repeat("_", bytesPerUnit)
}
