// Package harness writes the code around a puzzle's function: the starter that a player begins
// with, and the program that calls it on input after input.
//
// A harness reads inputs from descriptor 4 and writes replies to descriptor 3, so that what the
// player reads and prints disturbs nothing. An input is four little-endian bytes of length and then
// its arguments in wire form (see package puzzle). A reply is a kind, four bytes of length and that
// many of content. Each is written before the next call begins, so the host always knows which call
// is running. The harness shares its process with the player's code, and nothing it says is trusted.
package harness

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strings"
	"text/template"

	"quarry/internal/problem/puzzle"
)

// The kinds of reply.
const (
	Ready          = 'R' // the program has started; sent once, before the first call
	WrongSignature = 'S' // in place of Ready
	Returned       = 'V' // with the result in wire form
	Threw          = 'E' // with a message
	OutOfMemory    = 'M' // with a message; the process ends
	// Only a secret sends these.
	Invalid  = 'I'
	Coverage = 'C' // before the call's own reply
)

// Name is in every compiler message about a harness.
const Name = "harness"

//go:embed files
var files embed.FS

var templates = template.Must(template.New("").Delims("«", "»").Funcs(template.FuncMap{
	"type": typeName,
	"read": func(t puzzle.Type) string { return goCodec("quarry", t) },
	"put":  func(t puzzle.Type) string { return goCodec("quarryPut", t) },
}).ParseFS(files, "files/*"))

// glue is what the templates are given.
type glue struct {
	*puzzle.Spec
	Bare   bool     // make no call, so that only the player's own errors are left
	Macros []string // that a C++ player has defined
	Secret *Secret
}

func render(name string, g glue) string {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name+".txt", g); err != nil {
		panic(err) // the templates are ours, and fit every spec
	}
	return text.String()
}

var macroDefinition = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)`)

// Wrap returns the files of a program that calls a player's source, and where it starts. The source
// keeps the name file and its line numbers. A bare program compiles whatever the signature is.
func Wrap(syntax, file, source string, spec *puzzle.Spec, bare bool) (sources map[string]string, entry string) {
	g := glue{Spec: spec, Bare: bare}
	sources = map[string]string{file: source}
	switch syntax {
	case "go":
		sources[file], sources[Name+".go"] = withoutMain(source), render("go", g)
	case "cpp":
		// One file, since g++ uses a precompiled header only for the file that it was given.
		for _, match := range macroDefinition.FindAllStringSubmatch(source, -1) {
			if match[1] != "Puzzle" {
				g.Macros = append(g.Macros, match[1])
			}
		}
		sources[file] += render("cpp", g)
		sources[Name+".s"] = ".text\n.balign 16\n.weak main\nmain:\n.section .note.GNU-stack,\"\",%progbits\n"
	case "java":
		sources[Name+".java"], entry = render("java", g), "quarry.Harness"
	case "csharp":
		sources[Name+".cs"], entry = render("csharp", g), "Quarry.Harness"
	case "python":
		entry = Name + ".py"
		sources[entry] = render("python", g)
	case "javascript":
		entry = Name + ".cjs"
		sources[entry] = render("javascript", g)
	}
	return sources, entry
}

// withoutMain renames a leftover main to _, which keeps its imports in use.
func withoutMain(source string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return source
	}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "main" {
			at := f.Name.Pos() - file.FileStart
			return source[:at] + "_   " + source[at+4:]
		}
	}
	return source
}

// goCodec names the function that reads or writes a type.
func goCodec(prefix string, t puzzle.Type) string {
	if element, isArray := t.Element(); isArray {
		return prefix + "Array(" + goCodec(prefix, element) + ")"
	}
	return prefix + "_" + string(t)
}

// Secret says what a puzzle's reference has besides Puzzle.
type Secret struct {
	Valid, Generate bool
	Goals           int // that its instrumentation counts
}

// The modes of a secret's program, given as its argument.
const (
	Call     = "call"     // replies Invalid, or as a player's does
	Filter   = "filter"   // replies Invalid, or with nothing returned
	Cover    = "cover"    // is Call, with Coverage
	Generate = "generate" // takes a seed and a size, and returns arguments
)

// WrapSecret returns the files of a program that calls a puzzle's reference, which is main.go.
func WrapSecret(source string, spec *puzzle.Spec, secret Secret) map[string]string {
	g := glue{Spec: spec, Secret: &secret}
	return map[string]string{"main.go": withoutMain(source), Name + ".go": render("go", g), Name + "_secret.go": render("secret", g)}
}
