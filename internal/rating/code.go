package rating

import (
	"slices"
	"strings"
)

// A Role is what a Token is to its program.
type Role uint8

// The roles.
const (
	// Fixed is a keyword, a sign, or a function of a library: what cannot be renamed.
	Fixed Role = iota
	// Name is one that the program could have chosen otherwise.
	Name
	Number
	Quoted
)

// A Token is a piece of what a program does.
type Token struct {
	Role Role
	// StartsPart says that a function or a type begins here, or has just ended.
	StartsPart bool
	Text       string
	From, To   int // bytes of the PlainText
}

// PlainText is a source with no byte order mark, and LF for every line end.
func PlainText(source string) string { return plainText(source) }

// Code lists the tokens that say what a program does, for comparing it with others. It leaves out all that the
// measure does, and also braces, separators, and variables that are never read. It reports false for an unknown
// syntax, and for a text that can be lexed in two ways.
func Code(syntax, source string, start Start) (tokens []Token, ok bool) {
	lang, ok := findLanguage(syntax)
	if !ok {
		return nil, false
	}
	lexed := lang.lex(plainText(source))
	if lexed.ambiguous {
		return nil, false
	}
	lexed.pairBrackets()
	p := lexed.without(lang.findUnused(lexed, start))
	names := lang.readNames(p)

	// Marking may change more of a token than whether it is free.
	marked := *p
	marked.tokens = slices.Clone(p.tokens)
	lang.markFree(&marked)
	for i, t := range marked.tokens {
		p.tokens[i].free = t.free
	}
	names.addDeclaredByType()
	lang.freeIdleVariables(p, names.keywords)

	tokens = make([]Token, 0, len(p.tokens)/2)
	startsPart := false
	for i, t := range p.tokens {
		startsPart = startsPart || names.partStarts[i]
		if t.free || isLayout(t) {
			continue
		}
		token := Token{StartsPart: startsPart, Text: t.text, From: t.place.from, To: t.place.to}
		switch {
		case t.kind == number:
			token.Role = Number
			token.Text = t.value
		case t.kind == quoted && syntax == "rust":
			token.Role = Quoted
			token.Text = capturedName.ReplaceAllString(t.value, "{")
		case t.kind == quoted:
			token.Role = Quoted
			token.Text = t.value
		case t.kind == word && !names.isFixed(i):
			token.Role = Name
		}
		tokens = append(tokens, token)
		startsPart = false
	}
	return tokens, true
}

// isLayout reports whether a token only groups or separates others. The bracket of an index does more.
func isLayout(t token) bool {
	return t.kind == closer || t.kind == opener && t.text != "[" || punctuation[t.text]
}

// reserved has the words of each syntax that cannot be names, less some that are always free.
var reserved = map[string]set{
	"c":      cDialect.keywords,
	"cpp":    cppDialect.keywords,
	"java":   javaDialect.keywords,
	"csharp": csharpDialect.keywords,
	"go": setOf("if else for range switch case default break continue return goto fallthrough go defer select " +
		"func true false nil"),
	"python": setOf("if elif else for while try except finally with lambda return yield not and or in is as " +
		"assert del raise await break continue True False None"),
	"javascript": setOf(objectKeywords + "finally function in instanceof typeof delete null undefined yield await"),
	"rust":       rustKeywords,
	"pascal": setOf("if else for to downto while repeat until case with goto in and or not xor div mod shl shr " +
		"nil true false break continue exit"),
	"kotlin": setOf("if else for while do when break continue return throw try catch finally in is as this " +
		"true false null until downTo"),
	Generic: setOf(objectKeywords + "elif elsif unless until repeat and or not in nil null"),
}

// programNames tells the names that a program has chosen from those that it was given.
type programNames struct {
	*program
	keywords  set
	functions set // that it declares
	values    set // that it gives a value, and so may call
	// partStarts holds the first token of each function or type, and the token after it.
	partStarts map[int]bool
}

var functionDeclarers = setOf("def fn fun func function procedure define class struct record macro_rules sub")

func (lang language) readNames(p *program) programNames {
	n := programNames{
		program:    p,
		keywords:   reserved[lang.name],
		functions:  set{},
		values:     set{},
		partStarts: map[int]bool{},
	}
	for i, t := range p.tokens {
		switch {
		case t.kind != word:
		case functionDeclarers[p.at(i-1).text]:
			n.functions[t.text] = true
		case p.is(i+1, "=", ":=") && !p.isMember(i):
			n.values[t.text] = true
		}
	}
	if lang.outline == nil {
		return n
	}
	for _, d := range lang.outlineOf(p).declarations {
		hasBraces := lang.layout != indentation && !d.listed && p.holds(d.span, "{")
		if !hasBraces && !functionDeclarers[p.at(d.from).text] && !p.is(d.from, "@", "async") {
			continue
		}
		n.partStarts[d.from] = true
		n.partStarts[d.to] = true
		for _, name := range d.names {
			n.functions[name] = true
		}
	}
	return n
}

// addDeclaredByType takes what follows a type, as in "int f() {" or "vector<int> v(n)". It needs the free tokens.
func (n programNames) addDeclaredByType() {
	for i, t := range n.tokens {
		before := n.at(i - 1)
		followsType := before.free && (before.kind == word || strings.ContainsAny(before.text, ">]*&"))
		if t.kind != word || !n.is(i+1, "(") || t.startLine && !n.hasBody(i) || n.is(i-1, "in", "->") {
			continue
		}
		if followsType && n.hasBody(i) {
			n.functions[t.text] = true
		} else if followsType && !pascalStructure[before.text] {
			n.values[t.text] = true
		}
	}
}

// isFixed reports whether word i is a keyword, or calls what the program has not declared.
func (n programNames) isFixed(i int) bool {
	name := n.tokens[i].text
	if n.keywords[name] && !n.isMember(i) {
		return true
	}
	isCalled := n.is(i+1, "(") || n.spells(i+1, "!", "(")
	return isCalled && !n.functions[name] && (n.isMember(i) || !n.values[name])
}
