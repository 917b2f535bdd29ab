package rating

import (
	"go/ast"
	gotoken "go/token"
	"slices"
)

// SetterCode lists, in order, a puzzle reference's Valid and Generate and the
// declarations that only they use.
func SetterCode(file *ast.File) []ast.Node {
	var units []ast.Node
	byName := map[string][]ast.Node{}
	add := func(unit ast.Node, names ...*ast.Ident) {
		units = append(units, unit)
		for _, name := range names {
			byName[name.Name] = append(byName[name.Name], unit)
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(decl, owner(decl))
		case *ast.GenDecl:
			if decl.Tok != gotoken.IMPORT {
				add(decl, declaredNames(decl)...)
			}
		}
	}
	if byName["Puzzle"] == nil || byName["main"] != nil {
		return nil
	}
	player := reachable(byName, "Puzzle", "init")
	setter := reachable(byName, "Valid", "Generate")
	return slices.DeleteFunc(units, func(unit ast.Node) bool { return !setter[unit] || player[unit] })
}

// owner is the name that keeps a function alive: its own, or for a method its
// receiver's type, since an interface can call it without naming it.
func owner(f *ast.FuncDecl) *ast.Ident {
	if f.Recv == nil || len(f.Recv.List) == 0 {
		return f.Name
	}
	for n := range ast.Preorder(f.Recv.List[0].Type) {
		if typeName, ok := n.(*ast.Ident); ok {
			return typeName
		}
	}
	return f.Name
}

func declaredNames(decl *ast.GenDecl) (names []*ast.Ident) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			names = append(names, spec.Names...)
		case *ast.TypeSpec:
			names = append(names, spec.Name)
		}
	}
	return names
}

// reachable finds the declarations that some names lead to. It goes by name and not
// by scope, so it may keep too much, which errs in the player's favour.
func reachable(byName map[string][]ast.Node, pending ...string) map[ast.Node]bool {
	reached := map[ast.Node]bool{}
	seen := set{"_": true}
	for len(pending) > 0 {
		name := pending[0]
		pending = pending[1:]
		if seen[name] {
			continue
		}
		seen[name] = true
		for _, unit := range byName[name] {
			if reached[unit] {
				continue
			}
			reached[unit] = true
			for n := range ast.Preorder(unit) {
				if id, ok := n.(*ast.Ident); ok {
					pending = append(pending, id.Name)
				}
			}
		}
	}
	return reached
}
