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
		before := p.at(i - 2)
		negated := p.is(i-1, "-") && (before.kind == operator || before.kind == opener || p.is(i-2, "return", "case", "and", "or", "if", "else", "in"))
		switch {
		case t.kind == number && negated:
			literals = append(literals, Literal{Text: "-" + t.value})
		case t.kind == number || t.kind == quoted:
			literals = append(literals, Literal{t.value, t.kind == quoted})
		}
	}
	return literals
}
