package rating

// A Literal is a number, character or string as a source spells it, without its
// quotes, digit separators or type suffix. A negated number has its sign.
type Literal struct {
	Text   string
	Quoted bool
}

// Literals lists those of a source in order, and none for an unknown syntax.
func Literals(syntax, source string) (literals []Literal) {
	lang, ok := findLanguage(syntax)
	if !ok {
		return nil
	}
	p := lang.lex(source)
	for i, t := range p.tokens {
		switch {
		case t.kind == number && p.isNegated(i):
			literals = append(literals, Literal{Text: "-" + t.value})
		case t.isLiteral():
			literals = append(literals, Literal{Text: t.value, Quoted: t.kind == quoted})
		}
	}
	return literals
}

// isNegated reports whether token i follows a minus sign that is not a subtraction.
func (p *program) isNegated(i int) bool {
	if !p.is(i-1, "-") {
		return false
	}
	before := p.at(i - 2).kind
	return before == operator || before == opener || p.is(i-2, "return", "case", "and", "or", "if", "else", "in")
}
