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
	p := &playerEditor{editor: e}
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
		if _, isQualified := n.Fun.(*ast.SelectorExpr); isQualified && libraryProbes[p.textOf(n.Fun)] != "" {
			p.insert(n.Pos(), fmt.Sprintf(" %s(%d,", libraryProbes[p.textOf(n.Fun)], p.newSite()))
			p.replace(n.Lparen, 1, ",")
		}
	}
}

// watchSwitch compares the tag with the cases that are literals.
func (p *playerEditor) watchSwitch(n *ast.SwitchStmt) {
	var literals []string
	for _, clause := range n.Body.List {
		for _, value := range clause.(*ast.CaseClause).List {
			if _, isLiteral := value.(*ast.BasicLit); isLiteral && len(literals) < maxCases {
				literals = append(literals, p.textOf(value))
			}
		}
	}
	if n.Tag != nil && len(literals) > 0 {
		p.insert(n.Tag.Pos(), fmt.Sprintf(" quarrySwitch(%d,", p.newSite()))
		p.insert(n.Tag.End(), ","+strings.Join(literals, ",")+")")
	}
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
