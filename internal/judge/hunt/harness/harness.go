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
	"slices"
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
	Trace          = 'T' // of a traced copy, before each other reply; see package trace
	// Only a secret sends these.
	Invalid  = 'I'
	Coverage = 'C' // before the call's own reply
)

// Name is in every compiler message about a harness.
const Name = "harness"

//go:embed files
var files embed.FS

// templates is set by init, since it refers to dialects and they refer to it.
var templates *template.Template

func init() {
	functions := template.FuncMap{
		"type": func(syntax string, t puzzle.Type) string { return dialects[syntax].typeName(t) },
		"read": func(t puzzle.Type) string { return goCodec("quarry", t) },
		"put":  func(t puzzle.Type) string { return goCodec("quarryPut", t) },
	}
	templates = template.Must(template.New("").Delims("«", "»").Funcs(functions).ParseFS(files, "files/*"))
}

// glue is what the templates are given.
type glue struct {
	*puzzle.Spec
	Bare   bool     // make no call, so that only the player's own errors are left
	Macros []string // that a C++ player has defined
	Secret *Secret
	Traced bool
	Linked bool // a C++ harness is to be linked with its runtime
}

func render(name string, g glue) string {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name+".txt", g); err != nil {
		panic(err) // The templates are ours, and fit every spec.
	}
	return text.String()
}

// Wrap returns the files of a program that calls a player's source, and where it starts. The source
// keeps the name file and its line numbers. A bare program compiles whatever the signature is. The
// syntax must be one that Supports accepts.
func Wrap(syntax, file, source string, spec *puzzle.Spec, bare bool) (sources map[string]string, entry string) {
	return dialects[syntax].wrap(file, source, glue{Spec: spec, Bare: bare})
}

// wrapBeside is for a syntax whose harness is a file of its own, and leaves the source as it is.
func wrapBeside(syntax, harnessFile, entry string) func(file, source string, g glue) (map[string]string, string) {
	return func(file, source string, g glue) (map[string]string, string) {
		return map[string]string{file: source, harnessFile: render(syntax, g)}, entry
	}
}

func wrapGo(file, source string, g glue) (sources map[string]string, entry string) {
	return map[string]string{file: withoutMain(source), Name + ".go": render("go", g)}, ""
}

// withoutMain renames a leftover main to _, which keeps its imports in use and its columns in place.
func withoutMain(source string) string {
	offset, ok := goFunctions(source)["main"]
	if !ok {
		return source
	}
	return source[:offset] + "_   " + source[offset+len("main"):]
}

// goFunctions gives the offset of the name of each function that a Go source declares. A source that does
// not parse has none, and the compiler will say why.
func goFunctions(source string) map[string]int {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	offsets := map[string]int{}
	for _, decl := range slices.Backward(file.Decls) { // Of two with one name, the first counts.
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil {
			offsets[f.Name.Name] = int(f.Name.Pos() - file.FileStart)
		}
	}
	return offsets
}

// goCodec names the function that reads or writes a type.
func goCodec(prefix string, t puzzle.Type) string {
	if element, isArray := t.Element(); isArray {
		return prefix + "Array(" + goCodec(prefix, element) + ")"
	}
	return prefix + "_" + string(t)
}
