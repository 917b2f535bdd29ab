package puzzle

import "cmp"

// Syntaxes lists those in which puzzles are played.
func Syntaxes() []string { return []string{"go", "cpp", "java", "csharp", "python", "javascript"} }

var syntaxNames = map[string]string{
	"go":         "Go",
	"cpp":        "C++",
	"java":       "Java",
	"csharp":     "C#",
	"python":     "Python",
	"javascript": "JavaScript",
}

// SyntaxName is what people call a syntax, whatever the dialect.
func SyntaxName(syntax string) string { return cmp.Or(syntaxNames[syntax], syntax) }
