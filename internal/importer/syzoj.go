package importer

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/safeyaml"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

const syzojFile = "data.yml"

// syzojData is a problem's test data. Its limits and its statement are in the JSON of the site's export page,
// which may be saved among the tests.
var syzojData = Importer{
	Name:        "syzoj",
	DataMarkers: []string{syzojFile, "spj_cpp.cpp", "spj_c.c"},
	Detect:      detectSYZOJ,
	Convert:     convertSYZOJ,
}

// syzojConfig is data.yml.
type syzojConfig struct {
	// These are patterns for the tests' names, in which # stands for a case.
	InputFile  string `yaml:"inputFile"`
	OutputFile string `yaml:"outputFile"`
	Subtasks   []struct {
		Score string   `yaml:"score"`
		Type  string   `yaml:"type"`
		Cases []string `yaml:"cases"`
	} `yaml:"subtasks"`
	Checker    syzojProgram `yaml:"specialJudge"`
	Interactor syzojProgram `yaml:"interactor"`
	UserOutput string       `yaml:"userOutput"`
	Graders    []struct {
		Language string `yaml:"language"`
		Files    []struct {
			Name        string `yaml:"name"`
			Destination string `yaml:"dest"`
		} `yaml:"files"`
	} `yaml:"extraSourceFiles"`
	Rest map[string]yaml.Node `yaml:",inline"`
}

type syzojProgram struct {
	File string `yaml:"fileName"`
}

// syzojExport is what the page /problem/ID/export has under obj.
type syzojExport struct {
	Title       string      `json:"title"`
	Description string      `json:"description"`
	Input       string      `json:"input_format"`
	Output      string      `json:"output_format"`
	Example     string      `json:"example"`
	Hint        string      `json:"limit_and_hint"`
	TimeMS      json.Number `json:"time_limit"`
	MemoryMiB   json.Number `json:"memory_limit"`
	FileIO      bool        `json:"file_io"`
	InputFile   string      `json:"file_io_input_name"`
	OutputFile  string      `json:"file_io_output_name"`
	Type        string      `json:"type"`
	Tags        []string    `json:"tags"`
	HasFile     bool        `json:"have_additional_file"`
}

var syzojChecker = regexp.MustCompile(`^spj_\w+\.\w+$`)

func detectSYZOJ(upload *Draft) ([]Match, error) {
	for _, name := range upload.names() {
		base := strings.ToLower(path.Base(name))
		isSign := base == syzojFile || syzojChecker.MatchString(base)
		if path.Ext(base) == ".json" {
			var err error
			if isSign, err = isSYZOJExport(upload, name); err != nil {
				return nil, err
			}
		}
		if isSign {
			return []Match{{File: name}}, nil
		}
	}
	return nil, nil
}

func isSYZOJExport(upload *Draft, name string) (bool, error) {
	return upload.headContains(upload.Files[name], `"obj"`)
}

func convertSYZOJ(upload *Draft, match Match) (*Draft, error) {
	// The export may lie above the data.
	if config, _ := detectByName(syzojFile)(upload); config != nil {
		match = config[0]
	}
	c := newDataConversion(upload, match.File)
	for _, name := range c.upload.names() {
		if path.Ext(name) != ".json" {
			continue
		}
		isExport, err := isSYZOJExport(c.upload, name)
		c.record(err)
		if isExport {
			c.readSYZOJExport(name)
		}
	}
	if file := c.find(syzojFile); file != "" {
		c.readSYZOJConfig(file)
	} else {
		c.readSYZOJWithoutConfig()
	}
	c.adoptLeftovers()
	return c.finish()
}

func (c *conversion) readSYZOJExport(file string) {
	var page struct {
		Problem syzojExport `json:"obj"`
	}
	if !c.decode(file, json.Unmarshal, &page) {
		return
	}
	given := page.Problem
	c.outputOnly = given.Type == "submit-answer"
	if given.Type != "" && given.Type != "traditional" && !c.outputOnly {
		c.refuse("type", given.Type)
	}
	c.titles[""] = given.Title
	c.tags = given.Tags
	c.limits.Time = amount(c, "time_limit", given.TimeMS.String(), time.Millisecond)
	c.limits.Memory = amount(c, "memory_limit", given.MemoryMiB.String(), unit.MiB)
	if given.FileIO {
		c.files = problem.Files{Input: given.InputFile, Output: given.OutputFile}
	}
	if given.HasFile {
		c.warnings.Add(file, i18n.Say("importer.attachment_not_exported"))
	}
	c.addSections(sections{
		legend:   given.Description,
		input:    given.Input,
		output:   given.Output,
		examples: given.Example,
		notes:    given.Hint,
	})
}

func (c *conversion) readSYZOJWithoutConfig() {
	for _, name := range c.upload.names() {
		if syzojChecker.MatchString(path.Base(name)) && c.checker == "" {
			c.setChecker(problem.SYZOJ, name, c.take(name), nil)
		}
	}
	if tests := c.looseTests(""); len(tests) > 0 {
		c.subtasks = []subtask{sharing(hundredPoints, tests)}
	}
}

func (c *conversion) readSYZOJConfig(file string) {
	var config syzojConfig
	if !c.decode(file, safeyaml.Unmarshal, &config) {
		return
	}
	c.warnOfUnknownKeys(config.Rest)
	if config.Interactor.File != "" {
		c.refuse("interactor", config.Interactor.File)
	}
	if config.UserOutput != "" {
		c.outputOnly = true
	} else if c.outputOnly {
		c.fail(i18n.Say("importer.bad_setting", "setting", "userOutput", "value", ""))
	}
	if name := config.Checker.File; name != "" {
		c.setChecker(problem.SYZOJ, name, c.take(name), nil)
	}
	for _, grader := range config.Graders {
		if language, ok := c.knownLanguage(grader.Language); ok {
			for _, file := range grader.Files {
				c.addGrader(language.id, cmp.Or(file.Destination, file.Name), c.take(file.Name))
			}
		}
	}
	for _, given := range config.Subtasks {
		s := subtask{aggregation: problem.Aggregation(given.Type), score: c.score("score", given.Score)}
		if !slices.Contains([]problem.Aggregation{problem.Sum, problem.Min, problem.Product}, s.aggregation) {
			c.refuse("type", given.Type)
		}
		for _, name := range given.Cases {
			s.tests = append(s.tests, foreignTest{
				name:   name,
				input:  c.syzojTestFile(config.InputFile, name),
				answer: c.syzojTestFile(config.OutputFile, name),
				files:  filesNamed(fillPattern(config.InputFile, name), fillPattern(config.UserOutput, name)),
			})
		}
		c.subtasks = append(c.subtasks, s)
	}
}

// syzojTestFile takes no pattern for an empty file.
func (c *conversion) syzojTestFile(pattern, name string) blob.ID {
	if pattern == "" {
		return c.put("")
	}
	return c.take(fillPattern(pattern, name))
}

// fillPattern puts a test's name or number in place of the # in a pattern.
func fillPattern(pattern, name string) string { return strings.ReplaceAll(pattern, "#", name) }
