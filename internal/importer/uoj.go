package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

const uojFile = "problem.conf"

// uojData has no statement and no title.
var uojData = Importer{
	Name:        "uoj",
	DataMarkers: []string{uojFile},
	Detect:      detectByName(uojFile),
	Convert:     convertUOJ,
}

type uojConversion struct {
	*conversion
	conf map[string]string
	read map[string]bool // of its keys
}

func convertUOJ(upload *Draft, match Match) (*Draft, error) {
	c := uojConversion{
		conversion: newDataConversion(upload, match.File),
		conf:       map[string]string{},
		read:       map[string]bool{},
	}
	for line := range strings.Lines(c.text(c.settingsFile)) {
		if words := strings.Fields(line); len(words) > 0 {
			c.conf[words[0]] = strings.Join(words[1:], " ")
		}
	}
	if c.get("use_builtin_judger", "") != "on" {
		c.refuse("use_builtin_judger", c.conf["use_builtin_judger"])
	}
	c.outputOnly = c.get("submit_answer", "off") == "on"
	for _, key := range []string{"interaction_mode", "token"} {
		if value := c.get(key, "off"); value != "off" {
			c.refuse(key, value)
		}
	}
	if len(c.faults) > 0 {
		return c.finish()
	}
	c.limits = c.limitsOf("", problem.TestLimits{Time: usualTime, Memory: usualMemory})
	c.outputLimit = amount(c.conversion, "output_limit", c.get("output_limit", "64"), unit.MiB)
	c.readPrograms()
	c.readTests()
	for _, key := range slices.Sorted(maps.Keys(c.conf)) {
		if !c.read[key] {
			c.warn(i18n.Say("importer.unknown_setting", "key", key))
		}
	}
	c.adoptLeftovers()
	return c.finish()
}

func (c *uojConversion) get(key, usual string) string {
	c.read[key] = true
	return cmp.Or(c.conf[key], usual)
}

// count reads a number of tests or subtasks, or the number of one.
func (c *uojConversion) count(key string, usual int) int {
	text := c.get(key, strconv.Itoa(usual))
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > maxConvertedTests {
		c.fail(i18n.Say("importer.bad_setting", "setting", key, "value", text))
		return 0
	}
	return n
}

// limitsOf reads the keys time_limit and memory_limit with a suffix.
func (c *uojConversion) limitsOf(suffix string, usual problem.TestLimits) problem.TestLimits {
	timeKey, memoryKey := "time_limit"+suffix, "memory_limit"+suffix
	return problem.TestLimits{
		Time:   cmp.Or(amount(c.conversion, timeKey, c.get(timeKey, ""), time.Second), usual.Time),
		Memory: cmp.Or(amount(c.conversion, memoryKey, c.get(memoryKey, ""), unit.MiB), usual.Memory),
	}
}

func (c *uojConversion) readPrograms() {
	c.scale = problem.Share
	if stock := c.get("use_builtin_checker", ""); stock != "" {
		c.setStockChecker(stock)
	} else {
		c.setChecker(problem.Testlib, "chk.cpp", c.take("chk.cpp"), nil)
	}
	if c.find("val.cpp") != "" {
		c.placeProgram("input_validators/validator", "val.cpp", c.take("val.cpp"), nil)
	}
	for _, name := range c.upload.beneath("download") {
		c.attachments[path.Base(name)] = c.take(name)
	}
	if c.get("with_implementer", "off") != "on" {
		return
	}
	for _, language := range []string{"cpp", "c"} {
		if implementer := c.findAny("require/implementer."+language, "implementer."+language); implementer != "" {
			c.addGrader(language, implementer, c.take(implementer))
		}
	}
	if len(c.languages) == 0 {
		c.refuse("with_implementer", "on")
	}
	for _, header := range c.upload.beneath("require") {
		if path.Ext(header) == ".h" {
			for _, language := range c.languages {
				c.addGrader(language, header, c.take(header))
			}
		}
	}
}

// testsNamed reads the tests whose files begin with a prefix, which is "" or ex_.
func (c *uojConversion) testsNamed(prefix string, count int) (tests []foreignTest) {
	file := func(side string, number int) string {
		return fmt.Sprint(prefix, c.get(side+"_pre", side), number, ".", c.get(side+"_suf", "txt"))
	}
	for n := 1; n <= count; n++ {
		input, output := file("input", n), file("output", n)
		test := foreignTest{
			name:   fmt.Sprint(prefix, n),
			input:  c.take(input),
			answer: c.take(output),
			files:  filesNamed(input, output),
		}
		tests = append(tests, test)
	}
	return tests
}

func (c *uojConversion) readTests() {
	tests := c.testsNamed("", c.count("n_tests", 10))
	extra := c.testsNamed("ex_", c.count("n_ex_tests", 0))
	c.samples = extra[:min(len(extra), c.count("n_sample_tests", 0))]
	if c.outputOnly { // UOJ has no program to try them on.
		extra = nil
	}
	for i := range tests {
		tests[i].limits = c.limitsOf(fmt.Sprint("_", i+1), problem.TestLimits{})
	}
	if count := c.count("n_subtasks", 0); count > 0 {
		c.readSubtasks(tests, count)
	} else if len(tests) > 0 {
		c.readPointScores(tests)
	}
	if len(c.subtasks) == 1 && c.subtasks[0].aggregation == problem.PassFail {
		c.tests = slices.Concat(tests, extra)
		c.subtasks = nil
		return
	}
	if len(extra) > 0 {
		last := subtask{aggregation: problem.PassFail, score: 3 * unit.Point, tests: extra}
		for i := range c.subtasks {
			last.requires = append(last.requires, i)
		}
		c.subtasks = append(c.subtasks, last)
		c.warn(i18n.Say("importer.uoj_extra_tests"))
	}
}

func (c *uojConversion) readPointScores(tests []foreignTest) {
	anyGiven := false
	for i := range tests {
		key := fmt.Sprint("point_score_", i+1)
		anyGiven = anyGiven || c.conf[key] != ""
		tests[i].score = c.score(key, c.get(key, strconv.Itoa(100/len(tests))))
	}
	c.subtasks = []subtask{{aggregation: problem.Sum, tests: tests}}
	if !anyGiven {
		c.subtasks[0].score = hundredPoints
	}
}

func (c *uojConversion) readSubtasks(tests []foreignTest, count int) {
	start := 0
	for n := 1; n <= min(count, maxConvertedGroups+1); n++ {
		key := func(name string) string { return fmt.Sprint("subtask_", name, "_", n) }
		end := c.count(key("end"), len(tests))
		if end < start || end > len(tests) || n == count && end < len(tests) {
			c.fail(i18n.Say("importer.bad_setting", "setting", key("end"), "value", c.conf[key("end")]))
			return
		}
		s := subtask{
			aggregation: problem.PassFail,
			score:       c.score(key("score"), c.get(key("score"), fmt.Sprint(100/float64(count)))),
			tests:       slices.Clone(tests[start:end]),
			requires:    c.dependencies(key("dependence")),
		}
		switch kind := c.get(key("type"), "packed"); kind {
		case "packed":
		case "min":
			s = c.startingFromDependencies(s)
		default:
			c.refuse(key("type"), kind)
		}
		c.subtasks = append(c.subtasks, s)
		start = end
	}
}

func (c *uojConversion) dependencies(key string) (indexes []int) {
	switch c.get(key, "none") {
	case "none", "0":
	case "many":
		for n := 1; c.conf[fmt.Sprint(key, "_", n)] != ""; n++ {
			indexes = append(indexes, c.count(fmt.Sprint(key, "_", n), 0)-1)
		}
	default:
		indexes = append(indexes, c.count(key, 0)-1)
	}
	return indexes
}

// startingFromDependencies makes a min subtask, which earns no greater a share than those that it depends on.
// So it has their tests too.
func (c *uojConversion) startingFromDependencies(s subtask) subtask {
	s.aggregation = problem.Min
	has := map[string]bool{}
	var inherited []foreignTest
	var kept []int
	for _, i := range s.requires {
		if i < 0 || i >= len(c.subtasks) || c.subtasks[i].aggregation != problem.Min {
			kept = append(kept, i)
			continue
		}
		kept = append(kept, c.subtasks[i].requires...)
		for _, test := range c.subtasks[i].tests {
			if !has[test.name] {
				has[test.name] = true
				inherited = append(inherited, test)
			}
		}
	}
	s.tests = append(inherited, s.tests...)
	s.requires = slices.Compact(slices.Sorted(slices.Values(kept)))
	return s
}
