// Package rating measures how much work a program spells out, and turns that
// size into one to three stars. A rating depends on the source and the par
// alone: there is no clock, no toolchain and no state.
//
// A source goes through four steps, each linear in its length.
//
//  1. A lexer (lex*.go) splits it into tokens and comments. The code inside an
//     interpolated string becomes ordinary tokens.
//  2. The language's rules (free*.go) mark the tokens that cost nothing: types,
//     modifiers, imports and the required signature. Go is parsed. The others
//     are read by position, and a token that is not clearly free is paid for.
//  3. A search (expose*.go) decides whether the program can get at its own
//     text. Names and comments are free only because they hold nothing that a
//     program can use, which stops being true under reflection or eval.
//  4. The tokens are priced (cost.go).
//
// The source is not trusted and need not compile. A lexer that takes code for a
// comment would hand out free code, so where a text can be read in two ways,
// depending on a compiler's flags or on a full parse, the lexer does not guess:
// the source is priced by the byte, like one that calls eval.
//
// Any change that alters the size of some program, or a factor, needs a new
// [Version], because stored pars stop being comparable.
package rating

import "fmt"

// Version identifies the measure. It is stored beside the pars measured with it.
const Version = 2

// Size measures a source, which is UTF-8 with LF line ends. Every text has a
// size, whether it compiles or not; the only error is an unknown syntax.
func Size(syntax, source string) (int, error) {
	lang, ok := findLanguage(syntax)
	if !ok {
		return 0, fmt.Errorf("measure size: unknown syntax %q", syntax)
	}
	p := lang.lex(source)
	if p.ambiguous {
		return len(source), nil
	}
	p.pairBrackets()
	lang.markFree(p)
	return p.cost(lang.exposure(p), len(source)), nil
}
