package importer

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/safeyaml"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
)

const hydroConfigFile = "config.yaml"

var hydroConfigFiles = []string{hydroConfigFile, "config.yml", "config.ini"}

// hydroData is test data with Hydro's settings. If a config.yaml at the top sets only limits, the upload is
// plain data.
var hydroData = Importer{
	Name:        "hydro",
	DataMarkers: hydroConfigFiles,
	Detect:      detectHydroData,
	Convert:     convertHydroData,
}

// hydroConfig is config.yaml.
type hydroConfig struct {
	Type            string               `yaml:"type"`
	SubType         string               `yaml:"subType"`
	Limits          hydroLimitSettings   `yaml:",inline"`
	Filename        string               `yaml:"filename"`
	CheckerType     string               `yaml:"checker_type"`
	Checker         hydroProgram         `yaml:"checker"`
	Interactor      hydroProgram         `yaml:"interactor"`
	Validator       hydroProgram         `yaml:"validator"`
	Score           string               `yaml:"score"`
	Cases           []hydroCase          `yaml:"cases"`
	Subtasks        []hydroSubtask       `yaml:"subtasks"`
	UserExtraFiles  []string             `yaml:"user_extra_files"`
	JudgeExtraFiles []string             `yaml:"judge_extra_files"`
	Languages       []string             `yaml:"langs"`
	TimeRates       map[string]float64   `yaml:"time_limit_rate"`
	MemoryRates     map[string]float64   `yaml:"memory_limit_rate"`
	MultiPass       int                  `yaml:"multi_pass"`
	Rest            map[string]yaml.Node `yaml:",inline"`
}

type hydroLimitSettings struct {
	Time   yaml.Node `yaml:"time"`
	Memory string    `yaml:"memory"`
}

// hydroProgram is a file's name, which may come with its language.
type hydroProgram string

func (p *hydroProgram) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return node.Decode((*string)(p))
	}
	var given struct{ File string }
	err := node.Decode(&given)
	*p = hydroProgram(given.File)
	return err
}

func detectHydroData(upload *Draft) ([]Match, error) {
	matches, err := detectByName(hydroConfigFiles...)(upload)
	if err != nil || len(matches) == 0 || matches[0].File != hydroConfigFile {
		return matches, err
	}
	config, err := upload.readYAML(hydroConfigFile)
	if err != nil {
		return nil, err
	}
	for key, value := range config {
		if key != "time" && key != "memory" && value != "default" {
			return matches, nil
		}
	}
	return nil, nil
}

// hydroLimits returns the limits in a config.yaml as settings of problem.yaml.
func hydroLimits(upload *Draft) (settings []setting, err error) {
	c := newConversion(upload, hydroConfigFile)
	var given hydroLimitSettings
	c.decode(hydroConfigFile, safeyaml.Unmarshal, &given)
	limits := newLimitSettings(c.hydroLimitsOf(given))
	if limits.Seconds != 0 {
		settings = append(settings, setting{key: "limits.time_limit", value: limits.Seconds})
	}
	if limits.MemoryMiB != 0 {
		settings = append(settings, setting{key: "limits.memory", value: limits.MemoryMiB})
	}
	return settings, cmp.Or(c.err, c.faults.AsError())
}

func convertHydroData(upload *Draft, match Match) (*Draft, error) {
	c := newDataConversion(upload, match.File)
	c.readHydroData("")
	c.adoptLeftovers()
	return c.finish()
}

// readHydroData reads the tests in a folder, which is "" or ends with a slash, and the settings beside them.
func (c *conversion) readHydroData(dir string) {
	var config hydroConfig
	if file := c.findAny(dir+hydroConfigFile, dir+"config.yml"); file != "" {
		c.settingsFile = file
		if !c.decode(file, safeyaml.Unmarshal, &config) {
			return
		}
	} else if file := c.find(dir + "config.ini"); file != "" {
		c.settingsFile = file
		config.Cases = c.casesFromINI(c.text(file))
	}
	c.warnOfUnknownKeys(config.Rest, "detail")
	if !slices.Contains([]string{"", "default", "interactive", "submit_answer"}, config.Type) {
		c.refuse("type", config.Type)
		return
	}
	if config.MultiPass > 1 {
		c.refuse("multi_pass", config.MultiPass)
	}
	given := c.hydroLimitsOf(config.Limits)
	c.limits = problem.TestLimits{Time: cmp.Or(given.Time, usualTime), Memory: cmp.Or(given.Memory, usualMemory)}
	c.outputOnly = config.Type == "submit_answer"
	if config.Filename != "" && !c.outputOnly {
		c.files = problem.Files{Input: config.Filename + ".in", Output: config.Filename + ".out"}
	}
	if !c.outputOnly {
		c.readHydroLanguages(config)
	}
	c.readHydroPrograms(dir, config)
	c.readHydroSubtasks(dir, config)
	if c.outputOnly && len(c.faults) == 0 {
		c.nameHydroAnswers(config)
	}
}

var (
	hydroAmount    = regexp.MustCompile(`^([\d.]*)\s*(.*?)b?$`)
	hydroTimeUnits = map[string]time.Duration{
		"": time.Second, "s": time.Second, "ms": time.Millisecond, "us": time.Microsecond,
	}
	hydroMemoryUnits = map[string]unit.Bytes{"": unit.MiB, "k": unit.KiB, "m": unit.MiB, "g": unit.GiB}
)

// hydroLimitsOf leaves at 0 those that are not given.
func (c *conversion) hydroLimitsOf(given hydroLimitSettings) (limits problem.TestLimits) {
	timeText := given.Time.Value
	if _, err := strconv.Atoi(timeText); err == nil { // A bare whole number is in ms, but a bare decimal in seconds.
		timeText += "ms"
	}
	if given.Time.ShortTag() != "!!null" {
		limits.Time = amountWithUnit(c, "time", timeText, hydroTimeUnits)
	}
	limits.Memory = amountWithUnit(c, "memory", given.Memory, hydroMemoryUnits)
	return limits
}

func amountWithUnit[T time.Duration | unit.Bytes](c *conversion, setting, text string, units map[string]T) T {
	match := hydroAmount.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil || units[match[2]] == 0 {
		c.fail(i18n.Say("importer.bad_setting", "setting", setting, "value", text))
		return 0
	}
	return amount(c, setting, match[1], units[match[2]])
}

func (c *conversion) readHydroLanguages(config hydroConfig) {
	for _, name := range config.Languages {
		if language, ok := languageCalled(name); ok && !slices.Contains(c.languages, language.id) {
			c.languages = append(c.languages, language.id)
		}
	}
	if len(config.Languages) > 0 && len(c.languages) == 0 {
		c.refuse("langs", strings.Join(config.Languages, ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(config.TimeRates)) {
		if language, ok := languageCalled(name); ok {
			c.timeFactors[language.id] = max(c.timeFactors[language.id], config.TimeRates[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(config.MemoryRates)) {
		if _, ok := languageCalled(name); ok && config.MemoryRates[name] != 1 {
			c.refuse("memory_limit_rate."+name, config.MemoryRates[name])
		}
	}
}

func (c *conversion) readHydroPrograms(dir string, config hydroConfig) {
	beside := blob.Tree{}
	for _, name := range config.JudgeExtraFiles {
		beside[name] = c.take(dir + name)
	}
	for _, name := range config.UserExtraFiles {
		if path.Ext(name) == ".sh" { // It replaces the command that compiles or runs a submission.
			c.refuse("user_extra_files", name)
		}
		c.programs["include/default/"+plainFileName(name)] = c.take(dir + name)
	}
	if name := string(config.Validator); name != "" {
		c.placeProgram("input_validators/validator", name, c.take(dir+name), nil)
	}
	c.scale = problem.ShareOrPercent
	if config.Type == "interactive" {
		name := string(config.Interactor)
		c.setInteractor(name, c.take(dir+name), beside)
		return
	}
	name := string(config.Checker)
	switch kind := config.CheckerType; kind {
	case "", "default":
	case "strict":
		c.comparison.layout = compare.Exact
	case "kattis":
		c.protocol = problem.ICPC
		c.placeProgram(validatorDir, name, c.take(dir+name), beside)
	case "testlib", "hustoj", "lemon", "qduoj", "syzoj":
		switch {
		case name == "":
			c.fail(i18n.Say("importer.names_no_checker"))
		case kind == "testlib" && !strings.Contains(name, "."):
			c.setStockChecker(name)
		default:
			c.setChecker(problem.Protocol(kind), name, c.take(dir+name), beside)
		}
	default:
		c.refuse("checker_type", kind)
	}
}
