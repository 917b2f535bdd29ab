package importer

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// maxSettings bounds a file of another judge's settings, which may hold a statement and its images.
const maxSettings = 16 * unit.MiB

// conversion is one problem on its way from another judge's format. An importer fills in its fields, and
// finish writes the package. Its methods return no errors: they record what is wrong and go on, so that
// the setter learns of every fault at once.
type conversion struct {
	upload *Draft
	// settingsFile is named by a finding that is about no other file.
	settingsFile string
	faults       result.Findings
	warnings     problem.Tally
	// err is the first failure of ours.
	err error
	// used has the upload's files that have been read or placed.
	used map[string]bool
	// folded has the upload's names by their lower case, once a name has not been found as it was given.
	folded map[string]string

	description
	judging
}

// description is what a reader sees of a problem.
type description struct {
	titles      map[string]string // by language, or under "" for all
	statements  blob.Tree         // by their names in a package, such as problem.zh.md
	editorials  blob.Tree
	images      blob.Tree
	attachments blob.Tree
	templates   map[string]string // by language
	tags        []string
	source      string
	sourceURL   string
	difficulty  int
	// samples are shown and can be run. Those that the other judge also judged are among the tests too.
	samples []foreignTest
}

// judging is what decides a verdict.
type judging struct {
	limits      problem.TestLimits // for the tests that have none
	outputLimit unit.Bytes         // or 0 to go by the answers
	timeFactors map[string]float64
	languages   []string
	files       problem.Files
	outputOnly  bool
	// A problem has either tests, which must all pass, or subtasks.
	tests    []foreignTest
	subtasks []subtask

	comparison comparison
	checker    string // its path in the package, as the next two are
	interactor string
	solver     string
	protocol   problem.Protocol
	scale      problem.Scale
	wrappings  map[string]problem.WrappingFiles
	// programs has the files of those three, and of all other code, by their paths in the package.
	programs  blob.Tree
	solutions int
}

// comparison is how outputs are compared in a problem with no checker.
type comparison struct {
	layout compare.Layout
	flags  []string
}

type foreignTest struct {
	name   string
	input  blob.ID // or "" if the command makes it
	answer blob.ID // or "" if there is none
	// command is a generator's path in the package, and its arguments.
	command []string
	limits  problem.TestLimits
	// files are what a contestant downloads and sends, if the problem is output-only.
	files problem.Files
	// score is the test's own, in a subtask that adds them up.
	score unit.Score
	// shown stands for the input and the answer of a sample, if it is not nil.
	shown *foreignTest
}

type subtask struct {
	aggregation problem.Aggregation
	// score is the whole subtask's. In a Sum it is 0 if the tests have scores of their own.
	score    unit.Score
	tests    []foreignTest
	requires []int // indexes of earlier subtasks
}

func newConversion(upload *Draft, settingsFile string) *conversion {
	return &conversion{
		upload:       upload,
		settingsFile: settingsFile,
		used:         map[string]bool{},
		description: description{
			titles:      map[string]string{},
			statements:  blob.Tree{},
			editorials:  blob.Tree{},
			images:      blob.Tree{},
			attachments: blob.Tree{},
			templates:   map[string]string{},
		},
		judging: judging{
			timeFactors: map[string]float64{},
			comparison:  comparison{layout: compare.Lines}, // as most of these judges do
			wrappings:   map[string]problem.WrappingFiles{},
			programs:    blob.Tree{},
		},
	}
}

// outsideMark begins the name of a file that is above or beside the folder of a problem's data.
const outsideMark = "../"

// newDataConversion is for a format whose names are relative to the folder that its marker is in.
func newDataConversion(upload *Draft, marker string) *conversion {
	dir, base := path.Split(marker)
	files := blob.Tree{}
	for name, id := range upload.Files {
		inner, isInside := strings.CutPrefix(name, dir)
		if !isInside {
			inner = outsideMark + name
		}
		files[inner] = id
	}
	return newConversion(upload.newDraft(files), base)
}

// detectByName finds the first file that has one of some names, in any letter case and at any depth.
func detectByName(names ...string) func(*Draft) ([]Match, error) {
	return func(upload *Draft) ([]Match, error) {
		for _, name := range upload.names() {
			if slices.Contains(names, strings.ToLower(path.Base(name))) {
				return []Match{{File: name}}, nil
			}
		}
		return nil, nil
	}
}

func (c *conversion) fail(message i18n.Message) { c.faults.AddOnce(c.settingsFile, message) }
func (c *conversion) warn(message i18n.Message) { c.warnings.Add(c.settingsFile, message) }

// refuse is for a setting that decides verdicts, and that Quarry has no counterpart of.
func (c *conversion) refuse(setting string, value any) {
	c.fail(i18n.Say("importer.cannot_honour", "setting", setting, "value", fmt.Sprint(value)))
}

func (c *conversion) warnOfUnknownKeys(rest map[string]yaml.Node, harmless ...string) {
	for _, key := range slices.Sorted(maps.Keys(rest)) {
		if !slices.Contains(harmless, key) {
			c.warn(i18n.Say("importer.unknown_setting", "key", key))
		}
	}
}

// record keeps an error, as a fault or as a failure of ours.
func (c *conversion) record(err error) {
	if err = c.faults.Absorb(err); c.err == nil {
		c.err = err
	}
}

// find returns the name under which the upload has a file, or "". Settings that were written on Windows
// may have backslashes, and the wrong letter case.
func (c *conversion) find(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if c.upload.has(name) {
		return name
	}
	if c.folded == nil {
		c.folded = map[string]string{}
		for _, known := range c.upload.names() {
			c.folded[strings.ToLower(known)] = known
		}
	}
	return c.folded[strings.ToLower(name)]
}

// findAny returns the first of some files that the upload has, or "".
func (c *conversion) findAny(names ...string) string {
	for _, name := range names {
		if found := c.find(name); found != "" {
			return found
		}
	}
	return ""
}

// take returns a file that the settings name, and records a fault if there is none.
func (c *conversion) take(name string) blob.ID {
	found := c.find(name)
	if found == "" {
		if len(c.faults) < maxMissingFiles {
			c.fail(i18n.Say("importer.named_file_missing", "name", name))
		}
		return ""
	}
	c.used[found] = true
	return c.upload.Files[found]
}

// maxMissingFiles is how many are named.
const maxMissingFiles = 20

// text returns "" for a file that is missing or at fault.
func (c *conversion) text(name string) string {
	id := c.take(name)
	if id == "" {
		return ""
	}
	size, err := c.upload.size(id)
	if err != nil {
		c.record(err)
		return ""
	}
	if size > maxSettings {
		c.faults.Add(name, i18n.Say("problem.file_too_large", "limit", maxSettings))
		return ""
	}
	raw, err := c.upload.cache.Text(c.upload.ctx, id)
	c.record(err)
	return textenc.Decode([]byte(raw))
}

// decode reads a file with a library's Unmarshal, and reports whether it could.
func (c *conversion) decode(name string, unmarshal func([]byte, any) error, into any) bool {
	faultsBefore := len(c.faults)
	text := c.text(name)
	if len(c.faults) > faultsBefore || c.err != nil {
		return false
	}
	if err := unmarshal([]byte(text), into); err != nil {
		c.faults.Add(name, i18n.Say("importer.malformed", "cause", i18n.MessageOf(err)))
		return false
	}
	return true
}

func (c *conversion) put(text string) blob.ID {
	id, err := c.upload.cache.PutText(text)
	c.record(err)
	return id
}

// number reads a setting that is a decimal and not negative. One that is not given is 0.
func (c *conversion) number(setting, text string) *big.Rat {
	if strings.TrimSpace(text) == "" {
		return new(big.Rat)
	}
	number, ok := unit.ParseDecimal(text)
	if !ok || number.Sign() < 0 || number.Cmp(big.NewRat(largestSetting, 1)) > 0 {
		c.fail(i18n.Say("importer.bad_setting", "setting", setting, "value", text))
		return new(big.Rat)
	}
	return number
}

// largestSetting is more than any limit, even in bytes.
const largestSetting = 1 << 40

func (c *conversion) score(setting, text string) unit.Score {
	return unit.Round(c.number(setting, text))
}

// amount reads a limit that is given in some unit. One that is too large for its type stays too large.
func amount[T time.Duration | unit.Bytes](c *conversion, setting, text string, givenIn T) T {
	number, _ := c.number(setting, text).Float64()
	return T(min(math.Round(number*float64(givenIn)), math.MaxInt64/2))
}

// looseTests pairs the files that are named like tests, in natural order.
func (c *conversion) looseTests(dir string) (tests []foreignTest) {
	files := blob.Tree{}
	for name, id := range c.upload.Files {
		if inner, ok := strings.CutPrefix(name, dir); ok && !c.used[name] && !strings.HasPrefix(name, outsideMark) {
			files[inner] = id
		}
	}
	pairs, _, err := findPairs(files)
	c.record(err)
	for _, p := range pairs {
		if p.input == "" && files[p.stem+".txt"] != "" {
			p.input = p.stem + ".txt"
		}
		if p.input == "" {
			c.faults.Add(dir+p.answer, i18n.Say("importer.answer_without_input"))
			continue
		}
		test := foreignTest{name: p.stem, input: c.take(dir + p.input), files: filesNamed(p.input, p.stem+".out")}
		if p.answer != "" {
			test.answer = c.take(dir + p.answer)
		}
		tests = append(tests, test)
	}
	return tests
}

// filesNamed takes paths, of which the input's may be "".
func filesNamed(input, output string) problem.Files {
	base := func(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }
	return problem.Files{Input: base(input), Output: base(output)}
}

// sharing makes a subtask whose tests share a score equally.
func sharing(score unit.Score, tests []foreignTest) subtask {
	return subtask{aggregation: problem.Sum, score: score, tests: tests}
}

const hundredPoints = 100 * unit.Point

// adoptLeftovers takes what it can use of the files that no setting has named, and warns of the others.
func (c *conversion) adoptLeftovers() {
	for _, name := range c.upload.names() {
		base, ext := path.Base(name), strings.ToLower(path.Ext(name))
		switch {
		case c.used[name]:
		case base == "testlib.h":
			c.programs[base] = c.take(name)
		case solutionName.MatchString(base):
			c.addSolution("accepted", base, c.take(name))
		case statementName.MatchString(base):
			language, err := c.upload.statementLanguage(name, c.upload.Files[name], "")
			c.record(err)
			c.statements["problem."+language+ext] = c.take(name)
		case imageName.MatchString(base):
			c.images[strings.TrimPrefix(name, outsideMark)] = c.take(name)
		default:
			c.warnings.Add(strings.TrimPrefix(name, outsideMark), i18n.Say("importer.not_named_by_settings"))
		}
	}
}
