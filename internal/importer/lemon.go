package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
)

// lemonContest is a .cdf file beside its folder data. The contestants' work in source is not read.
var lemonContest = Importer{
	Name:    "lemon",
	Detect:  detectLemon,
	Convert: convertLemon,
}

type lemonFile struct {
	Title string      `json:"contestTitle"`
	Tasks []lemonTask `json:"tasks"`
}

type lemonTask struct {
	Title          string `json:"problemTitle"`
	SourceName     string `json:"sourceFileName"`
	InputFile      string `json:"inputFileName"`
	OutputFile     string `json:"outputFileName"`
	StandardInput  bool   `json:"standardInputCheck"`
	StandardOutput bool   `json:"standardOutputCheck"`
	Type           int    `json:"taskType"`
	AnswerSuffix   string `json:"answerFileExtension"`
	Comparison     int    `json:"comparisonMode"`
	DiffArguments  string `json:"diffArguments"`
	Precision      int    `json:"realPrecision"`
	Checker        string `json:"specialJudge"`
	// Each is really a subtask.
	Cases []struct {
		Score     json.Number `json:"fullScore"`
		TimeMS    json.Number `json:"timeLimit"`
		MemoryMiB json.Number `json:"memoryLimit"`
		Inputs    []string    `json:"inputFiles"`
		Outputs   []string    `json:"outputFiles"`
	} `json:"testCases"`
}

// The values of taskType that can be converted.
const (
	lemonTraditional = iota
	lemonAnswersOnly
)

// The values of comparisonMode.
const (
	lemonByLine = iota
	lemonIgnoringSpaces
	lemonByDiff
	lemonReals
	lemonOwnChecker
	lemonTestlibChecker
)

const (
	// lemonDependency ends the name of an input that is none, but the number of a subtask that must pass.
	lemonDependency = "_lemon_SUbtaskDEPENDENCE_fLAg"
	// lemonBinaryMagic begins the .cdf of the first Lemon.
	lemonBinaryMagic = "\x20\x11\x11\x27"
)

// detectLemon gives a file that cannot be read one match, whose conversion says why.
func detectLemon(upload *Draft) (matches []Match, err error) {
	for _, name := range upload.names() {
		if !strings.EqualFold(path.Ext(name), ".cdf") {
			continue
		}
		c := newConversion(upload, name)
		contest := c.readLemonFile()
		tasks := contest.Tasks
		if c.err != nil {
			return nil, c.err
		}
		if err := checkProblemCount(len(matches) + len(tasks)); err != nil {
			return nil, err
		}
		if len(tasks) == 0 {
			matches = append(matches, Match{File: name, Part: name})
		}
		for i, task := range tasks {
			matches = append(matches, Match{
				File:    name,
				Part:    name + "#" + ordinal(i+1, len(tasks)),
				Name:    cmp.Or(task.SourceName, task.Title),
				Contest: cmp.Or(contest.Title, path.Base(name)),
				held:    task,
			})
		}
	}
	return matches, nil
}

func (c *conversion) readLemonFile() lemonFile {
	isBinary, err := c.upload.headContains(c.upload.Files[c.settingsFile], lemonBinaryMagic)
	c.record(err)
	if isBinary {
		c.fail(i18n.Say("importer.lemon_binary"))
		return lemonFile{}
	}
	var file lemonFile
	if !c.decode(c.settingsFile, json.Unmarshal, &file) {
		return lemonFile{}
	}
	return file
}

func convertLemon(upload *Draft, match Match) (*Draft, error) {
	c := newConversion(upload, match.Part)
	task, ok := match.held.(lemonTask)
	if !ok {
		c.readLemonFile()
		return c.finish()
	}
	dir := parentOf(match.File) + "data/"
	c.titles[""] = task.Title
	c.outputOnly = task.Type == lemonAnswersOnly
	if task.Type != lemonTraditional && !c.outputOnly {
		c.refuse("taskType", task.Type)
		return c.finish()
	}
	if !task.StandardInput && !c.outputOnly {
		c.files.Input = task.InputFile
	}
	if !task.StandardOutput && !c.outputOnly {
		c.files.Output = task.OutputFile
	}
	c.readLemonComparison(dir, task)
	c.readLemonCases(dir, task)
	return c.finish()
}

func (c *conversion) readLemonComparison(dir string, task lemonTask) {
	switch task.Comparison {
	case lemonByLine:
		c.comparison.layout = compare.Exact
	case lemonIgnoringSpaces:
		c.comparison.layout = compare.TokensByLine
	case lemonByDiff:
		if !strings.Contains(task.DiffArguments, "--ignore-space-change") {
			c.refuse("diffArguments", task.DiffArguments)
		}
		c.comparison.layout = compare.TokensByLine
		c.warn(i18n.Say("importer.lemon_diff"))
	case lemonReals:
		c.comparison = tokens("float_tolerance", fmt.Sprint("1e", -task.Precision))
	case lemonOwnChecker:
		c.setLemonChecker(problem.Lemon, dir+task.Checker)
	case lemonTestlibChecker:
		c.scale = problem.Share
		c.setLemonChecker(problem.Testlib, dir+task.Checker)
	default:
		c.refuse("comparisonMode", task.Comparison)
	}
}

// setLemonChecker is given a compiled program, and looks for its source beside it.
func (c *conversion) setLemonChecker(protocol problem.Protocol, compiled string) {
	stem := strings.TrimSuffix(compiled, ".exe")
	source := c.findAny(stem+".cpp", stem+".cc", stem+".c", stem+".pas")
	if source == "" {
		c.fail(i18n.Say("importer.lemon_checker_without_source", "name", compiled))
		return
	}
	beside := blob.Tree{}
	// Lemon's checkers come with a testlib.h of their own, which takes its arguments.
	for _, name := range c.upload.beneath(path.Dir(source)) {
		if path.Ext(name) == ".h" && path.Dir(name) == path.Dir(source) {
			beside[name] = c.take(name)
		}
	}
	c.setChecker(protocol, source, c.take(source), beside)
}

func (c *conversion) readLemonCases(dir string, task lemonTask) {
	allSingle := true
	for _, given := range task.Cases {
		s := subtask{aggregation: problem.Min, score: c.score("fullScore", given.Score.String())}
		limits := problem.TestLimits{
			Time:   amount(c, "timeLimit", given.TimeMS.String(), time.Millisecond),
			Memory: amount(c, "memoryLimit", given.MemoryMiB.String(), unit.MiB),
		}
		var inputs []string
		for _, input := range given.Inputs {
			if number, isDependency := strings.CutSuffix(input, lemonDependency); isDependency {
				n, _ := strconv.Atoi(number) // What is no number comes out as 0, which is no subtask.
				s.requires = append(s.requires, n-1)
			} else {
				inputs = append(inputs, input)
			}
		}
		if len(inputs) != len(given.Outputs) {
			c.fail(i18n.Say("importer.unpaired",
				"inputs", len(inputs), "outputs", len(given.Outputs), "tag", "inputFiles"))
			continue
		}
		for i, input := range inputs {
			name := path.Base(strings.ReplaceAll(input, `\`, "/"))
			stem := strings.TrimSuffix(name, path.Ext(name))
			s.tests = append(s.tests, foreignTest{
				name:   stem,
				files:  filesNamed(name, stem+"."+cmp.Or(task.AnswerSuffix, "out")),
				input:  c.take(dir + input),
				answer: c.take(dir + given.Outputs[i]),
				limits: limits,
				score:  s.score,
			})
		}
		allSingle = allSingle && len(s.tests) == 1 && len(s.requires) == 0
		c.subtasks = append(c.subtasks, s)
	}
	if allSingle && len(c.subtasks) > 0 { // They are then plain tests, and need not be shown as subtasks.
		all := subtask{aggregation: problem.Sum}
		for _, s := range c.subtasks {
			all.tests = append(all.tests, s.tests...)
		}
		c.subtasks = []subtask{all}
	}
}
