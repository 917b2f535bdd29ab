package rating

import "strings"

// Generic is the syntax of a language that has no measure of its own. It knows what most languages
// share: a few ways to write a comment or a string, and the usual words for types and blocks.
const Generic = "generic"

var (
	genericOperators = setOf(sharedOperators + "++ -- && || -> => :: := <- <> .. ... ** // === !== ~= |>")
	genericFreeWords = setOf("begin end then do done fi esac of var val let local my const mut def fn fun func " +
		"function sub proc public private static final void int long double float bool boolean char string auto")
	genericImports = setOf("import using use require include package open")
	// genericBlocks pairs the ends of block comments.
	genericBlocks = [][2]string{{"/*", "*/"}, {"(*", "*)"}, {"{-", "-}"}, {"--[[", "]]"}, {"#=", "=#"}, {"#|", "|#"}}
)

func lexGeneric(source string) *program {
	l := newLexer(carriageReturns.Replace(source), genericOperators)
	unclosed := set{}
	return l.run(func() {
		switch {
		case l.genericBlockComment(unclosed):
		case l.atGenericLineComment():
			l.lineComment()
		case l.has(`"`):
			l.escaped(`"`, false)
		case l.has("'") && l.atGenericQuote():
			l.escaped("'", false)
		default:
			l.common()
		}
	})
}

// genericBlockComment consumes a comment that opens before a space and is closed, so not (*) or a/*.
// unclosed remembers the ends that were not found, which keeps the search linear.
func (l *lexer) genericBlockComment(unclosed set) bool {
	for _, ends := range genericBlocks {
		open, shut := ends[0], ends[1]
		if !l.has(open) || unclosed[shut] || l.runLength(len(open), " \t\n*") == 0 {
			continue
		}
		if !strings.Contains(l.rest()[len(open):], shut) {
			unclosed[shut] = true
			continue
		}
		l.skip(len(open))
		l.comments = append(l.comments, l.until(shut))
		return true
	}
	return false
}

// atGenericLineComment is wary after code, where a marker is an operator in some language: #list, i--, a//b.
func (l *lexer) atGenericLineComment() bool {
	if l.newLine {
		return l.hasAny("#", "//", "-- ", "---", ";", "% ", "%%")
	}
	afterSpace := l.source[l.pos-1] == ' ' || l.source[l.pos-1] == '\t'
	return afterSpace && l.hasAny("# ", "// ", "-- ", ";; ")
}

// atGenericQuote tells a literal from a prime, as in x', and from a quote that is never closed, as in Lisp.
func (l *lexer) atGenericQuote() bool {
	if l.pos > 0 && isWordRune(rune(l.source[l.pos-1])) {
		return false
	}
	end := strings.IndexAny(l.rest()[1:], "'\n")
	return end >= 0 && l.peek(1+end) == '\''
}

func freeGeneric(p *program) {
	for i, t := range p.tokens {
		if t.startLine && genericImports[t.text] {
			p.freeGenericImport(i)
		}
	}
	p.freeKeywords(genericFreeWords)
	p.freeLoopWords("in")
	p.freeEntry("main", p.paramsAfter)
}

// freeGenericImport frees a short line that names modules, and nothing else.
func (p *program) freeGenericImport(i int) {
	end := i + 1
	for ; end < len(p.tokens) && !p.at(end).startLine; end++ {
		names := p.isWord(end) || p.isModuleName(end) || p.is(end, ".", "::", ",", ";", "*")
		if !names || end > i+maxTypeNames {
			return
		}
	}
	p.setFree(i, end-1)
}
