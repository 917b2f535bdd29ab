package hunt

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"quarry/internal/rating"
)

// A goal is something for an input to make the secret do: enter a branch, or find one side of a
// comparison below, equal to or above the other. Only a branch has a description.
type goal struct {
	line   int
	branch string
}

type edit struct {
	at, skip int
	text     string
}

type instrumenter struct {
	files       *token.FileSet
	file        *ast.File
	comparisons bool
	goals       []goal
	edits       []edit
}

var comparers = map[token.Token]string{
	token.EQL: "EQL", token.NEQ: "NEQ", token.LSS: "LSS", token.LEQ: "LEQ", token.GTR: "GTR", token.GEQ: "GEQ",
}

// instrument makes a secret report its goals through the functions of its harness, and keeps its
// lines as they are. Types are not checked, so with comparisons the result may not compile.
func instrument(source string, comparisons bool) (string, []goal, error) {
	in := instrumenter{files: token.NewFileSet(), comparisons: comparisons}
	var err error
	if in.file, err = parser.ParseFile(in.files, "", source, parser.SkipObjectResolution); err != nil {
		return "", nil, err
	}
	setters := rating.SetterCode(in.file)
	for _, decl := range in.file.Decls {
		if !slices.Contains(setters, ast.Node(decl)) {
			ast.Inspect(decl, in.visit)
		}
	}
	// At one place, what closes an inner node comes before what goes on with an outer one.
	opens := func(e edit) int { return min(1, len(strings.TrimPrefix(e.text, ")"))) }
	slices.SortStableFunc(in.edits, func(a, b edit) int { return cmp.Or(a.at-b.at, opens(a)-opens(b)) })
	var out strings.Builder
	from := 0
	for _, e := range in.edits {
		out.WriteString(source[from:e.at] + e.text)
		from = e.at + e.skip
	}
	return out.String() + source[from:], in.goals, nil
}

func (in *instrumenter) insert(at token.Pos, skip int, format string, args ...any) {
	in.edits = append(in.edits, edit{int(at - in.file.FileStart), skip, fmt.Sprintf(format, args...)})
}

func (in *instrumenter) branch(of ast.Node, what string, at token.Pos, format string) {
	in.insert(at, 0, format, fmt.Sprintf("quarryReach(%d);", len(in.goals)))
	in.goals = append(in.goals, goal{in.files.Position(of.Pos()).Line, what})
}

func (in *instrumenter) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.GenDecl:
		return n.Tok == token.VAR
	case *ast.ArrayType:
		return false
	case *ast.IfStmt:
		in.branch(n, "makes the condition true", n.Body.Lbrace+1, "%s")
		if block, ok := n.Else.(*ast.BlockStmt); ok {
			in.branch(n, "makes the condition false", block.Lbrace+1, "%s")
		} else if n.Else == nil {
			in.branch(n, "makes the condition false", n.End(), " else {%s}")
		}
	case *ast.ForStmt:
		in.branch(n, "enters the loop", n.Body.Lbrace+1, "%s")
	case *ast.RangeStmt:
		in.branch(n, "enters the loop", n.Body.Lbrace+1, "%s")
	case *ast.CaseClause:
		in.branch(n, "takes the case", n.Colon+1, "%s")
	case *ast.BinaryExpr:
		if name := comparers[n.Op]; name != "" && in.comparisons && !isNil(n.X) && !isNil(n.Y) {
			in.insert(n.Pos(), 0, " quarry%s(%d,", name, len(in.goals))
			in.insert(n.OpPos, len(n.Op.String()), ",")
			in.insert(n.End(), 0, ")")
			in.goals = append(in.goals, goal{}, goal{}, goal{})
		}
	}
	return true
}

func isNil(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name == "nil"
}
