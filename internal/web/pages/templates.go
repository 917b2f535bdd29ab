package pages

import (
	"cmp"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

const layout = "layout.html"

// callPattern finds, in a parsed template as it prints itself, the names of those that it calls.
var callPattern = regexp.MustCompile(`{{template "([^"]+)"`)

// parseTemplates gives each page's file a set of its own, with the layout and the shared parts that it uses. Copies of
// all the parts for every page would be a million objects, which the garbage collector would go through each time.
func parseTemplates() map[string]*template.Template {
	shared := parseFiles("templates/"+layout, "templates/parts/*.html")
	pageFiles, _ := fs.Glob(files, "templates/*.html") // the pattern is valid
	templates := map[string]*template.Template{}
	for _, file := range pageFiles {
		name := strings.TrimSuffix(path.Base(file), ".html")
		templates[name] = assemble(parseFiles(file), shared)
	}
	return templates
}

func parseFiles(patterns ...string) *template.Template {
	return template.Must(template.New("").Funcs(funcs).ParseFS(files, patterns...))
}

// assemble returns the layout, in a new set with all that it calls. A page's own templates go before the shared ones.
func assemble(own, shared *template.Template) *template.Template {
	set := template.New("").Funcs(funcs)
	for wanted := []string{layout}; len(wanted) > 0; wanted = wanted[1:] {
		name := wanted[0]
		found := cmp.Or(own.Lookup(name), shared.Lookup(name))
		if found == nil {
			panic("there is no template " + name) // They are built in, and every test of a page comes here.
		}
		if set.Lookup(name) != nil {
			continue
		}
		// It is a copy, since a set rewrites its templates to escape their values.
		template.Must(set.AddParseTree(name, found.Tree.Copy()))
		for _, call := range callPattern.FindAllStringSubmatch(found.Tree.Root.String(), -1) {
			wanted = append(wanted, call[1])
		}
	}
	return set.Lookup(layout)
}
