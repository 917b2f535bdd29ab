package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"quarry/internal/problem"
	"quarry/internal/unit"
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
	kinds := []string{map[bool]string{false: "pass-fail", true: "scoring"}[p.Scored]}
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
	groups := map[string]bool{"sample": true, "secret": true}
	if p.Scored {
		d.exportScoring(p.Secret.Scoring, groups)
	}
	// Arguments go in a group's settings if all its tests share them, and otherwise in each test's.
	byGroup := map[string][]int{}
	arguments := make([]map[string]any, len(p.Tests))
	for i, t := range p.Tests {
		d.Files["data/"+t.Name+".in"], d.Files["data/"+t.Name+".ans"] = t.Input, t.Answer
		group := path.Dir(t.Name)
		for !groups[group] {
			group = path.Dir(group)
		}
		byGroup[group], arguments[i] = append(byGroup[group], i), argumentsOf(t, pkg.Tests[i])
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

// exportScoring notes in groups which folders are groups.
func (d *Draft) exportScoring(root *problem.Group, groups map[string]bool) {
	cannot := func(g *problem.Group) {
		d.faultf(path.Join("data", g.Name), "is scored in a way that only the legacy format can express, so the package cannot be exported")
	}
	needsSample := false
	root.Walk(func(g *problem.Group) {
		aggregation, holdsTests := g.Aggregation, g.Members[0].Group == nil
		switch l := g.Legacy; {
		case strings.HasPrefix(g.Name, "sample/"):
			return
		case g.Name == "sample":
			if needsSample = l != nil && !g.Unscored && !root.Legacy.Continue && !l.AlwaysAccept; !g.Unscored && (g.Max == nil || *g.Max != 0) {
				cannot(g)
			}
			return
		case g.Name == "":
			if len(g.Members) > 1 && !g.Members[0].Group.Unscored && aggregation != problem.Sum {
				cannot(g)
			}
			return
		case l == nil:
		case strings.Count(g.Name, "/") > 1 || l.RejectScore != 0 || g.Max == nil ||
			slices.ContainsFunc(g.Members, func(m problem.Member) bool { return m.Group == nil != holdsTests }):
			cannot(g)
		case holdsTests && (aggregation == problem.Min || len(g.Members) == 1):
			aggregation = problem.PassFail
			if l.ValidatorScores {
				aggregation = problem.Min
			}
		case holdsTests && aggregation == problem.Average && l.Continue && !l.ValidatorScores:
			aggregation = problem.Sum
		case aggregation != problem.Sum || !l.Continue:
			cannot(g)
		}
		file, top := "data/"+g.Name+"/test_group.yaml", "unbounded"
		if g.Max != nil {
			top = g.Max.String()
		}
		groups[g.Name] = true
		d.write(file, fmt.Sprintf("max_score: %s\nscore_aggregation: %s\n", top, aggregation))
		if g.Name == "secret" && needsSample {
			d.set(file, "require_pass", "sample")
		} else if g.Requires != nil {
			d.set(file, "require_pass", g.Requires)
		}
	})
}

const script = "#!/bin/sh\n"

func (d *Draft) exportValidators(pkg *problem.Package) {
	d.move("input_format_validators", "input_validators")
	if len(pkg.InputValidators) == 0 {
		d.write("input_validators/accept_any.py", "# The format asks for an input validator, and this package came with none.\nraise SystemExit(42)\n")
	}
	own := cmp.Or(pkg.Interactor, pkg.Checker)
	switch {
	case own == nil:
		return
	case own.Protocol == problem.Testlib:
		d.wrapTestlib(pkg)
		return
	case len(own.Sources) > 1:
		d.faultf("output_validators", "version 2025-09 has room for one only, so the package cannot be exported")
	}
	from, to := own.Sources[0].Path, "output_validator"
	if d.has(from) {
		to += "/" + path.Base(from)
	}
	beside := slices.DeleteFunc(d.beneath(path.Dir(from)), func(name string) bool { return path.Ext(name) != ".h" || path.Dir(name) != path.Dir(from) })
	d.move(from, to)
	for _, header := range beside {
		d.move(header, "output_validator/"+path.Base(header))
	}
	d.move("output_validators", "")
	if slices.ContainsFunc(d.beneath("output_validator"), func(name string) bool { return path.Ext(name) == ".go" }) && !d.has("output_validator/build") {
		d.write("output_validator/build", script+"go build -o run ./*.go\n")
	}
}

// wrapTestlib gives other judges an output validator that calls the testlib programs. Quarry goes
// on using those that quarry.yaml names.
func (d *Draft) wrapTestlib(pkg *problem.Package) {
	d.move("output_validator", "")
	d.move("output_validators", "")
	build, run := script+"set -e\n", script+`here=$(dirname "$0") out="$3/output" log="$3/judgemessage.txt"`+"\n"
	if pkg.Interactor == nil {
		run += "cat >\"$out\"\n"
	}
	for _, role := range []struct {
		name       string
		validators *problem.Validators
		after      string
	}{{"interactor", pkg.Interactor, ""}, {"checker", pkg.Checker, "[ ${status:-0} = 0 ] && "}} {
		if role.validators == nil {
			continue
		}
		files, err := pkg.ReadProgram(role.validators.Sources[0])
		d.fail(err)
		for name, text := range files {
			d.write(path.Join("output_validator", role.name, name), text)
		}
		build += fmt.Sprintf("c++ -O2 -o %[1]s/program %[1]s/*.c*\n", role.name)
		run += fmt.Sprintf(`%s{ "$here/%s/program" "$1" "$out" "$2" 2>"$log"; status=$?; }`+"\n", role.after, role.name)
	}
	d.write("output_validator/build", build)
	d.write("output_validator/run", run+`case $status in
0) exit 42 ;;
1 | 2 | 4 | 8) exit 43 ;;
7) awk -v to="$3" '$1 == "points" { print $2 > (to ($2 > 1 ? "/score.txt" : "/score_multiplier.txt")); exit }' "$log"; exit 42 ;;
esac
exit 1
`)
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

// IsScript reports whether an exported file must be executable.
func IsScript(name string) bool { return path.Base(name) == "build" || path.Base(name) == "run" }
