package importer

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
)

// startersFolder is where the designer puts a puzzle's starters.
const startersFolder = "starters"

var starterNames = map[string]string{
	"go":         "starter.go",
	"cpp":        "starter.cpp",
	"java":       "Program.java",
	"csharp":     "Program.cs",
	"python":     "starter.py",
	"javascript": "starter.js",
}

// readStarters gives the text of each as it is in its file, by syntax. One that is no text is left out.
func readStarters(pkg *problem.Package) (map[string]string, error) {
	sources := map[string]string{}
	for syntax, name := range pkg.Starters {
		source, err := pkg.ReadText(name)
		if err == nil {
			sources[syntax] = strings.ReplaceAll(source, "\r\n", "\n")
			continue
		}
		var shownByOutline result.Findings
		if err := shownByOutline.Absorb(err); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

// editStarters takes the new sources and the old, by syntax. A blank one removes its starter.
func (d *Draft) editStarters(pkg *problem.Package, sources, old map[string]string) error {
	for _, syntax := range slices.Sorted(maps.Keys(sources)) {
		if !slices.Contains(puzzle.Syntaxes(), syntax) {
			return result.Fault("puzzle", i18n.Say("problem.bad_starter_language",
				"language", syntax, "languages", strings.Join(puzzle.Syntaxes(), ", ")))
		}
		var err error
		switch source := sources[syntax]; {
		case strings.TrimSpace(source) == "":
			err = d.removeStarter(pkg, syntax)
		case source != old[syntax]:
			err = d.writeStarter(pkg, syntax, source)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Draft) removeStarter(pkg *problem.Package, syntax string) error {
	if hasOwnFile(pkg, syntax) {
		delete(d.Files, pkg.Starters[syntax])
	}
	return d.set(quarryFile, "puzzle.starters."+syntax, nil)
}

func (d *Draft) writeStarter(pkg *problem.Package, syntax, source string) error {
	if hasOwnFile(pkg, syntax) {
		return d.writeTexts(map[string]string{pkg.Starters[syntax]: source})
	}
	name := path.Join(startersFolder, starterNames[syntax])
	for d.has(name) {
		name = path.Join(startersFolder, "new_"+path.Base(name))
	}
	if err := d.writeTexts(map[string]string{name: source}); err != nil {
		return err
	}
	return d.set(quarryFile, "puzzle.starters."+syntax, name)
}

// hasOwnFile reports whether there is a starter whose file can be changed and removed with it. It may instead be one
// of the package's solutions, or another language's starter too.
func hasOwnFile(pkg *problem.Package, syntax string) bool {
	name := pkg.Starters[syntax]
	for other, otherName := range pkg.Starters {
		if other != syntax && otherName == name {
			return false
		}
	}
	return strings.HasPrefix(name, startersFolder+"/") && name != pkg.Reference
}
