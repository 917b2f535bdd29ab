package hunt

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/rating"
)

// A goal is something for an input to make the secret do: enter a branch, or find one side of a
// comparison below, equal to or above the other.
type goal struct {
	// Only a branch has a line and a description.
	line   int
	branch i18n.Message
}

// edit puts text in place of some bytes of the source.
type edit struct {
	offset   int
	replaces int
	text     string
}

// order puts, at one offset, what closes an inner node before what goes on with an outer one.
func (e edit) order() int {
	if e.text == ")" {
		return 0
	}
	return 1
}

type instrumenter struct {
	files           *token.FileSet
	file            *ast.File
	withComparisons bool
	goals           []goal
	edits           []edit
}

// comparisonFuncs are the harness's functions that make a comparison, and report how near it came.
var comparisonFuncs = map[token.Token]string{
	token.EQL: "quarryEQL",
	token.NEQ: "quarryNEQ",
	token.LSS: "quarryLSS",
	token.LEQ: "quarryLEQ",
	token.GTR: "quarryGTR",
	token.GEQ: "quarryGEQ",
}

// instrument makes a secret report its goals through the functions of its harness, and keeps its
// lines as they are. Types are not checked, so with comparisons the result may not compile.
func instrument(source string, withComparisons bool) (string, []goal, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	in := instrumenter{files: files, file: file, withComparisons: withComparisons}
	notThePuzzle := rating.SetterCode(file)
	for _, decl := range file.Decls {
		if !slices.Contains(notThePuzzle, ast.Node(decl)) {
			ast.Inspect(decl, in.visit)
		}
	}
	return applyEdits(source, in.edits), in.goals, nil
}

func applyEdits(source string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.offset-b.offset, a.order()-b.order()) })
	var out strings.Builder
	copied := 0
	for _, e := range edits {
		out.WriteString(source[copied:e.offset])
		out.WriteString(e.text)
		copied = e.offset + e.replaces
	}
	out.WriteString(source[copied:])
	return out.String()
}

// visit reports whether to look inside the node. It keeps out of places where a call is not allowed,
// which are constants and types.
func (in *instrumenter) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.GenDecl:
		return n.Tok == token.VAR
	case *ast.ArrayType:
		return false
	case *ast.IfStmt:
		in.visitIf(n)
	case *ast.ForStmt:
		in.insert(n.Body.Lbrace+1, in.newBranch(n, i18n.Say("hunt.branch_loop")))
	case *ast.RangeStmt:
		in.insert(n.Body.Lbrace+1, in.newBranch(n, i18n.Say("hunt.branch_loop")))
	case *ast.CaseClause:
		in.insert(n.Colon+1, in.newBranch(n, i18n.Say("hunt.branch_case")))
	case *ast.BinaryExpr:
		in.visitBinary(n)
	}
	return true
}

// visitIf leaves an else if to be visited as a statement of its own.
func (in *instrumenter) visitIf(n *ast.IfStmt) {
	in.insert(n.Body.Lbrace+1, in.newBranch(n, i18n.Say("hunt.branch_true")))
	switch otherwise := n.Else.(type) {
	case *ast.BlockStmt:
		in.insert(otherwise.Lbrace+1, in.newBranch(n, i18n.Say("hunt.branch_false")))
	case nil:
		in.insert(n.End(), " else {"+in.newBranch(n, i18n.Say("hunt.branch_false"))+"}")
	}
}

// visitBinary turns a < b into quarryLSS(goal, a, b), which has three goals.
func (in *instrumenter) visitBinary(n *ast.BinaryExpr) {
	function, isComparison := comparisonFuncs[n.Op]
	if !isComparison || !in.withComparisons || isNil(n.X) || isNil(n.Y) {
		return
	}
	in.insert(n.Pos(), fmt.Sprintf(" %s(%d,", function, len(in.goals)))
	in.replace(n.OpPos, len(n.Op.String()), ",")
	in.insert(n.End(), ")")
	in.goals = append(in.goals, goal{}, goal{}, goal{})
}

// newBranch adds a goal, and returns the statement that reports it as reached.
func (in *instrumenter) newBranch(of ast.Node, description i18n.Message) string {
	statement := fmt.Sprintf("quarryReach(%d);", len(in.goals))
	in.goals = append(in.goals, goal{line: in.files.Position(of.Pos()).Line, branch: description})
	return statement
}

func (in *instrumenter) insert(at token.Pos, text string) { in.replace(at, 0, text) }

func (in *instrumenter) replace(at token.Pos, length int, text string) {
	in.edits = append(in.edits, edit{offset: int(at - in.file.FileStart), replaces: length, text: text})
}

func isNil(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name == "nil"
}
