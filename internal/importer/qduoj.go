package importer

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
)

const qduojFile = "problem.json"

// qduojExport has a numbered folder for each problem.
var qduojExport = Importer{
	Name:        "qduoj",
	DataMarkers: []string{qduojFile},
	Detect:      detectQDUOJ,
	Convert:     convertQDUOJ,
}

type qduojProblem struct {
	DisplayID   string          `json:"display_id"`
	Title       string          `json:"title"`
	Tags        []string        `json:"tags"`
	Source      string          `json:"source"`
	Description qduojText       `json:"description"`
	Input       qduojText       `json:"input_description"`
	Output      qduojText       `json:"output_description"`
	Hint        qduojText       `json:"hint"`
	TimeMS      json.Number     `json:"time_limit"`
	MemoryMiB   json.Number     `json:"memory_limit"`
	Samples     []exampleInJSON `json:"samples"`
	Rule        string          `json:"rule_type"`
	Scores      []struct {
		Score json.Number `json:"score"`
	} `json:"test_case_score"`
	Checker   *qduojCode  `json:"spj"`
	Solutions []qduojCode `json:"answers"`
	Templates map[string]struct {
		Before   string `json:"prepend"`
		Template string `json:"template"`
		After    string `json:"append"`
	} `json:"template"`
}

type qduojText struct {
	Format string `json:"format"`
	Value  string `json:"value"`
}

type qduojCode struct {
	Language string `json:"language"`
	Code     string `json:"code"`
}

func detectQDUOJ(upload *Draft) ([]Match, error) {
	if !upload.has(qduojFile) || !upload.hasFolder("testcase") {
		return nil, nil
	}
	// What is wrong with the file is for the conversion to report.
	c := newConversion(upload, qduojFile)
	var given qduojProblem
	c.decode(qduojFile, json.Unmarshal, &given)
	return []Match{{File: qduojFile, Name: given.DisplayID}}, c.err
}

func convertQDUOJ(upload *Draft, _ Match) (*Draft, error) {
	c := newConversion(upload, qduojFile)
	var given qduojProblem
	if !c.decode(qduojFile, json.Unmarshal, &given) {
		return c.finish()
	}
	c.titles[""] = given.Title
	c.tags = given.Tags
	c.source = given.Source
	c.limits.Time = amount(c, "time_limit", given.TimeMS.String(), time.Millisecond)
	c.limits.Memory = amount(c, "memory_limit", given.MemoryMiB.String(), unit.MiB)
	c.comparison.layout = compare.Exact
	c.addExamples(given.Samples)
	c.addSections(sections{
		legend: c.qduojMarkdown(given.Description),
		input:  c.qduojMarkdown(given.Input),
		output: c.qduojMarkdown(given.Output),
		notes:  c.qduojMarkdown(given.Hint),
	})
	c.readQDUOJCode(given)
	c.readQDUOJTests(given)
	c.used["testcase/info"] = true // It has only names, sizes and hashes.
	c.adoptLeftovers()
	return c.finish()
}

func (c *conversion) qduojMarkdown(text qduojText) string {
	if text.Format == "markdown" {
		return text.Value
	}
	return c.markdownFromHTML(text.Value)
}

func (c *conversion) readQDUOJCode(given qduojProblem) {
	if checker := given.Checker; checker != nil {
		language, _ := languageCalled(checker.Language)
		c.setChecker(problem.QDUOJ, "spj"+language.extension, c.put(checker.Code), nil)
	}
	for _, solution := range given.Solutions {
		c.addSolutionText(solution.Language, solution.Code)
	}
	for _, language := range slices.Sorted(maps.Keys(given.Templates)) {
		parts := given.Templates[language]
		c.addTemplate(language, parts.Template)
		c.addWrapping(language, parts.Before, parts.After)
	}
}

func (c *conversion) readQDUOJTests(given qduojProblem) {
	tests := c.looseTests("testcase/")
	if len(given.Scores) > len(tests) {
		c.fail(i18n.Say("importer.fewer_tests_than_listed", "listed", len(given.Scores), "found", len(tests)))
	}
	if given.Rule != "OI" || len(tests) == 0 {
		c.tests = tests
		return
	}
	if len(given.Scores) != len(tests) {
		c.fail(i18n.Say("importer.scores_not_for_each_test", "listed", len(given.Scores), "found", len(tests)))
		return
	}
	// The tests are numbered in the order of this list.
	for i, listed := range given.Scores {
		tests[i].score = c.score("score", listed.Score.String())
	}
	c.subtasks = []subtask{{aggregation: problem.Sum, tests: tests}}
}
