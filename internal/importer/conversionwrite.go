package importer

import (
	"cmp"
	"maps"
	"path"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
)

// convertedMetadata is the problem.yaml of a converted problem.
type convertedMetadata struct {
	Version   string            `yaml:"problem_format_version"`
	UUID      string            `yaml:"uuid"`
	Name      map[string]string `yaml:"name,omitempty"`
	Type      any               `yaml:"type,omitempty"` // a word, or a list of them
	Source    map[string]string `yaml:"source,omitempty"`
	Keywords  []string          `yaml:"keywords,omitempty,flow"`
	Languages []string          `yaml:"languages,omitempty,flow"`
	Limits    limitSettings     `yaml:"limits"`
}

type limitSettings struct {
	Seconds    float64 `yaml:"time_limit"`
	Resolution float64 `yaml:"time_resolution,omitempty"`
	MemoryMiB  int64   `yaml:"memory"`
	OutputMiB  int64   `yaml:"output,omitempty"`
}

// newLimitSettings rounds memory up, since the format wants whole MiB.
func newLimitSettings(limits problem.TestLimits) limitSettings {
	return limitSettings{
		Seconds:   limits.Time.Round(time.Millisecond).Seconds(),
		MemoryMiB: int64((limits.Memory + unit.MiB - 1) / unit.MiB),
	}
}

// quarrySettings is the quarry.yaml of a converted problem.
type quarrySettings struct {
	Imported     bool                             `yaml:"imported"`
	Difficulty   int                              `yaml:"difficulty,omitempty"`
	JudgeSamples bool                             `yaml:"judge_samples"`
	Files        problem.Files                    `yaml:"files,omitempty"`
	Comparison   compare.Layout                   `yaml:"comparison,omitempty"`
	Checker      string                           `yaml:"checker,omitempty"`
	Protocol     problem.Protocol                 `yaml:"checker_protocol,omitempty"`
	Interactor   string                           `yaml:"interactor,omitempty"`
	Scale        problem.Scale                    `yaml:"points_scale,omitempty"`
	Transcript   problem.Transcript               `yaml:"transcript,omitempty"`
	Reference    string                           `yaml:"reference,omitempty"`
	TimeFactors  map[string]float64               `yaml:"time_factors,omitempty"`
	Wrap         map[string]problem.WrappingFiles `yaml:"wrap,omitempty"`
	TestLimits   map[string]limitSettings         `yaml:"test_limits,omitempty"`
	TestFiles    map[string]problem.Files         `yaml:"test_files,omitempty"`
	Generators   []generatorSettings              `yaml:"generators,omitempty"`
}

type generatorSettings struct {
	Name     string   `yaml:"name"`
	Run      string   `yaml:"run"`
	Args     []string `yaml:"args,omitempty,flow"`
	Seedless bool     `yaml:"seedless"`
}

// finish writes the package. If the problem is at fault, the draft has only its title and its warnings.
func (c *conversion) finish() (*Draft, error) {
	d := c.upload.newDraft(nil)
	_, d.Title = i18n.Pick(i18n.English, c.titlesByLanguage())
	var groups []group
	if len(c.faults) == 0 {
		groups = c.groups()
		c.checkTestCount(groups)
	}
	if len(c.faults) == 0 && c.err == nil {
		c.writePackage(d, groups)
	}
	d.Warnings = c.warnings.Findings()
	if c.err != nil {
		return nil, c.err
	}
	return d, c.faults.AsError()
}

func (c *conversion) checkTestCount(groups []group) {
	count := 0
	for _, g := range groups {
		count += len(g.tests)
	}
	if count == 0 && len(c.faults) == 0 {
		c.fail(i18n.Say("importer.no_tests"))
	}
	if count+len(c.samples) > maxConvertedTests {
		c.fail(i18n.Say("problem.too_many_tests", "limit", maxConvertedTests))
	}
}

func (c *conversion) writePackage(d *Draft, groups []group) {
	settings := c.quarrySettings()
	limits := c.writeTests(d, groups, &settings)
	c.writeSamples(d, groups[0])
	c.writeDescription(d)
	maps.Copy(d.Files, c.programs)
	c.writeYAML(d, metadataFile, c.metadata(groups, limits))
	c.writeYAML(d, quarryFile, settings)
}

func (c *conversion) quarrySettings() quarrySettings {
	settings := quarrySettings{
		Imported:    true,
		Difficulty:  min(max(c.difficulty, 0), problem.MaxDifficulty),
		Files:       c.files,
		Checker:     c.checker,
		Interactor:  c.interactor,
		Reference:   c.solver,
		TimeFactors: c.timeFactors,
		Wrap:        c.wrappings,
		TestLimits:  map[string]limitSettings{},
		TestFiles:   map[string]problem.Files{},
	}
	switch {
	case !c.hasValidator():
		settings.Comparison = c.comparison.layout
	case c.checker != "":
		settings.Protocol = c.protocol
	case c.interactor != "":
		settings.Transcript = problem.IgnoreTranscript
	}
	if settings.Protocol == problem.Testlib || c.interactor != "" {
		settings.Scale = c.scale
	}
	return settings
}

func (c *conversion) metadata(groups []group, limits problem.TestLimits) convertedMetadata {
	metadata := convertedMetadata{
		Version:   "2025-09",
		UUID:      NewUUID(),
		Name:      c.titlesByLanguage(),
		Keywords:  c.tags,
		Languages: c.languages,
		Limits:    newLimitSettings(limits),
	}
	switch isScored := len(c.subtasks) > 0; {
	case isScored && c.outputOnly:
		metadata.Type = []string{"scoring", "submit-answer"}
	case isScored:
		metadata.Type = "scoring"
	case c.outputOnly:
		metadata.Type = "submit-answer"
	}
	if name := cmp.Or(strings.TrimSpace(c.source), c.sourceURL); name != "" {
		metadata.Source = map[string]string{"name": name, "url": c.sourceURL}
		maps.DeleteFunc(metadata.Source, func(_, value string) bool { return value == "" })
	}
	if limits.Time%time.Second != 0 {
		metadata.Limits.Resolution = time.Millisecond.Seconds()
	}
	metadata.Limits.OutputMiB = c.outputMiB(groups)
	return metadata
}

func (c *conversion) outputMiB(groups []group) int64 {
	if c.outputLimit != 0 {
		return int64((c.outputLimit + unit.MiB - 1) / unit.MiB)
	}
	var answers []blob.ID
	for _, g := range groups {
		for _, test := range g.tests {
			answers = append(answers, test.answer)
		}
	}
	limit, err := c.upload.outputLimitMiB(answers)
	c.record(err)
	return limit
}

// titlesByLanguage has one for each language of the statement, as the format wants.
func (c *conversion) titlesByLanguage() map[string]string {
	titles := maps.Clone(c.titles)
	forAll := strings.TrimSpace(titles[""])
	delete(titles, "")
	if forAll == "" {
		return titles
	}
	for name := range c.statements {
		language := strings.TrimPrefix(path.Ext(strings.TrimSuffix(name, path.Ext(name))), ".")
		titles[language] = cmp.Or(titles[language], forAll)
	}
	if len(titles) == 0 {
		titles[guessLanguage(forAll)] = forAll
	}
	return titles
}

func (c *conversion) writeDescription(d *Draft) {
	place := func(dir string, files blob.Tree) {
		for name, id := range files {
			d.Files[dir+"/"+name] = id
		}
	}
	place("statement", c.images)
	place("statement", c.statements)
	place("solution", c.editorials)
	place("attachments", c.attachments)
	for _, language := range codeLanguages {
		if source := c.templates[language.id]; source != "" {
			d.Files["attachments/templates/"+language.id+"/main"+language.extension] = c.put(source)
		}
	}
}

func (c *conversion) writeYAML(d *Draft, file string, value any) {
	c.record(d.writeYAML(file, value))
}
