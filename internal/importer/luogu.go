package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
	"quarry/internal/base/safeyaml"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

const luoguFile = "config.yml"

// luoguData has settings for each test, under the name of one of its files. Without them, or a grader, it is
// plain data.
var luoguData = Importer{
	Name:    "luogu",
	Detect:  detectLuogu,
	Convert: convertLuogu,
}

const luoguGrader = "interactive_lib.cpp"

type luoguTest struct {
	TimeMS    string               `yaml:"timeLimit"`
	MemoryKiB string               `yaml:"memoryLimit"`
	Score     string               `yaml:"score"`
	Subtask   int                  `yaml:"subtaskId"`
	Rest      map[string]yaml.Node `yaml:",inline"`
}

// detectLuogu looks inside, since Hydro's settings may have the same name.
func detectLuogu(upload *Draft) ([]Match, error) {
	for _, name := range upload.names() {
		if path.Base(name) == luoguGrader {
			return []Match{{File: name}}, nil
		}
		if strings.ToLower(path.Base(name)) != luoguFile {
			continue
		}
		config, err := upload.readYAML(name)
		if err != nil {
			return nil, err
		}
		for key := range config {
			if _, _, isTest := parseTestFile(key); isTest && digits.MatchString(key) {
				return []Match{{File: name}}, nil
			}
		}
	}
	return nil, nil
}

func convertLuogu(upload *Draft, match Match) (*Draft, error) {
	c := newDataConversion(upload, match.File)
	var config map[string]luoguTest
	if file := c.find(luoguFile); file != "" && !c.decode(file, safeyaml.Unmarshal, &config) {
		return c.finish()
	}
	c.scale = problem.Share
	if c.find("checker.cpp") != "" {
		if strings.Contains(c.text("checker.cpp"), "registerInteraction") {
			c.setInteractor("checker.cpp", c.take("checker.cpp"), nil)
		} else {
			c.setChecker(problem.Testlib, "checker.cpp", c.take("checker.cpp"), nil)
		}
	}
	if c.find(luoguGrader) != "" {
		c.addGrader("cpp", luoguGrader, c.take(luoguGrader))
	}
	c.readLuoguTests(config)
	c.adoptLeftovers()
	return c.finish()
}

func (c *conversion) readLuoguTests(config map[string]luoguTest) {
	byTest := map[string]luoguTest{}
	for _, file := range slices.Sorted(maps.Keys(config)) {
		stem, _, _ := parseTestFile(file)
		if c.find(file) == "" {
			c.take(file) // which reports it
		}
		byTest[strings.ToLower(stem)] = config[file]
		c.warnOfUnknownKeys(config[file].Rest, "isPretest")
	}
	tests := c.looseTests("")
	bySubtask := map[int][]foreignTest{}
	usualScore := fmt.Sprint(100 / float64(max(len(tests), 1)))
	anyScore := false
	for _, test := range tests {
		given := byTest[strings.ToLower(test.name)]
		test.limits.Time = amount(c, "timeLimit", given.TimeMS, time.Millisecond)
		test.limits.Memory = amount(c, "memoryLimit", given.MemoryKiB, unit.KiB)
		test.score = c.score("score", cmp.Or(given.Score, usualScore))
		anyScore = anyScore || given.Score != ""
		bySubtask[given.Subtask] = append(bySubtask[given.Subtask], test)
	}
	for _, id := range slices.Sorted(maps.Keys(bySubtask)) {
		c.subtasks = append(c.subtasks, subtask{aggregation: problem.Sum, tests: bySubtask[id]})
	}
	switch {
	case len(c.subtasks) == 1 && !anyScore:
		c.subtasks[0].score = hundredPoints
	case eachTestHasItsSubtasksScore(c.subtasks):
		for i, s := range c.subtasks {
			c.subtasks[i] = subtask{aggregation: problem.Min, score: s.tests[0].score, tests: s.tests}
		}
		c.warn(i18n.Say("importer.luogu_taken_as_min"))
	case len(c.subtasks) > 1:
		c.warn(i18n.Say("importer.luogu_taken_as_sum"))
	}
}

// eachTestHasItsSubtasksScore reports whether the scores make 100 only if each subtask counts once.
func eachTestHasItsSubtasksScore(subtasks []subtask) bool {
	var once, all unit.Score
	for _, s := range subtasks {
		if len(partsOf(s)) > 1 {
			return false
		}
		once += s.tests[0].score
		all += sumOfScores(s.tests)
	}
	return once == hundredPoints && all != hundredPoints
}
