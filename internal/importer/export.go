package importer

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

// Export rewrites the draft, from which p was built, as a package of version 2025-09 that has all
// its inputs and answers. It refuses what that version cannot express.
func (d *Draft) Export(p *problem.Problem, slug string) error {
	pkg, err := problem.Load(d.cache.FS(d.ctx, maps.Clone(d.Files)))
	if err != nil {
		return err
	}
	if p.Kind == problem.Classic {
		d.exportTests(pkg, p)
		d.exportValidators(pkg)
		d.exportStatement(p, slug)
	}
	d.exportMetadata(pkg, p, slug)
	d.exportSolutions(pkg)
	if !pkg.DataEncoding.Raw { // the tests are now in UTF-8
		d.set("quarry.yaml", "data_encoding", nil)
	}
	if d.set("quarry.yaml", "generators", nil); len(d.get("quarry.yaml")) == 0 {
		delete(d.Files, "quarry.yaml")
	}
	return d.err
}

func (d *Draft) exportMetadata(pkg *problem.Package, p *problem.Problem, slug string) {
	const file = "problem.yaml"
	old := d.get(file)
	delete(d.Files, ".timelimit")
	delete(d.Files, "domjudge-problem.ini")
	for _, key := range []string{"author", "source_url", "validation", "validator_flags", "grading", "limits.time_multiplier", "limits.time_safety_margin"} {
		d.set(file, key, nil)
	}
	d.set(file, "problem_format_version", "2025-09")
	d.set(file, "uuid", cmp.Or(pkg.UUID, NewUUID()))
	if old["author"] != nil {
		d.set(file, "credits", old["author"])
	}
	if words, ok := old["keywords"].(string); ok {
		d.set(file, "keywords", strings.Fields(words))
	}
	names := maps.Clone(p.Titles)
	for language := range p.Statement.ByLanguage {
		names[language] = cmp.Or(names[language], p.Titles["en"], slug)
	}
	if len(names) == 0 {
		names["en"] = slug
	}
	d.set(file, "name", names)
	kinds := []string{"pass-fail"}
	if p.Scored {
		kinds = []string{"scoring"}
	}
	if p.Interactive {
		kinds = append(kinds, "interactive")
	}
	d.set(file, "type", kinds)
	d.set(file, "limits.time_limit", p.Limits.Time.Seconds())
	if p.Limits.Time%pkg.Derivation.Resolution != 0 {
		d.set(file, "limits.time_resolution", time.Millisecond.Seconds())
	}
}

func (d *Draft) exportStatement(p *problem.Problem, slug string) {
	d.move("problem_statement", "statement")
	for _, ext := range []string{".md", ".tex", ".pdf"} {
		d.move("statement/problem"+ext, "statement/problem.en"+ext)
	}
	if len(p.Statement.ByLanguage) == 0 {
		d.write("statement/problem.en.md", cmp.Or(p.Titles["en"], slug)+"\n")
	}
}

func (d *Draft) exportTests(pkg *problem.Package, p *problem.Problem) {
	for _, name := range d.beneath("data") {
		shown := strings.HasPrefix(name, "data/sample/") && slices.Contains([]string{".interaction", ".statement", ".download", ".out"}, path.Ext(name))
		if !shown && !strings.HasPrefix(name, "data/invalid_") && !strings.HasPrefix(name, "data/valid_") {
			delete(d.Files, name)
		}
	}
	scoring := d.exportScoring(p)
	// Arguments go in a group's settings if all its tests share them, and otherwise in each test's.
	byGroup := map[string][]int{}
	arguments := make([]map[string]any, len(p.Tests))
	sources := map[string]problem.TestSource{}
	for _, source := range pkg.Tests {
		sources[source.Name] = source
	}
	for i, t := range p.Tests {
		d.Files["data/"+t.Name+".in"], d.Files["data/"+t.Name+".ans"] = t.Input, t.Answer
		group := path.Dir(t.Name)
		for !scoring.groups[group] {
			group = path.Dir(group)
		}
		if arg := scoring.wrapperArgs[i]; arg != "" {
			t.ValidatorArgs = slices.Concat(t.ValidatorArgs, []string{arg})
		}
		byGroup[group] = append(byGroup[group], i)
		arguments[i] = argumentsOf(t, sources[t.Name])
	}
	for group, tests := range byGroup {
		files := map[string]int{"data/" + group + "/test_group.yaml": tests[0]}
		if slices.ContainsFunc(tests, func(i int) bool { return !reflect.DeepEqual(arguments[i], arguments[tests[0]]) }) {
			clear(files)
			for _, i := range tests {
				files["data/"+p.Tests[i].Name+".yaml"] = i
			}
		}
		for file, i := range files {
			for _, key := range slices.Sorted(maps.Keys(arguments[i])) {
				d.set(file, key, arguments[i][key])
			}
		}
	}
}

func argumentsOf(t problem.Test, source problem.TestSource) map[string]any {
	settings := map[string]any{}
	for key, args := range map[string][]string{"args": t.Args, "output_validator_args": slices.Concat(t.ValidatorArgs, t.Compare.Flags())} {
		if len(args) > 0 {
			settings[key] = args
		}
	}
	if all := source.InputArgs[""]; len(all) > 0 {
		settings["input_validator_args"] = all
	} else if _, hasAll := source.InputArgs[""]; !hasAll && len(source.InputArgs) > 0 {
		settings["input_validator_args"] = source.InputArgs
	}
	return settings
}

// exportSolutions says what the legacy format's folders promise, which is less than 2025-09's do.
func (d *Draft) exportSolutions(pkg *problem.Package) {
	for _, s := range pkg.Solutions {
		const file = "submissions/submissions.yaml"
		switch {
		case len(s.Promises) == 0 && s.Path != pkg.Reference:
			d.move(s.Path, "")
		case s.Folder == "partially_accepted" && d.get(file)[s.Folder] == nil:
			d.set(file, s.Folder+".score", []float64{0, float64(cmp.Or(pkg.MaxScore, unit.MaxScore)) / float64(unit.Point)})
		case pkg.Legacy && s.Folder != "accepted":
			d.set(file, s.Folder+".permitted", []string{"AC", "WA", "TLE", "RTE"})
		}
	}
	for _, name := range d.beneath("submissions") {
		if path.Dir(name) == "submissions" && path.Ext(name) != ".yaml" && name != pkg.Reference {
			delete(d.Files, name)
		}
	}
}
