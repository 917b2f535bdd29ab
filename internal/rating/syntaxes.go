package rating

// A language is what the measure knows about one syntax.
type language struct {
	name     string
	factor   int // percent of Go's size; TestFactorsMatchTheCorpus holds the fit
	lex      func(source string) *program
	markFree func(*program)
	exposure func(*program) exposure
}

// languages has a line for each syntax with rules of its own.
var languages = []language{
	{name: "go", factor: 100, lex: lexGo, markFree: freeGo, exposure: exposeGo},
	{name: "c", factor: 135, lex: lexC, markFree: freeC, exposure: exposeC},
	{name: "cpp", factor: 90, lex: lexCPP, markFree: freeCPP, exposure: exposeC},
	{name: "java", factor: 95, lex: lexJava, markFree: freeJava, exposure: exposeJava},
	{name: "csharp", factor: 90, lex: lexCSharp, markFree: freeCSharp, exposure: exposeCSharp},
	{name: "python", factor: 75, lex: lexPython, markFree: freePython, exposure: exposePython},
	{name: "javascript", factor: 80, lex: lexJavaScript, markFree: freeJavaScript, exposure: exposeJavaScript},
	{name: "rust", factor: 85, lex: lexRust, markFree: freeRust, exposure: exposeRust},
	{name: "pascal", factor: 105, lex: lexPascal, markFree: freePascal, exposure: exposePascal},
	{name: "kotlin", factor: 75, lex: lexKotlin, markFree: freeKotlin, exposure: exposeKotlin},
}

var generic = language{name: Generic, factor: 105, lex: lexGeneric, markFree: freeGeneric, exposure: exposeGeneric}

func findLanguage(syntax string) (language, bool) {
	for _, lang := range languages {
		if lang.name == syntax {
			return lang, true
		}
	}
	if syntax == Generic {
		return generic, true
	}
	return language{}, false
}

// Measures reports whether a syntax can be measured: it is one of [Syntaxes], or [Generic].
func Measures(syntax string) bool {
	_, ok := findLanguage(syntax)
	return ok
}

// SyntaxFor is the syntax of a language that names none: its own if there is one, or else [Generic].
func SyntaxFor(id string) string {
	if Measures(id) {
		return id
	}
	return Generic
}

// Syntaxes lists the syntaxes that have rules of their own.
func Syntaxes() []string {
	names := make([]string, len(languages))
	for i, lang := range languages {
		names[i] = lang.name
	}
	return names
}

// Factor is the size of an algorithm in the given syntax, as a percentage of
// its size in Go. It is 0 for an unknown syntax.
func Factor(syntax string) (percent int) {
	lang, _ := findLanguage(syntax)
	return lang.factor
}
