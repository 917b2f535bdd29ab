package rating

import "strings"

// Kotlin shifts with words, so >> is the end of two lists of types.
var kotlinOperators = setOf("== != <= >= += -= *= /= %= ++ -- && || -> :: ?. ?: !! .. ..< === !==")

func lexKotlin(source string) *program {
	l := newLexer(carriageReturns.Replace(source), kotlinOperators)
	return l.run(func() {
		switch {
		case l.has("//"):
			l.lineComment()
		case l.has("/*"):
			l.nestedComment("/*", "*/")
		case l.has(`$"`): // more dollars change what opens a hole
			l.ambiguous = true
		case l.has(`"""`):
			l.kotlinString(`"""`)
		case l.has(`"`):
			l.kotlinString(`"`)
		case l.has("'"):
			l.escaped("'", false)
		case l.has("`"):
			l.skip(1)
			l.emit(word, l.until("`"), "")
		case l.has("$"):
			l.take(operator, 1)
		default:
			l.common()
		}
	})
}

func (l *lexer) kotlinString(quote string) {
	raw := len(quote) > 1
	l.skip(len(quote))
	l.interpolated(func(text *strings.Builder) {
		for l.more() {
			switch {
			case raw && l.has(`""""`): // only the last three close it
				l.copyTo(text, 1)
			case l.has(quote):
				l.skip(len(quote))
				return
			case !raw && l.has("\n"):
				return
			case !raw && l.has(`\`):
				l.copyTo(text, 2)
			case l.has("${"):
				l.skip(2)
				l.hole("}")
				l.skip(1)
			case l.has("$") && isLetter(l.peek(1)):
				l.skip(1)
				l.take(word, l.runLength(0, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"))
			default:
				l.copyTo(text, 1)
			}
		}
	})
}
