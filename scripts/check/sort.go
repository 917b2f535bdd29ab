package main

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// harmless is what a test may take from testenv and still be plain. Main starts nothing by itself.
var harmless = []string{"Must", "Check", "File", "Files", "Main"}

var testName = regexp.MustCompile(`^(Test|Fuzz|Example)`)

// mentions has, for each name that a package's test files declare, the names that its declaration uses.
// It knows nothing of scopes or types, so two things with one name are one thing. That can only leave
// a plain test out.
type mentions map[string][]string

// sortTests divides the tests in a folder into those that need nothing, and the others.
func sortTests(folder string) (plain, demanding []string, err error) {
	pkg, err := build.ImportDir(folder, 0)
	if err != nil {
		return nil, nil, err
	}
	m := mentions{}
	for _, name := range slices.Concat(pkg.TestGoFiles, pkg.XTestGoFiles) {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, nil, err
		}
		m.addFile(file)
	}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if !testName.MatchString(name) || name == "TestMain" {
			continue
		}
		if m.isDemanding(name, map[string]bool{}) || m.isDemanding("TestMain", map[string]bool{}) {
			demanding = append(demanding, name)
		} else {
			plain = append(plain, name)
		}
	}
	return plain, demanding, nil
}

func (m mentions) addFile(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch declaration := node.(type) {
		case *ast.FuncDecl:
			m.add(declaration.Name.Name, declaration)
		case *ast.TypeSpec:
			m.add(declaration.Name.Name, declaration)
		case *ast.ValueSpec:
			for _, name := range declaration.Names {
				m.add(name.Name, declaration)
			}
		default:
			return true
		}
		return false
	})
}

// add records x.y as "x.y", besides "x" and "y".
func (m mentions) add(name string, declaration ast.Node) {
	ast.Inspect(declaration, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			m[name] = append(m[name], node.Name)
		case *ast.SelectorExpr:
			if left, isName := node.X.(*ast.Ident); isName {
				m[name] = append(m[name], left.Name+"."+node.Sel.Name)
			}
		}
		return true
	})
}

func (m mentions) isDemanding(name string, seen map[string]bool) bool {
	if member, inTestenv := strings.CutPrefix(name, "testenv."); inTestenv {
		return !slices.Contains(harmless, member)
	}
	if strings.HasPrefix(name, "exec.") {
		return true
	}
	if seen[name] {
		return false
	}
	seen[name] = true
	return slices.ContainsFunc(m[name], func(used string) bool { return m.isDemanding(used, seen) })
}
