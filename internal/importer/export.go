package importer

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

// exporter rewrites a draft for other judges.
type exporter struct {
	*Draft
	pkg   *problem.Package // what the draft said before the export began
	built *problem.Problem
	slug  string
}

// Export rewrites the draft, from which p was built, as a package of version 2025-09 that has all
// its inputs and answers. It refuses what that version cannot express.
func (d *Draft) Export(p *problem.Problem, slug string) error {
	pkg, err := problem.Load(d.cache.FS(d.ctx, maps.Clone(d.Files)))
	if err != nil {
		return err
	}
	e := exporter{
		Draft: d,
		pkg:   pkg,
		built: p,
		slug:  slug,
	}
	if p.Kind == problem.Classic {
		if err := e.exportTests(); err != nil {
			return err
		}
		if err := e.exportInputValidators(); err != nil {
			return err
		}
		if err := e.exportOutputValidator(); err != nil {
			return err
		}
		if err := e.exportStatement(); err != nil {
			return err
		}
	}
	if err := e.exportMetadata(); err != nil {
		return err
	}
	if err := e.exportSolutions(); err != nil {
		return err
	}
	if err := e.exportNotice(); err != nil {
		return err
	}
	return e.exportQuarrySettings()
}

// Relabel writes a site's edits into the draft's tags and difficulty.
func (d *Draft) Relabel(edits problem.LabelEdits) error {
	pkg, err := problem.Load(d.cache.FS(d.ctx, d.Files))
	if err != nil {
		return err
	}
	labels := edits.Apply(pkg.Labels)
	if !slices.Equal(labels.Tags, pkg.Labels.Tags) {
		if err := d.set(metadataFile, "keywords", labels.Tags); err != nil {
			return err
		}
	}
	if labels.Difficulty == pkg.Labels.Difficulty {
		return nil
	}
	return d.set(quarryFile, "difficulty", labels.Difficulty)
}

// legacyKeys are the keys of problem.yaml that version 2025-09 does not have.
var legacyKeys = []string{
	"author", "source_url", "validation", "validator_flags", "grading",
	"limits.time_multiplier", "limits.time_safety_margin",
}

func (e exporter) exportMetadata() error {
	old, err := e.readYAML(metadataFile)
	if err != nil {
		return err
	}
	delete(e.Files, timeLimitFile)
	delete(e.Files, domjudgeFile)

	var settings []setting
	add := func(key string, value any) { settings = append(settings, setting{key: key, value: value}) }
	for _, key := range legacyKeys {
		add(key, nil)
	}
	add("problem_format_version", "2025-09")
	add("uuid", cmp.Or(e.pkg.UUID, NewUUID()))
	if old["author"] != nil {
		add("credits", old["author"])
	}
	if _, isText := old["keywords"].(string); isText {
		add("keywords", e.pkg.Labels.Tags)
	}
	add("name", e.titles())
	add("type", e.types())
	add("limits.time_limit", e.built.Limits.Time.Seconds())
	if e.built.Limits.Time%e.pkg.Derivation.Resolution != 0 {
		add("limits.time_resolution", time.Millisecond.Seconds())
	}
	return e.setAll(metadataFile, settings)
}

// titles has one for each language that has a statement, as the format demands.
func (e exporter) titles() map[string]string {
	titles := maps.Clone(e.built.Titles)
	for language := range e.built.Statement.ByLanguage {
		titles[language] = cmp.Or(titles[language], e.built.Titles["en"], e.slug)
	}
	if len(titles) == 0 {
		titles["en"] = e.slug
	}
	return titles
}

func (e exporter) types() []string {
	types := []string{"pass-fail"}
	if e.built.Scored {
		types = []string{"scoring"}
	}
	if e.built.Interactive {
		types = append(types, "interactive")
	}
	if e.built.OutputOnly {
		types = append(types, "submit-answer")
	}
	if e.built.MultiPass {
		types = append(types, "multi-pass")
	}
	return types
}

func (e exporter) exportStatement() error {
	e.move("problem_statement", "statement")
	for _, ext := range statementExtensions {
		e.move("statement/problem"+ext, "statement/problem.en"+ext)
	}
	if len(e.built.Statement.ByLanguage) > 0 {
		return nil
	}
	return e.write("statement/problem.en.md", cmp.Or(e.built.Titles["en"], e.slug)+"\n")
}

// isNamedInSettings reports whether quarry.yaml needs a path, or a file beneath it.
func (e exporter) isNamedInSettings(name string) bool {
	for _, starter := range e.pkg.Starters {
		if starter == name || strings.HasPrefix(starter, name+"/") {
			return true
		}
	}
	return name == e.pkg.Reference
}

func (e exporter) exportSolutions() error {
	for _, solution := range e.pkg.Solutions {
		if len(solution.Promises) == 0 && !e.isNamedInSettings(solution.Path) {
			e.remove(solution.Path)
			continue
		}
		if err := e.exportPromise(solution.Folder); err != nil {
			return err
		}
	}
	for _, name := range e.beneath("submissions") {
		isLoose := path.Dir(name) == "submissions" && path.Ext(name) != ".yaml"
		if isLoose && !e.isNamedInSettings(name) {
			delete(e.Files, name)
		}
	}
	return nil
}

// exportPromise spells out what a folder of solutions promises, where version 2025-09 would not know or
// would expect more.
func (e exporter) exportPromise(folder string) error {
	const file = "submissions/submissions.yaml"
	if folder == "partially_accepted" {
		promises, err := e.readYAML(file)
		if err != nil {
			return err
		}
		if promises[folder] == nil {
			highest := float64(cmp.Or(e.pkg.MaxScore, unit.MaxScore)) / float64(unit.Point)
			return e.set(file, folder+".score", []float64{0, highest})
		}
	}
	if e.pkg.Legacy && folder != "accepted" {
		return e.set(file, folder+".permitted", []string{"AC", "WA", "TLE", "RTE"})
	}
	return nil
}

// exportQuarrySettings removes those that were about making the tests, which are written out in UTF-8.
func (e exporter) exportQuarrySettings() error {
	if !e.pkg.DataEncoding.Raw {
		if err := e.set(quarryFile, "data_encoding", nil); err != nil {
			return err
		}
	}
	if err := e.set(quarryFile, "generators", nil); err != nil {
		return err
	}
	left, err := e.readYAML(quarryFile)
	if err != nil {
		return err
	}
	if len(left) == 0 {
		delete(e.Files, quarryFile)
	}
	return nil
}
