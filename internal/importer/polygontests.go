package importer

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

type polygonTestset struct {
	Name          string        `xml:"name,attr"`
	TimeLimitMS   string        `xml:"time-limit"`
	MemoryBytes   string        `xml:"memory-limit"`
	InputPattern  string        `xml:"input-path-pattern"`
	AnswerPattern string        `xml:"answer-path-pattern"`
	Tests         []polygonTest `xml:"tests>test"`
	Groups        []struct {
		Name         string `xml:"name,attr"`
		Points       string `xml:"points,attr"`
		Policy       string `xml:"points-policy,attr"`
		Dependencies []struct {
			Group string `xml:"group,attr"`
		} `xml:"dependencies>dependency"`
	} `xml:"groups>group"`
}

type polygonTest struct {
	Command  string `xml:"cmd,attr"`
	FromFile string `xml:"from-file,attr"`
	Sample   bool   `xml:"sample,attr"`
	Group    string `xml:"group,attr"`
	Points   string `xml:"points,attr"`
}

// readTests is given the main solution, which writes the answers that a standard package lacks.
func (c *polygonConversion) readTests(mainSolution string) {
	var set polygonTestset
	for _, other := range c.Judging.Testsets {
		if other.Name == "tests" {
			set = other
		} else {
			c.warn(i18n.Say("importer.testset_left_out", "name", other.Name))
		}
	}
	c.limits.Time = amount(c.conversion, "time-limit", set.TimeLimitMS, time.Millisecond)
	c.limits.Memory = amount(c.conversion, "memory-limit", set.MemoryBytes, unit.Bytes(1))
	var tests, samples []foreignTest
	for i, given := range set.Tests {
		test := c.readTest(set, i+1, given)
		tests = append(tests, test)
		if given.Sample && test.input != "" && (test.answer != "" || c.interactor != "") {
			samples = append(samples, test)
		}
	}
	if slices.ContainsFunc(tests, func(test foreignTest) bool { return test.answer == "" }) {
		if c.interactor != "" || mainSolution == "" {
			c.fail(i18n.Say("importer.needs_full_package"))
		}
		c.solver = mainSolution
	}
	c.chooseSamples(samples)
	c.readGroups(set, tests)
}

var polygonNumber = regexp.MustCompile(`%0?\d?d`)

// numbered fills in a pattern such as tests/%02d.
func numbered(pattern string, number int) string {
	return polygonNumber.ReplaceAllStringFunc(pattern, func(verb string) string { return fmt.Sprintf(verb, number) })
}

func (c *polygonConversion) readTest(set polygonTestset, number int, given polygonTest) foreignTest {
	test := foreignTest{name: strconv.Itoa(number), score: c.score("points", given.Points)}
	if answer := numbered(set.AnswerPattern, number); c.find(answer) != "" {
		test.answer = c.take(answer)
	}
	input := numbered(set.InputPattern, number)
	command := strings.Fields(given.Command)
	if c.find(input) != "" || len(command) == 0 {
		test.input = c.take(input)
		return test
	}
	generator := c.generatorCalled(command[0])
	// One run may write several tests, and a shell would read quotation marks.
	if generator == "" || given.FromFile != "" || strings.ContainsAny(given.Command, `"'`) {
		c.fail(i18n.Say("importer.needs_full_package"))
	}
	test.command = append([]string{generator}, command[1:]...)
	return test
}

// generatorCalled returns its path in the package, or "" if there is none.
func (c *polygonConversion) generatorCalled(name string) string {
	for i, source := range c.Executables {
		if base := path.Base(source.Path); strings.TrimSuffix(base, path.Ext(base)) == name {
			dir := fmt.Sprint("generators/", i+1, "-", safeName(name))
			return c.placeProgram(dir, base, c.take(source.Path), c.headers)
		}
	}
	return ""
}

// chooseSamples prefers the statement's to the tests that are marked. An interactor needs the test itself.
func (c *polygonConversion) chooseSamples(marked []foreignTest) {
	shown := c.samples
	if len(shown) > 0 && c.interactor == "" {
		return
	}
	if len(shown) > len(marked) {
		c.warn(i18n.Say("importer.dialogue_without_test"))
	}
	for i := range min(len(shown), len(marked)) {
		marked[i].shown = &shown[i]
	}
	c.samples = marked
}

func (c *polygonConversion) readGroups(set polygonTestset, tests []foreignTest) {
	var order []string
	byName := map[string]*subtask{}
	scored := false
	for i, test := range tests {
		name := set.Tests[i].Group
		if byName[name] == nil {
			byName[name] = &subtask{aggregation: problem.Sum}
			order = append(order, name)
		}
		byName[name].tests = append(byName[name].tests, test)
		scored = scored || test.score > 0
	}
	for _, given := range set.Groups {
		s := byName[given.Name]
		if s == nil {
			continue
		}
		for _, dependency := range given.Dependencies {
			if byName[dependency.Group] != nil { // One with no tests cannot fail.
				s.requires = append(s.requires, slices.Index(order, dependency.Group))
			}
		}
		if given.Policy == "complete-group" {
			s.aggregation = problem.PassFail
			s.score = cmp.Or(c.score("points", given.Points), sumOfScores(s.tests))
			scored = scored || s.score > 0
		}
	}
	if !scored {
		c.tests = tests
		return
	}
	for _, name := range order {
		c.subtasks = append(c.subtasks, *byName[name])
	}
	if c.Checker.Source.Path != "" && c.checker != "" && strings.Contains(c.text(c.Checker.Source.Path), "quitp") {
		c.scale = problem.Points
	}
}

func sumOfScores(tests []foreignTest) (sum unit.Score) {
	for _, test := range tests {
		sum = min(sum+test.score, unit.MaxScore+1)
	}
	return sum
}

// polygonTests is a folder of tests named 01 and 01.a, as Polygon names them. It is plain data otherwise.
var polygonTests = Importer{
	Name:    "polygon-tests",
	Detect:  detectPolygonTests,
	Convert: convertPolygonTests,
}

var polygonTestName = regexp.MustCompile(`(^|/)\d+(\.a)?$`)

func detectPolygonTests(upload *Draft) ([]Match, error) {
	for name := range upload.Files {
		if polygonTestName.MatchString(name) && upload.has(name+".a") {
			return []Match{{}}, nil
		}
	}
	return nil, nil
}

func convertPolygonTests(upload *Draft, match Match) (*Draft, error) {
	renamed := upload.newDraft(nil)
	for _, name := range upload.names() {
		to := name
		if input, isAnswer := strings.CutSuffix(name, ".a"); isAnswer && polygonTestName.MatchString(name) {
			to = input + ".ans"
		} else if polygonTestName.MatchString(name) {
			to = name + ".in"
		}
		if err := renamed.placeOnce(name, upload.Files[name], to); err != nil {
			return nil, err
		}
	}
	return convertPlain(renamed, match)
}
