// Package instrument puts calls to a harness's probes into Go source: a secret's, to find inputs for its
// branches, and a player's, to trace it. Lines stay as they are. Types are not checked, so a source whose
// comparisons are watched may no longer compile.
package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// edit puts text in place of some bytes of the source.
type edit struct {
	offset   int
	replaces int
	text     string
}

// order puts, at one offset, what closes an inner node before what goes on with an outer one.
func (e edit) order() int {
	if strings.HasSuffix(e.text, ")") {
		return 0
	}
	return 1
}

// editor collects changes to one source.
type editor struct {
	source string
	files  *token.FileSet
	file   *ast.File
	edits  []edit
}

func newEditor(source string) (*editor, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return &editor{source: source, files: files, file: file}, nil
}

func (e *editor) insert(at token.Pos, text string) { e.replace(at, 0, text) }

func (e *editor) replace(at token.Pos, length int, text string) {
	e.edits = append(e.edits, edit{offset: int(at - e.file.FileStart), replaces: length, text: text})
}

func (e *editor) textOf(node ast.Node) string {
	return e.source[node.Pos()-e.file.FileStart : node.End()-e.file.FileStart]
}

func (e *editor) lineOf(node ast.Node) int { return e.files.PositionFor(node.Pos(), false).Line }

// edited is the source with every change made.
func (e *editor) edited() string {
	slices.SortStableFunc(e.edits, func(a, b edit) int { return cmp.Or(a.offset-b.offset, a.order()-b.order()) })
	var out strings.Builder
	copied := 0
	for _, change := range e.edits {
		out.WriteString(e.source[copied:change.offset])
		out.WriteString(change.text)
		copied = change.offset + change.replaces
	}
	out.WriteString(e.source[copied:])
	return out.String()
}

// comparisonFuncs are the harness's functions that make a comparison, and report it.
var comparisonFuncs = map[token.Token]string{
	token.EQL: "quarryEQL",
	token.NEQ: "quarryNEQ",
	token.LSS: "quarryLSS",
	token.LEQ: "quarryLEQ",
	token.GTR: "quarryGTR",
	token.GEQ: "quarryGEQ",
}

// watchComparison turns a < b into quarryLSS(number, a, b). It reports false for any other expression.
func (e *editor) watchComparison(n *ast.BinaryExpr, number int) bool {
	function, isComparison := comparisonFuncs[n.Op]
	if !isComparison || isNil(n.X) || isNil(n.Y) {
		return false
	}
	e.insert(n.Pos(), fmt.Sprintf(" %s(%d,", function, number))
	e.replace(n.OpPos, len(n.Op.String()), ",")
	e.insert(n.End(), ")")
	return true
}

func isNil(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name == "nil"
}

// allowsCalls is false of constants and types.
func allowsCalls(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.GenDecl:
		return n.Tok == token.VAR
	case *ast.ArrayType:
		return false
	}
	return true
}
