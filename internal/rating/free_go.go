package rating

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"path"
	"strings"
)

var (
	goDeclarers = setOf("var const type _")
	goTypes     = setOf("bool byte rune string error any int int8 int16 int32 int64 uint uint8 " +
		"uint16 uint32 uint64 uintptr float32 float64 complex64 complex128")
)

// parseGo relies on the parser's own limit on nesting.
func parseGo(source string) (*ast.File, bool) {
	file, err := parser.ParseFile(gotoken.NewFileSet(), "", source, parser.SkipObjectResolution)
	return file, err == nil
}

// goMarker frees tokens by their place in the syntax tree.
type goMarker struct {
	*program
	start    gotoken.Pos
	index    map[int]int // from offset to token
	types    set         // declared by the source
	values   set         // declared by the source, in any scope
	packages set
}

// freeGo frees next to nothing in a source that does not parse, which can never
// be accepted.
func freeGo(p *program) {
	p.freeKeywords(goDeclarers)
	file, ok := parseGo(p.source)
	if !ok {
		return
	}
	m := goMarker{
		program:  p,
		start:    file.FileStart,
		index:    make(map[int]int, len(p.tokens)),
		types:    set{},
		values:   set{},
		packages: set{},
	}
	for i, t := range p.tokens {
		m.index[t.offset] = i
	}
	m.setFree(0, 1) // package main
	ast.Inspect(file, m.declare)
	ast.Inspect(file, m.visit)
	p.freeQualifiers(m.packages)
	p.freeEntry("main", p.definedWith("func"))
}

func (m goMarker) token(pos gotoken.Pos) int { return m.index[int(pos-m.start)] }

func (m goMarker) mark(positions ...gotoken.Pos) {
	for _, pos := range positions {
		if pos.IsValid() {
			m.setFree(m.token(pos), m.token(pos))
		}
	}
}

// declare notes the names that n gives to types and to values.
func (m goMarker) declare(n ast.Node) bool {
	var names []*ast.Ident
	switch n := n.(type) {
	case *ast.TypeSpec:
		m.types[n.Name.Name] = true
	case *ast.FuncDecl:
		names = append(names, n.Name)
	case *ast.ValueSpec:
		names = n.Names
	case *ast.Field:
		names = n.Names
	case *ast.AssignStmt:
		m.declareTargets(n.Lhs...)
	case *ast.RangeStmt:
		m.declareTargets(n.Key, n.Value)
	}
	for _, name := range names {
		m.values[name.Name] = true
	}
	return true
}

func (m goMarker) declareTargets(targets ...ast.Expr) {
	for _, target := range targets {
		if id, ok := target.(*ast.Ident); ok {
			m.values[id.Name] = true
		}
	}
}

// visit marks the children of n that stand where a type must. A type literal
// marks its own when the walk gets to it, so no subtree is walked twice.
func (m goMarker) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.GenDecl:
		if n.Tok == gotoken.IMPORT {
			m.freeImports(n)
		}
	case *ast.Ident:
		if (goTypes[n.Name] || m.types[n.Name]) && !m.values[n.Name] {
			m.mark(n.Pos())
		}
	case *ast.FuncDecl:
		m.mark(n.Type.Func)
		m.freeTypeParams(n.Type.TypeParams)
	case *ast.FuncLit: // its func is paid for, like another language's arrow
		ast.Inspect(n.Body, m.visit)
		ast.Inspect(n.Type.Params, m.visit)
		if n.Type.Results != nil {
			ast.Inspect(n.Type.Results, m.visit)
		}
		return false
	case *ast.TypeSpec:
		m.mark(n.Name.Pos(), n.Assign)
		m.freeTypeParams(n.TypeParams)
		m.freeType(n.Type)
	case *ast.RangeStmt:
		m.mark(n.Range, n.TokPos)
	case *ast.Field:
		m.freeType(n.Type)
	case *ast.ValueSpec:
		m.freeType(n.Type)
	case *ast.CompositeLit:
		m.freeType(n.Type)
	case *ast.TypeAssertExpr:
		m.freeType(n.Type)
	default:
		m.freeTypeLiteral(n)
	}
	return true
}

func (m goMarker) freeTypeLiteral(n ast.Node) {
	switch n := n.(type) {
	case *ast.ArrayType:
		m.mark(n.Lbrack)
		m.freeType(n.Elt)
	case *ast.MapType:
		m.setFree(m.token(n.Map), m.token(n.Map)+1)
		m.freeType(n.Key)
		m.freeType(n.Value)
	case *ast.ChanType:
		m.mark(n.Begin)
		if n.Arrow.IsValid() { // chan and its arrow, in either order
			m.setFree(m.token(n.Begin), m.token(n.Begin)+1)
		}
		m.freeType(n.Value)
	case *ast.Ellipsis:
		m.mark(n.Ellipsis)
		m.freeType(n.Elt)
	case *ast.FuncType:
		m.mark(n.Func)
	case *ast.StructType:
		m.mark(n.Struct)
	case *ast.InterfaceType:
		m.mark(n.Interface)
	}
}

// freeType marks the forms that could also be values, and so need their context.
func (m goMarker) freeType(e ast.Expr) {
	switch e := e.(type) {
	case *ast.Ident:
		m.mark(e.Pos())
	case *ast.SelectorExpr:
		m.mark(e.Sel.Pos())
	case *ast.StarExpr:
		m.mark(e.Star)
		m.freeType(e.X)
	case *ast.ParenExpr:
		m.freeType(e.X)
	case *ast.UnaryExpr:
		m.mark(e.OpPos)
		m.freeType(e.X)
	case *ast.BinaryExpr:
		m.mark(e.OpPos)
		m.freeType(e.X)
		m.freeType(e.Y)
	case *ast.IndexExpr:
		m.freeType(e.X)
		m.freeType(e.Index)
	case *ast.IndexListExpr:
		m.freeType(e.X)
		for _, index := range e.Indices {
			m.freeType(index)
		}
	}
}

func (m goMarker) freeTypeParams(list *ast.FieldList) {
	if list == nil {
		return
	}
	for _, field := range list.List {
		for _, name := range field.Names {
			m.mark(name.Pos())
		}
	}
}

func (m goMarker) freeImports(decl *ast.GenDecl) {
	m.mark(decl.TokPos, decl.Lparen)
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ImportSpec)
		m.mark(spec.Pos(), spec.Path.Pos())
		m.packages[importedName(spec)] = true
	}
}

func importedName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	importPath := strings.Trim(spec.Path.Value, "\"`")
	return path.Base(strings.TrimSuffix(importPath, "/v2"))
}
