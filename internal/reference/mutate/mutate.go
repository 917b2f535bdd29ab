// Package mutate makes small faults in a Go program, to learn whether tests would catch them.
package mutate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// swaps has the operators that each operator may be mistaken for.
var swaps = map[token.Token][]token.Token{
	token.ADD:        {token.SUB},
	token.SUB:        {token.ADD},
	token.MUL:        {token.ADD},
	token.QUO:        {token.MUL},
	token.REM:        {token.QUO},
	token.AND:        {token.OR},
	token.OR:         {token.AND},
	token.XOR:        {token.OR},
	token.SHL:        {token.SHR},
	token.SHR:        {token.SHL},
	token.LAND:       {token.LOR},
	token.LOR:        {token.LAND},
	token.EQL:        {token.NEQ},
	token.NEQ:        {token.EQL},
	token.LSS:        {token.LEQ, token.GTR},
	token.LEQ:        {token.LSS},
	token.GTR:        {token.GEQ, token.LSS},
	token.GEQ:        {token.GTR},
	token.ADD_ASSIGN: {token.SUB_ASSIGN, token.ASSIGN},
	token.SUB_ASSIGN: {token.ADD_ASSIGN},
	token.MUL_ASSIGN: {token.ADD_ASSIGN},
	token.INC:        {token.DEC},
	token.DEC:        {token.INC},
}

var opposites = map[string]string{"true": "false", "false": "true", "min": "max", "max": "min"}

// All returns every mutant with an operator swapped, a constant off by one or a statement dropped,
// in the order of the source. It leaves alone what only a puzzle's Valid and Generate use.
func All(source string) ([]result.Mutant, error) {
	m := mutator{files: token.NewFileSet(), source: source}
	file, err := parser.ParseFile(m.files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	setterCode := rating.SetterCode(file)
	for _, decl := range file.Decls {
		if !slices.Contains(setterCode, ast.Node(decl)) {
			ast.Inspect(decl, m.visit)
		}
	}
	slices.SortStableFunc(m.mutants, func(a, b result.Mutant) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column)
	})
	return m.mutants, nil
}

type mutator struct {
	files   *token.FileSet
	source  string
	mutants []result.Mutant
}

func (m *mutator) replace(from token.Pos, old, with string, change i18n.Message) {
	at := m.files.PositionFor(from, false)
	m.mutants = append(m.mutants, result.Mutant{
		Line:   at.Line,
		Column: at.Column,
		Change: change,
		Source: m.source[:at.Offset] + with + m.source[at.Offset+len(old):],
	})
}

func (m *mutator) swap(at token.Pos, old, with string) {
	m.replace(at, old, " "+with+" ", i18n.Say("mutate.replaced", "old", old, "new", with))
}

func (m *mutator) swapOperator(at token.Pos, op token.Token) {
	for _, other := range swaps[op] {
		m.swap(at, op.String(), other.String())
	}
}

// drop keeps the statement's text where it cannot run, so that its variables and imports stay in use.
func (m *mutator) drop(statements []ast.Stmt) {
	for _, s := range statements {
		if !canBeDropped(s) {
			continue
		}
		start := m.files.PositionFor(s.Pos(), false).Offset
		end := m.files.PositionFor(s.End(), false).Offset
		text := m.source[start:end]
		firstLine, _, _ := strings.Cut(text, "\n")
		change := i18n.Say("mutate.dropped", "statement", strings.TrimSuffix(firstLine, " {"))
		m.replace(s.Pos(), text, "if false { "+text+" }", change)
	}
}

func canBeDropped(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return s.Tok != token.DEFINE
	case *ast.ExprStmt, *ast.IncDecStmt, *ast.BranchStmt, *ast.IfStmt:
		return true
	}
	return false
}

// shiftLiteral makes an integer or a character off by one.
func (m *mutator) shiftLiteral(literal *ast.BasicLit) {
	switch literal.Kind {
	case token.INT:
		value, err := strconv.ParseInt(literal.Value, 0, 64)
		if err != nil { // It is too large for an int64.
			return
		}
		m.swap(literal.Pos(), literal.Value, fmt.Sprint(value+1))
		m.swap(literal.Pos(), literal.Value, fmt.Sprint(value-1))
	case token.CHAR:
		text, err := strconv.Unquote(literal.Value)
		if err != nil {
			return
		}
		m.swap(literal.Pos(), literal.Value, strconv.QuoteRune([]rune(text)[0]+1))
	}
}

func (m *mutator) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		m.swapOperator(n.OpPos, n.Op)
	case *ast.AssignStmt:
		m.swapOperator(n.TokPos, n.Tok)
	case *ast.IncDecStmt:
		m.swapOperator(n.TokPos, n.Tok)
	case *ast.Ident:
		if other, ok := opposites[n.Name]; ok {
			m.swap(n.Pos(), n.Name, other)
		}
	case *ast.BasicLit:
		m.shiftLiteral(n)
	case *ast.BlockStmt:
		m.drop(n.List)
	case *ast.CaseClause:
		m.drop(n.Body)
	}
	return true
}
