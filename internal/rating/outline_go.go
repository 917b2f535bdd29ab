package rating

import (
	"go/ast"
	gotoken "go/token"
	"path"
	"sort"
)

// goOutliner finds declarations in the syntax tree of the whole source. Tokens may be gone from them.
type goOutliner struct {
	*outline
	start gotoken.Pos
	types map[string]int // the declaration of each
}

func outlineGo(o *outline) {
	file, ok := parseGo(o.source)
	if !ok {
		return
	}
	g := goOutliner{outline: o, start: file.FileStart, types: map[string]int{}}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok != gotoken.IMPORT {
			g.addGroup(decl)
		}
	}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			g.addFunction(decl)
		}
	}
}

func (g goOutliner) spanOf(n ast.Node) span {
	at := func(pos gotoken.Pos) int {
		return sort.Search(len(g.tokens), func(i int) bool { return g.tokens[i].offset >= int(pos-g.start) })
	}
	return span{at(n.Pos()), at(n.End())}
}

// statementOf includes a semicolon, which would not parse if it were left alone.
func (g goOutliner) statementOf(n ast.Node) span {
	s := g.spanOf(n)
	if g.is(s.to, ";") && g.at(s.to).place.length() > 0 {
		s.to++
	}
	return s
}

func (g goOutliner) addGroup(decl *ast.GenDecl) {
	whole := g.statementOf(decl)
	group := g.add(declaration{span: whole, parent: topLevel})
	countsUp := g.holds(whole, "iota") // Each constant's value depends on those before it.
	for _, spec := range decl.Specs {
		d := declaration{span: g.statementOf(spec), parent: group}
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			d.names = []string{spec.Name.Name}
			g.types[spec.Name.Name] = len(g.declarations)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				d.names = append(d.names, name.Name)
			}
			if len(spec.Values) > 0 {
				d.kept = g.hasEffect(span{g.spanOf(spec.Values[0]).from - 1, g.spanOf(spec).to})
			}
		}
		g.declarations[group].names = append(g.declarations[group].names, d.names...)
		g.declarations[group].kept = g.declarations[group].kept || d.kept
		d.kept = d.kept || countsUp
		g.add(d)
	}
}

func (g goOutliner) addFunction(f *ast.FuncDecl) {
	d := declaration{span: g.statementOf(f), names: []string{f.Name.Name}, parent: topLevel}
	d.kept = f.Name.Name == "init"
	if f.Recv != nil {
		// The library calls methods through its interfaces, and all of those are exported.
		d.kept = f.Name.IsExported()
		if receiver, ok := g.types[owner(f).Name]; ok {
			d.parent = receiver
		}
	}
	g.add(d)
}

// blankUnusedImports imports as _ what only unused code needed, which Go would otherwise refuse.
func blankUnusedImports(p *program) (edits []edit) {
	used := set{}
	for i, t := range p.tokens {
		if p.is(i+1, ".") {
			used[t.text] = true
		}
	}
	for i, t := range p.tokens {
		isImport := p.is(i-1, "import") || p.is(i-2, "import") || p.is(t.parent-1, "import")
		if t.kind != quoted || !isImport || p.is(i-1, ".") {
			continue
		}
		spec, name := only(i), path.Base(t.value)
		if name == "v2" {
			name = path.Base(path.Dir(t.value))
		}
		if p.isWord(i-1) && !p.is(i-1, "import") {
			spec.from--
			name = p.at(i - 1).text
		}
		if !used[name] {
			// The path stays a token of the program, as it is of the copy.
			before := extent{p.at(spec.from).place.from, t.place.from}
			edits = append(edits, edit{extent: before, with: " _ "})
		}
	}
	return edits
}
