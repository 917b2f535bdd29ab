package rating

// A language is what the measure knows about one syntax.
type language struct {
	name     string
	factor   int // percent of Go's size; TestFactorsMatchTheCorpus holds the fit
	lex      func(source string) *program
	markFree func(*program)
	// main is the function that a classic program starts in, or "" if it starts at its top.
	main string
	// prose finds what is written for people, where that is not just the comments.
	prose func(*program) []edit
	// inactive finds code that is switched off. Each sees what those before it have left.
	inactive []finder
	// outline lists the declarations that could be taken out.
	outline func(*outline)
	// mend finds what must change once they are gone.
	mend func(*program) []edit
	// runsText reports whether a program plainly makes code of a string.
	runsText func(*program) bool
	// guard, if any string may be run, is a statement that makes doing so fail.
	guard  func(*program) edit
	layout layout
}

// A finder returns the edits that take one kind of thing out of a program.
type finder func(*program, Start) []edit

// A layout says how much of a language's white space has a meaning.
type layout int

const (
	lineEnds layout = iota
	indentation
	allLayout
)

// languages has an entry for each syntax with rules of its own.
var languages = []language{
	{
		name:     "go",
		factor:   100,
		lex:      lexGo,
		markFree: freeGo,
		main:     "main",
		inactive: []finder{falseBranches},
		outline:  outlineGo,
		mend:     blankUnusedImports,
		runsText: goRunsText,
	},
	{
		name:     "c",
		factor:   135,
		lex:      lexC,
		markFree: freeC,
		outline:  cDialect.outline,
		main:     "main",
		prose:    cProse,
		inactive: []finder{cConditionals, disabledMacros, falseBranches},
		runsText: cRunsText,
	},
	{
		name:     "cpp",
		factor:   90,
		lex:      lexCPP,
		markFree: freeCPP,
		outline:  cppDialect.outline,
		main:     "main",
		prose:    cProse,
		inactive: []finder{cConditionals, disabledMacros, falseBranches},
		runsText: cRunsText,
	},
	{
		name:     "java",
		factor:   95,
		lex:      lexJava,
		markFree: freeJava,
		main:     "main",
		inactive: []finder{falseBranches},
		outline:  javaDialect.outline,
		runsText: jvmRunsText,
	},
	{
		name:     "csharp",
		factor:   90,
		lex:      lexCSharp,
		markFree: freeCSharp,
		main:     "Main",
		prose:    csharpProse,
		inactive: []finder{csharpConditionals, falseBranches},
		outline:  csharpDialect.outline,
		runsText: csharpRunsText,
	},
	{
		name:     "python",
		factor:   75,
		lex:      lexPython,
		markFree: freePython,
		prose:    pythonProse,
		inactive: []finder{pythonInactive},
		outline:  outlinePython,
		runsText: pythonRunsText,
		guard:    pythonGuard,
		layout:   indentation,
	},
	{
		name:     "javascript",
		factor:   80,
		lex:      lexJavaScript,
		markFree: freeJavaScript,
		inactive: []finder{jsSelfTests, falseBranches},
		outline:  outlineJavaScript,
		runsText: jsRunsText,
		guard:    jsGuard,
	},
	{
		name:     "rust",
		factor:   85,
		lex:      lexRust,
		markFree: freeRust,
		main:     "main",
		inactive: []finder{rustInactive, falseBranches},
		outline:  outlineRust,
		runsText: rustRunsText,
	},
	{
		name:     "pascal",
		factor:   105,
		lex:      lexPascal,
		markFree: freePascal,
		prose:    pascalProse,
		inactive: []finder{pascalConditionals},
		outline:  outlinePascal,
		runsText: pascalRunsText,
	},
	{
		name:     "kotlin",
		factor:   75,
		lex:      lexKotlin,
		markFree: freeKotlin,
		main:     "main",
		inactive: []finder{falseBranches},
		outline:  outlineKotlin,
		runsText: jvmRunsText,
	},
}

var generic = language{
	name:     Generic,
	factor:   105,
	lex:      lexGeneric,
	markFree: freeGeneric,
	prose:    genericProse,
	runsText: genericRunsText,
	layout:   allLayout,
}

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
