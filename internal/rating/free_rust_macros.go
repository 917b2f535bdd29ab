package rating

import (
	"regexp"
	"strings"
)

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
		name := p.tokens[i].text
		switch {
		case own[name] && p.is(i+1, "!"):
			for end := p.at(i + 2).mate; i+2 < end; i++ {
				p.tokens[i+2].free = false
			}
		case formatMacros[name] && p.spells(i+1, "!", "("):
			p.shortenCapturedNames(i)
		}
	}
}

// shortenCapturedNames rewrites the format string of the macro whose name is token i.
func (p *program) shortenCapturedNames(i int) {
	format := i + 3
	if p.is(i, "write", "writeln") { // their first argument is the writer
		format += 2
	}
	if p.isQuoted(format) {
		p.tokens[format].value = capturedName.ReplaceAllStringFunc(p.at(format).value, oneUnitName)
	}
}

func oneUnitName(match string) string {
	if strings.HasSuffix(match, "{") {
		return match
	}
	return "{" + strings.Repeat("_", bytesPerUnit)
}
