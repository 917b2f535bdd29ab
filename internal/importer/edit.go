package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
)

// Changes are made to a package by a form or by flags. What is empty is left as it is.
type Changes struct {
	// Settings are by the names in SettingNames.
	Settings map[string]string
	// Files are by the names in FileNames, and then by their own.
	Files map[string]blob.Tree
}

// The fields of a form, which are also flags with - for _.
var (
	SettingNames = []string{"title", "time_limit", "memory_limit", "weight", "float_tolerance", "groups", "statement_language", "remove"}
	FileNames    = []string{"tests", "samples", "solver", "statement", "checker", "interactor", "testlib"}
)

// Empty reports whether nothing would change.
func (c Changes) Empty() bool {
	return len(c.Files) == 0 && !slices.ContainsFunc(SettingNames, func(name string) bool { return name != "statement_language" && c.Settings[name] != "" })
}

// Apply makes the changes. A package with no name is given the fallback.
func (d *Draft) Apply(c Changes, fallbackTitle string) error {
	for name := range strings.FieldsFuncSeq(c.Settings["remove"], func(r rune) bool { return r == '\n' || r == '\r' || r == ',' }) {
		d.remove(path.Clean(strings.TrimSpace(name)))
	}
	d.addTests("data/secret", c.Files["tests"])
	d.addTests("data/sample", c.Files["samples"])
	d.addStatement(c.Files["statement"], c.Settings["statement_language"])
	d.addPrograms(c.Files)
	number := func(name string, apply func(float64)) {
		if text := strings.TrimSpace(c.Settings[name]); text == "" {
			return
		} else if r, ok := unit.ParseDecimal(text); !ok || r.Sign() < 0 || r.Sign() == 0 && strings.HasSuffix(name, "_limit") {
			d.faultf(name, "want a positive number, got %.40q", text)
		} else if name == "weight" && !r.IsInt() {
			d.faultf(name, "want a whole number, got %.40q", text)
		} else {
			x, _ := r.Float64()
			apply(x)
		}
	}
	number("time_limit", func(x float64) { d.set("problem.yaml", "limits.time_limit", x) })
	number("memory_limit", func(x float64) { d.set("problem.yaml", "limits.memory", x) })
	number("weight", func(x float64) { d.set("quarry.yaml", "weight", x) })
	number("float_tolerance", d.setTolerance)
	if text := c.Settings["groups"]; strings.TrimSpace(text) != "" {
		d.setGroups(text)
	}
	names, several := d.get("problem.yaml")["name"].(map[string]any)
	if title := strings.TrimSpace(c.Settings["title"]); title != "" && several && len(names) > 1 {
		d.set("problem.yaml", "name."+guessLanguage(title), title)
	} else if title != "" {
		d.set("problem.yaml", "name", title)
	} else if m := d.get("problem.yaml"); m["name"] == nil && !d.legacy() {
		d.set("problem.yaml", "name", fallbackTitle)
	}
	return d.err
}

func (d *Draft) legacy() bool {
	version, _ := d.get("problem.yaml")["problem_format_version"].(string)
	return version == "" || strings.HasPrefix(version, "legacy")
}

// remove takes a file, a folder, or a test by its name.
func (d *Draft) remove(name string) {
	test := "data/" + strings.TrimPrefix(name, "data/")
	if d.has(test + ".in") {
		for _, ext := range []string{".in", ".ans", ".out", ".yaml"} {
			delete(d.Files, test+ext)
		}
	} else if name == "problem.yaml" || !d.move(name, "") {
		d.faultf(name, "cannot be removed: there is no such test, file or folder")
	}
	for _, key := range []string{"checker", "interactor"} {
		if d.get("quarry.yaml")[key] == name {
			d.set("quarry.yaml", key, nil)
		}
	}
}

// addTests replaces the tests that have the same name, leading zeros aside, and adds the others.
func (d *Draft) addTests(dir string, files blob.Tree) {
	if len(files) == 0 {
		return
	}
	tests, others := d.pairs(files)
	if len(others) > 0 {
		d.faultf(others[0], "is not named like a test's input or answer, such as 7.in and 7.out")
	}
	existing, folders, width := map[string][]string{}, map[string]bool{}, 1
	for _, name := range d.beneath(dir) {
		folders[path.Dir(name)] = true
		if stem, ok := strings.CutSuffix(name, ".in"); ok {
			for _, key := range slices.Compact([]string{strings.TrimPrefix(stem, dir+"/"), path.Base(stem)}) {
				existing[padded(key, 1)] = append(existing[padded(key, 1)], stem)
			}
			width = max(width, len(digits.FindString(path.Base(stem))))
		}
	}
	for _, t := range tests {
		stems := slices.Concat(existing[padded(t.stem, 1)], existing[padded(plainStem(path.Base(t.stem)), 1)])
		folder := path.Join(dir, path.Dir(t.stem))
		if !folders[folder] {
			folder = dir
		}
		if len(stems) == 0 && t.input == "" {
			d.faultf(t.answer, "there is no input to go with it")
		} else if len(stems) == 0 {
			stems = []string{folder + "/" + padded(plainStem(path.Base(t.stem)), width)}
		}
		for _, stem := range stems {
			delete(d.Files, stem+".out")
			if delete(d.Files, stem+".ans"); t.answer != "" {
				d.Files[stem+".ans"] = files[t.answer]
			}
			if t.input != "" {
				d.Files[stem+".in"] = files[t.input]
			}
		}
	}
	// A first sample is compared as the secret tests are.
	if args := d.get("data/secret/test_group.yaml")["output_validator_args"]; args != nil && !d.has(dir+"/test_group.yaml") {
		d.set(dir+"/test_group.yaml", "output_validator_args", args)
	}
}

var languageTag = regexp.MustCompile(`^[a-z]{2,3}(-[A-Za-z]{2,4})?$`)

// addStatement takes a text, with any images that it shows.
func (d *Draft) addStatement(files blob.Tree, language string) {
	dir := "statement"
	if len(d.beneath("problem_statement")) > 0 {
		dir = "problem_statement"
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		ext := strings.Replace(strings.ToLower(path.Ext(name)), ".txt", ".md", 1)
		tag := language
		if m := statementName.FindStringSubmatch(path.Base(name)); m != nil {
			tag = cmp.Or(strings.ToLower(m[1]), tag)
		}
		switch tag = cmp.Or(tag, guessLanguage(d.read(files[name]))); {
		case imageName.MatchString(name):
			d.Files[dir+"/"+name] = files[name]
		case !slices.Contains([]string{".md", ".tex", ".pdf"}, ext):
			d.faultf(name, "a statement must be Markdown, LaTeX or PDF, with images beside it")
		case !languageTag.MatchString(tag):
			d.faultf("statement_language", "want a tag such as en or zh, got %.20q", tag)
		default:
			for _, old := range []string{".md", ".tex", ".pdf"} {
				if delete(d.Files, dir+"/problem."+tag+old); tag == "en" {
					delete(d.Files, dir+"/problem"+old)
				}
			}
			d.Files[dir+"/problem."+tag+ext] = files[name]
		}
	}
}

func (d *Draft) addPrograms(files map[string]blob.Tree) {
	for _, field := range []string{"solver", "testlib", "checker", "interactor"} {
		sources := 0
		for name, id := range files[field] {
			switch to := field + strings.ToLower(path.Ext(name)); {
			case path.Base(name) == "testlib.h" || field == "testlib":
				d.Files["testlib.h"] = id
			case field == "solver" && (to != "solver.go" || len(files[field]) > 1):
				d.faultf(name, "the solver must be one Go file")
			case field == "solver":
				given, _ := d.get("quarry.yaml")["reference"].(string)
				d.Files[path.Clean(cmp.Or(given, referencePath))] = id
			case sources > 0:
				d.faultf(field, "want one source file, with at most a testlib.h beside it")
			default:
				sources++
				d.Files[to] = id
				d.set("quarry.yaml", field, to)
			}
		}
	}
}

func (d *Draft) setComparison(flags []string) {
	for _, dir := range []string{"data/sample", "data/secret"} {
		if len(d.beneath(dir)) > 0 || dir == "data/secret" {
			d.set(dir+"/test_group.yaml", "output_validator_args", flags)
		}
	}
}

// setTolerance keeps the other flags. With 0, numbers are compared as text again.
func (d *Draft) setTolerance(tolerance float64) {
	var flags []string
	if d.legacy() {
		text, _ := d.get("problem.yaml")["validator_flags"].(string)
		flags = strings.Fields(text)
	} else if given, ok := d.get("data/secret/test_group.yaml")["output_validator_args"].([]any); ok {
		for _, flag := range given {
			flags = append(flags, fmt.Sprint(flag))
		}
	}
	options, err := compare.ParseFlags(flags, true)
	if err != nil || d.get("quarry.yaml")["checker"] != nil || len(d.beneath("output_validator"))+len(d.beneath("output_validators")) > 0 {
		d.faultf("float_tolerance", "the problem has a checker, which decides on numbers itself")
	}
	if options.Absolute, options.Relative = nil, nil; tolerance > 0 {
		options.Absolute, options.Relative = &tolerance, &tolerance
	}
	if flags = append([]string{}, options.Flags()...); d.legacy() {
		d.set("problem.yaml", "validator_flags", strings.Join(flags, " "))
	} else {
		d.setComparison(flags)
	}
}

var groupPattern = regexp.MustCompile(`^([\d.]+):([\d,-]+)(?::([\d,-]+))?(:each)?$`)

const maxGroups = 99

// setGroups reads groups like 30:1-5 70:6-10:1. Each is a score, the numbers of its tests in the
// order of their names, the earlier groups that it needs, and :each if every test earns its share.
func (d *Draft) setGroups(text string) {
	if d.legacy() || d.get("quarry.yaml")["generators"] != nil {
		d.faultf("groups", "a legacy package, or one with generators, must set its groups in its own files")
		return
	}
	byName := map[string]blob.Tree{} // each test's files, by extension
	for _, name := range d.beneath("data/secret") {
		if stem, ok := strings.CutSuffix(name, ".in"); ok {
			files := blob.Tree{".in": d.Files[name], ".ans": cmp.Or(d.Files[stem+".ans"], d.Files[stem+".out"]), ".yaml": d.Files[stem+".yaml"]}
			if other := byName[path.Base(stem)]; other != nil && !maps.Equal(other, files) {
				d.faultf("groups", "two different tests are named %s", path.Base(stem))
			}
			byName[path.Base(stem)] = files
		}
	}
	names, args := slices.Sorted(maps.Keys(byName)), d.get("data/secret/test_group.yaml")["output_validator_args"]
	d.move("data/secret", "")
	groups := strings.Fields(strings.ReplaceAll(text, ";", " "))
	groupName := func(n int) string { return fmt.Sprintf("group%0*d", len(strconv.Itoa(len(groups))), n) }
	unused, total := maps.Clone(byName), unit.Score(0)
	for i, group := range groups {
		m := groupPattern.FindStringSubmatch(group)
		if m == nil || len(groups) > maxGroups {
			d.faultf("groups", "want at most %d, each like 30:1-5, 70:6-10,12:1 (which needs group 1) or 100:1-20:each; got %.40q", maxGroups, group)
			return
		}
		dir := "data/secret/" + groupName(i+1)
		for _, n := range d.numbers(m[2], len(names), "test") {
			delete(unused, names[n-1])
			for ext, id := range byName[names[n-1]] {
				if id != "" {
					d.Files[dir+"/"+names[n-1]+ext] = id
				}
			}
		}
		score, err := unit.ParseScore(m[1])
		if total += score; err != nil {
			d.faultf("groups", "%v", err)
		}
		settings := "max_score: " + score.String() + "\n"
		if m[4] != "" {
			settings += "score_aggregation: sum\n"
		}
		d.write(dir+"/test_group.yaml", settings)
		var needs []string
		for _, n := range d.numbers(m[3], i, "earlier group") {
			needs = append(needs, "secret/"+groupName(n))
		}
		if needs != nil {
			d.set(dir+"/test_group.yaml", "require_pass", needs)
		}
	}
	if len(unused) > 0 {
		d.faultf("groups", "test %d is in no group", 1+slices.IndexFunc(names, func(name string) bool { return unused[name] != nil }))
	}
	d.write("data/secret/test_group.yaml", "max_score: "+total.String()+"\n")
	d.set("data/secret/test_group.yaml", "output_validator_args", args)
	if strings.Contains(fmt.Sprint(d.get("problem.yaml")["type"]), "interactive") {
		d.set("problem.yaml", "type", []string{"scoring", "interactive"})
	} else {
		d.set("problem.yaml", "type", "scoring")
	}
}

// numbers reads a list like 1-5,8, in which nothing is above most.
func (d *Draft) numbers(text string, most int, what string) (list []int) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		first, last, _ := strings.Cut(part, "-")
		from, _ := strconv.Atoi(first) // what is not a number is 0, and refused
		to, _ := strconv.Atoi(cmp.Or(last, first))
		if from < 1 || to < from || to > most || len(list) > most {
			d.faultf("groups", "%.20s is not the number of any %s: there are %d", part, what, most)
			return nil
		}
		for n := from; n <= to; n++ {
			list = append(list, n)
		}
	}
	return list
}
