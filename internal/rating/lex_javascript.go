package rating

import "strings"

var (
	jsOperators = setOf(sharedOperators + "++ -- && || => === !== ** **= >>> >>>= ?? ??= &&= ||= ?. ...")
	// A slash after one of these starts a regular expression.
	jsBeforeValue = setOf("return typeof instanceof in new delete void throw case do else " +
		"extends default break continue debugger")
)

type jsLexer struct {
	*lexer
	open           []int // the brackets not yet closed
	afterCondition bool  // the latest ) closed the head of an if or a loop
}

func lexJavaScript(source string) *program {
	source = plainText(source)
	l := jsLexer{lexer: newLexer(unicodeLineEnds.Replace(source), jsOperators)}
	return l.run(l.scan).placeIn(source, nil)
}

func (l *jsLexer) scan() {
	switch c := l.peek(0); {
	case l.pos == 0 && l.has("#!"):
		l.lineComment()
	case l.slashComment():
		l.newLine = l.newLine || strings.Contains(l.comments[len(l.comments)-1], "\n")
	case l.has("<!--") || l.newLine && l.has("-->"): // comments in a script, code in a module
		l.ambiguous = true
	case c == '"' || c == '\'':
		l.escaped(string(c), false)
	case c == '`':
		l.skip(1)
		l.interpolated(l.template)
	case c == '/' && l.startsRegexp():
		l.regexp()
	case c == '#':
		l.take(word, 1+l.wordLength(1))
	case l.has("?.") && isDigit(l.peek(2)):
		l.take(operator, 1)
	case c == '(' || c == '[' || c == '{':
		l.open = append(l.open, len(l.tokens))
		l.common()
	case (c == ')' || c == ']' || c == '}') && len(l.open) > 0:
		head := l.open[len(l.open)-1] - 1
		l.open = l.open[:len(l.open)-1]
		l.afterCondition = l.opensCondition(head)
		l.common()
	default:
		l.common()
	}
}

// opensCondition reports whether token i is the word before the parentheses of an if or a loop.
func (l *jsLexer) opensCondition(i int) bool {
	return l.is(i, "if", "while", "for", "with") && !l.isMember(i) || l.spells(i-1, "for", "await")
}

// startsRegexp decides between a regular expression and a division. Getting it
// wrong would let /[/*]/ open a comment, so the cases that need a parser are
// not guessed. None of them turns up in ordinary code.
func (l *jsLexer) startsRegexp() bool {
	i := len(l.tokens) - 1
	switch t := l.last(); {
	case t.text == "}":
		l.ambiguous = true
	case t.text == ")":
		return l.afterCondition
	case t.text == "++" || t.text == "--":
		before := l.at(i - 1)
		afterVariable := before.kind == word && !jsBeforeValue[before.text] && !l.mayBeKeyword(i-1)
		postfix := !t.startLine && (afterVariable || before.text == "]")
		l.doubtIf(!postfix)
	case t.kind == word && !l.isMember(i):
		l.doubtIf(l.mayBeKeyword(i) || l.newLine && l.mayEndStatement(i))
		return jsBeforeValue[t.text]
	case t.kind == quoted:
		l.doubtIf(l.is(i-1, "import", "from"))
	default:
		return t.kind == none || t.kind == operator || t.kind == opener
	}
	return false
}

// mayBeKeyword reports whether token i is a keyword in some places and a variable in others.
func (l *jsLexer) mayBeKeyword(i int) bool { return l.is(i, "of", "yield", "await") }

// mayEndStatement reports whether name i is one that cannot be divided, as in
// "let x", so that a semicolon is understood after it.
func (l *jsLexer) mayEndStatement(i int) bool {
	inList := len(l.open) > 0 && !l.is(l.open[len(l.open)-1], "{")
	return l.is(i-1, "let", "var", "break", "continue") || l.is(i-1, ",") && !inList
}

func (l *jsLexer) regexp() {
	l.skip(1)
	start := l.pos
	inClass := false
	for l.more() && l.peek(0) != '\n' && (inClass || l.peek(0) != '/') {
		switch l.peek(0) {
		case '\\':
			l.skip(1)
		case '[':
			inClass = true
		case ']':
			inClass = false
		}
		l.skip(1)
	}
	pattern := l.source[start:l.pos]
	l.skip(1)
	flags := l.rest()[:l.wordLength(0)]
	l.emit(quoted, "", pattern+flags)
	l.skip(len(flags))
}

func (l *jsLexer) template(text *strings.Builder) {
	for l.more() && l.peek(0) != '`' {
		switch {
		case l.peek(0) == '\\':
			l.copyTo(text, 2)
		case l.has("${"):
			l.skip(2)
			l.hole("}")
			l.skip(1)
		default:
			l.copyTo(text, 1)
		}
	}
	l.skip(1)
}
