package importer

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

type hydroSubtask struct {
	ID     string             `yaml:"id"`
	Score  string             `yaml:"score"`
	Type   string             `yaml:"type"`
	If     []string           `yaml:"if"`
	Limits hydroLimitSettings `yaml:",inline"`
	Cases  []hydroCase        `yaml:"cases"`

	found []foreignTest // by their names, if it lists no cases
}

type hydroCase struct {
	Input  string             `yaml:"input"`
	Output string             `yaml:"output"`
	Score  string             `yaml:"score"`
	Limits hydroLimitSettings `yaml:",inline"`
}

// casesFromINI reads a count, and then a line like input|output|seconds|score|KiB for each test.
func (c *conversion) casesFromINI(text string) (cases []hydroCase) {
	count, lines, _ := strings.Cut(strings.TrimSpace(text), "\n")
	for line := range strings.Lines(lines) {
		fields := append(strings.Split(strings.TrimSpace(line), "|"), "")
		if len(fields) < 5 {
			c.fail(i18n.Say("importer.bad_setting", "setting", "input|output|seconds|score|KiB", "value", line))
			continue
		}
		given := hydroCase{Input: fields[0], Output: fields[1], Score: fields[3]}
		given.Limits.Time.SetString(fields[2] + "s")
		if fields[4] != "" {
			given.Limits.Memory = fields[4] + "k"
		}
		cases = append(cases, given)
	}
	if strings.TrimSpace(count) != strconv.Itoa(len(cases)) {
		c.fail(i18n.Say("importer.bad_setting", "setting", "the number of tests", "value", count))
	}
	return cases
}

func (c *conversion) readHydroSubtasks(dir string, config hydroConfig) {
	given := config.Subtasks
	if len(config.Cases) > 0 {
		given = []hydroSubtask{{Type: "sum", Cases: config.Cases}}
	}
	if !slices.ContainsFunc(given, func(s hydroSubtask) bool { return len(s.Cases) > 0 }) {
		given = c.findHydroSubtasks(dir, given)
	}
	var ids []string
	var scores []unit.Score
	for i, s := range given {
		ids = append(ids, cmp.Or(s.ID, strconv.Itoa(i+1)))
		scores = append(scores, c.score("score", s.Score))
	}
	scores = shareWhatIsLeft(hundredPoints, scores)
	// In the older form, a score at the top is each case's.
	if each := c.score("score", config.Score); each != 0 && len(config.Cases) > 0 {
		scores[0] = unit.Round(new(big.Rat).Mul(each.Rat(), big.NewRat(int64(len(config.Cases)), 1)))
	}
	for i, s := range given {
		converted := c.hydroSubtaskOf(dir, s, scores[i])
		for _, id := range s.If {
			converted.requires = append(converted.requires, slices.Index(ids, id))
		}
		c.subtasks = append(c.subtasks, converted)
	}
}

// hydroSubtaskName is like a2-3, the third test of subtask 2.
var hydroSubtaskName = regexp.MustCompile(`(?:^|\D)0*(\d+)[-_]\d+$`)

// findHydroSubtasks gives the tests in a folder to the subtasks that their names say, and adds any that are
// not listed. Tests whose names say none are in subtask 1, which unless it is listed adds up their scores.
func (c *conversion) findHydroSubtasks(dir string, listed []hydroSubtask) []hydroSubtask {
	indexes := map[string]int{}
	for i, s := range listed {
		listed[i].ID = cmp.Or(s.ID, strconv.Itoa(i+1))
		indexes[listed[i].ID] = i
	}
	for _, test := range c.looseTests(dir) {
		unlisted := hydroSubtask{ID: "1", Type: "sum"}
		if match := hydroSubtaskName.FindStringSubmatch(test.name); match != nil {
			unlisted = hydroSubtask{ID: match[1], Type: "min"}
		}
		if _, known := indexes[unlisted.ID]; !known {
			indexes[unlisted.ID] = len(listed)
			listed = append(listed, unlisted)
		}
		s := &listed[indexes[unlisted.ID]]
		s.found = append(s.found, test)
	}
	return listed
}

func (c *conversion) hydroSubtaskOf(dir string, given hydroSubtask, score unit.Score) subtask {
	s := subtask{aggregation: problem.Aggregation(cmp.Or(given.Type, "min")), score: score, tests: given.found}
	if !slices.Contains([]problem.Aggregation{problem.Min, problem.Max, problem.Sum}, s.aggregation) {
		c.refuse("type", given.Type)
	}
	for _, test := range given.Cases {
		s.tests = append(s.tests, foreignTest{
			name:   strings.TrimSuffix(test.Input, ".in"),
			input:  c.hydroTestFile(dir, "input/", test.Input),
			answer: c.hydroTestFile(dir, "output/", test.Output),
			limits: c.hydroLimitsOf(test.Limits),
			score:  c.score("score", test.Score),
		})
	}
	limits := c.hydroLimitsOf(given.Limits)
	var scores []unit.Score
	for i, test := range s.tests {
		s.tests[i].limits.Time = cmp.Or(test.limits.Time, limits.Time)
		s.tests[i].limits.Memory = cmp.Or(test.limits.Memory, limits.Memory)
		scores = append(scores, test.score)
	}
	// Tests with no scores of their own share exactly. Hydro rounds the shares, and gives some of many tests none.
	if s.aggregation == problem.Sum && sumOfScores(s.tests) > 0 {
		for i, share := range shareWhatIsLeft(score, scores) {
			s.tests[i].score = share
		}
		s.score = 0
	}
	return s
}

// longestNameInInput is more than a file's name can be.
const longestNameInInput = 256

// nameHydroAnswers offers no inputs, since Hydro hands those out as attachments. A problem takes one answer for all
// its tests, unless it is multi. A test's file is then named by a pattern, or else by what its input holds.
func (c *conversion) nameHydroAnswers(config hydroConfig) {
	number := 0
	for _, s := range c.subtasks {
		for i, test := range s.tests {
			number++
			name := fillPattern(config.Filename, strconv.Itoa(number))
			if config.SubType != "multi" {
				name = "answer.txt"
			} else if name == "" {
				name = c.nameInInput(test)
			}
			s.tests[i].files = problem.Files{Output: name}
		}
	}
}

func (c *conversion) nameInInput(test foreignTest) string {
	size, err := c.upload.size(test.input)
	if err != nil {
		c.record(err)
		return ""
	}
	if size > longestNameInInput {
		c.fail(i18n.Say("importer.bad_setting", "setting", "filename", "value", ""))
		return ""
	}
	text, err := c.upload.cache.Text(c.upload.ctx, test.input)
	c.record(err)
	return strings.TrimSpace(textenc.Decode([]byte(text)))
}

// hydroTestFile takes no name for an empty file.
func (c *conversion) hydroTestFile(dir, usualFolder, name string) blob.ID {
	if name == "" || name == "/dev/null" {
		return c.put("")
	}
	return c.take(cmp.Or(c.findAny(dir+name, dir+usualFolder+name), dir+name))
}

// shareWhatIsLeft fills in the scores that are 0, in whole points. The last ones get any that are over.
func shareWhatIsLeft(total unit.Score, scores []unit.Score) []unit.Score {
	var unset []int
	for i, score := range scores {
		total = max(0, total-score)
		if score == 0 {
			unset = append(unset, i)
		}
	}
	points := total / unit.Point
	for n, i := range unset {
		share := points / unit.Score(len(unset)-n)
		scores[i] = share * unit.Point
		points -= share
	}
	return scores
}
