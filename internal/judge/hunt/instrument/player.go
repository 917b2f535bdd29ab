package instrument

import (
	"fmt"
	"go/ast"
	"strings"
)

const (
	// A comparison of sequences takes two sites, and a search among items takes two for each of several.
	sitesPerProbe = 16
	maxCases      = 8
)

// libraryProbes stand in for the library's functions that compare two values. Each is given the function too.
var libraryProbes = map[string]string{
	"strings.HasPrefix": "quarryStart",
	"strings.Contains":  "quarryStart",
	"strings.HasSuffix": "quarryEnd",
	"slices.Equal":      "quarryLists",
	"bytes.Equal":       "quarryLists",
	"slices.Contains":   "quarryAmong",
}

type playerEditor struct {
	*editor
	sites int
	// tables has the first keys of each map that is declared with literal ones, by its name.
	tables   map[string][]string
	declared map[string]bool // names that may hide a built-in one
}

func (p *playerEditor) newSite() int {
	p.sites += sitesPerProbe
	return p.sites
}

// Comparisons makes a player's program report the operands of its comparisons.
func Comparisons(source string) (string, error) {
	return editPlayer(source, (*playerEditor).watchComparisons)
}

// Lines makes a player's program report the statements that it comes to.
func Lines(source string) (string, error) { return editPlayer(source, (*playerEditor).watchLines) }

func editPlayer(source string, watch func(*playerEditor, ast.Node)) (string, error) {
	e, err := newEditor(source)
	if err != nil {
		return "", err
	}
	p := &playerEditor{editor: e, tables: map[string][]string{}, declared: map[string]bool{}}
	ast.Inspect(e.file, p.noteDeclaration)
	ast.Inspect(e.file, func(node ast.Node) bool {
		watch(p, node)
		return allowsCalls(node)
	})
	return e.edited(), nil
}

func (p *playerEditor) watchComparisons(node ast.Node) {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		p.watchComparison(n, p.newSite())
	case *ast.SwitchStmt:
		p.watchSwitch(n)
	case *ast.CallExpr:
		p.watchCall(n)
	case *ast.IndexExpr:
		if name, isName := n.X.(*ast.Ident); isName {
			p.compareWithEach(n.Index, p.tables[name.Name])
		}
	}
}

func (p *playerEditor) watchCall(n *ast.CallExpr) {
	switch function := n.Fun.(type) {
	case *ast.SelectorExpr:
		library, isName := function.X.(*ast.Ident)
		if isName && libraryProbes[library.Name+"."+function.Sel.Name] != "" {
			p.insert(n.Pos(), fmt.Sprintf(" %s(%d,", libraryProbes[library.Name+"."+function.Sel.Name], p.newSite()))
			p.replace(n.Lparen, 1, ",")
		}
	case *ast.Ident:
		if (function.Name == "min" || function.Name == "max") && len(n.Args) == 2 && !p.declared[function.Name] {
			p.replace(n.Pos(), int(n.Lparen+1-n.Pos()), fmt.Sprintf(" quarry_%s(%d,", function.Name, p.newSite()))
		}
	}
}

func (p *playerEditor) watchSwitch(n *ast.SwitchStmt) {
	var values []ast.Expr
	for _, clause := range n.Body.List {
		values = append(values, clause.(*ast.CaseClause).List...)
	}
	if n.Tag != nil {
		p.compareWithEach(n.Tag, p.literalsAmong(values))
	}
}

func (p *playerEditor) compareWithEach(value ast.Expr, literals []string) {
	if len(literals) > 0 {
		p.insert(value.Pos(), fmt.Sprintf(" quarrySwitch(%d,", p.newSite()))
		p.insert(value.End(), ","+strings.Join(literals, ",")+")")
	}
}

func (p *playerEditor) literalsAmong(values []ast.Expr) (literals []string) {
	for _, value := range values {
		if _, isLiteral := value.(*ast.BasicLit); isLiteral && len(literals) < maxCases {
			literals = append(literals, p.textOf(value))
		}
	}
	return literals
}

func (p *playerEditor) noteDeclaration(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.FuncDecl:
		p.declared[n.Name.Name] = true
	case *ast.ValueSpec:
		if len(n.Values) > 0 {
			p.noteVariable(n.Names[0], n.Values[0])
		}
	case *ast.AssignStmt:
		if name, isName := n.Lhs[0].(*ast.Ident); isName {
			p.noteVariable(name, n.Rhs[0])
		}
	}
	return true
}

func (p *playerEditor) noteVariable(name *ast.Ident, value ast.Expr) {
	p.declared[name.Name] = true
	literal, isLiteral := value.(*ast.CompositeLit)
	if !isLiteral {
		return
	}
	var keys []ast.Expr
	for _, element := range literal.Elts {
		if pair, isPair := element.(*ast.KeyValueExpr); isPair {
			keys = append(keys, pair.Key)
		}
	}
	p.tables[name.Name] = p.literalsAmong(keys)
}

func (p *playerEditor) watchLines(node ast.Node) {
	var statements []ast.Stmt
	switch n := node.(type) {
	case *ast.BlockStmt:
		statements = n.List
	case *ast.CaseClause:
		statements = n.Body
	}
	for _, statement := range statements {
		switch statement.(type) {
		case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
		default:
			p.insert(statement.Pos(), fmt.Sprintf("quarryVisit(%d,%d);", p.newSite(), p.lineOf(statement)))
		}
	}
}
