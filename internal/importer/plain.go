package importer

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
)

const referencePath = "submissions/accepted/reference.go"

// pair is a test in plain data, by the paths of its files.
type pair struct{ stem, input, answer string }

var (
	byExtension = regexp.MustCompile(`(?i)^(.+)\.(in|out|ans|ou)(\d*)(\.txt)?$`)
	byPrefix    = regexp.MustCompile(`(?i)^(.*/)?(input|output|answer|in|out|ans)[-_.]?(\d[^/]*?|)(\.txt)?$`)
	byFolder    = regexp.MustCompile(`(?i)^(.*/)?(input|output|answer|in|out|ans)s?/([^/]+?)(\.txt)?$`)
	sideFolder  = regexp.MustCompile(`(?i)(^|/)(input|output|answer|in|out|ans)s?/`)
	sampleName  = regexp.MustCompile(`(?i)sample|example|样例`)
	digits      = regexp.MustCompile(`\d+`)
	unsafeRun   = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
)

// side tells an input from an answer by its name, and gives the stem that the two share.
func side(name string) (stem string, isInput, ok bool) {
	var word string
	if m := byExtension.FindStringSubmatch(name); m != nil {
		stem, word = m[1]+m[3], m[2]
	} else if m := cmp.Or(find(byPrefix, name), find(byFolder, name)); m != nil {
		stem, word = m[1]+m[3], m[2]
	}
	return sideFolder.ReplaceAllString(stem, "$1"), strings.HasPrefix(strings.ToLower(word), "in"), word != ""
}

func find(pattern *regexp.Regexp, name string) *[5]string {
	if m := pattern.FindStringSubmatch(name); m != nil {
		return (*[5]string)(m)
	}
	return nil
}

// padded makes the numbers in a name at least width digits long, so that names sort as numbers do.
func padded(name string, width int) string {
	return digits.ReplaceAllStringFunc(name, func(n string) string {
		n = strings.TrimLeft(n, "0")
		return strings.Repeat("0", max(0, max(width, 1)-len(n))) + n
	})
}

// pairs returns the tests among some files in natural order, and the other files.
func (d *Draft) pairs(files blob.Tree) (tests []*pair, others []string) {
	byStem := map[string]*pair{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		stem, isInput, ok := side(name)
		if !ok {
			others = append(others, name)
			continue
		}
		key := strings.ToLower(stem)
		if byStem[key] == nil {
			byStem[key] = &pair{stem: stem}
			tests = append(tests, byStem[key])
		}
		slot := &byStem[key].answer
		if isInput {
			slot = &byStem[key].input
		}
		if *slot != "" && files[*slot] != files[name] {
			d.faultf(name, "belongs to the same test as %s, but differs from it", *slot)
		}
		*slot = name
	}
	slices.SortStableFunc(tests, func(a, b *pair) int {
		return strings.Compare(padded(strings.ToLower(a.stem), 20), padded(strings.ToLower(b.stem), 20))
	})
	return tests, others
}

func plainStem(stem string) string {
	return cmp.Or(strings.Trim(unsafeRun.ReplaceAllString(strings.ReplaceAll(stem, "/", "-"), "_"), "_-"), "1")
}

// testNames keeps the setter's names as far as the package format's order and alphabet allow.
func testNames(tests []*pair) []string {
	width, names := 1, make([]string, len(tests))
	for _, t := range tests {
		for _, n := range digits.FindAllString(t.stem, -1) {
			width = max(width, len(n))
		}
	}
	ordered := true
	for i, t := range tests {
		names[i] = padded(plainStem(t.stem), width)
		ordered = ordered && (i == 0 || names[i-1] < names[i])
	}
	for i := 0; !ordered && i < len(names); i++ {
		names[i] = fmt.Sprintf("%0*d-%s", len(fmt.Sprint(len(names))), i+1, names[i])
	}
	return names
}

func (d *Draft) fromPlain() {
	files := d.Files
	d.Files = blob.Tree{}
	tests, others := d.pairs(files)
	if len(tests) == 0 {
		d.faultf("problem.yaml", "missing, and there are no tests such as 1.in with 1.out either")
		return
	}
	samples := slices.DeleteFunc(slices.Clone(tests), func(t *pair) bool { return !sampleName.MatchString(t.stem) })
	if len(samples) == len(tests) {
		samples = nil
	}
	tests = slices.DeleteFunc(tests, func(t *pair) bool { return slices.Contains(samples, t) })
	for _, name := range others {
		d.place(name, files[name])
	}
	outputMB := int64(64)
	for dir, tests := range map[string][]*pair{"data/sample/": samples, "data/secret/": tests} {
		for i, name := range testNames(tests) {
			t := tests[i]
			if t.input == "" {
				d.faultf(t.answer, "there is no input to go with it")
			}
			if d.Files[dir+name+".in"] = files[t.input]; t.answer != "" {
				d.Files[dir+name+".ans"] = files[t.answer]
				outputMB = min(1024, max(outputMB, 2*d.size(files[t.answer])/int64(unit.MiB)+1))
			}
		}
	}
	d.write("problem.yaml", fmt.Sprintf("problem_format_version: 2025-09\nuuid: %s\nlimits:\n  memory: 256\n  output: %d\n", NewUUID(), outputMB))
	if len(d.beneath("submissions/accepted")) == 0 { // with none to derive it from
		d.set("problem.yaml", "limits.time_limit", 1)
	}
	d.setComparison([]string{"case_sensitive"})
	d.readHydroLimits(files["config.yaml"])
}

func (d *Draft) size(id blob.ID) int64 {
	f, err := d.cache.Open(d.ctx, id)
	if d.fail(err); err != nil {
		return 0
	}
	defer f.Close()
	info, err := f.Stat()
	if d.fail(err); err != nil {
		return 0
	}
	return info.Size()
}

// NewUUID returns a random one.
func NewUUID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

var hydroLimit = regexp.MustCompile(`(?mi)^(time|memory):\s*"?([\d.]+)\s*(ms|s|k|m|g|)`)

func (d *Draft) readHydroLimits(config blob.ID) {
	for _, m := range hydroLimit.FindAllStringSubmatch(d.read(config), -1) {
		var n float64
		if _, err := fmt.Sscan(m[2], &n); err != nil {
			continue
		}
		if suffix := strings.ToLower(m[3]); strings.EqualFold(m[1], "time") {
			d.set("problem.yaml", "limits.time_limit", n/cmp.Or(map[string]float64{"s": 1}[suffix], 1000))
		} else {
			d.set("problem.yaml", "limits.memory", int(n*cmp.Or(map[string]float64{"k": 1.0 / 1024, "g": 1024}[suffix], 1)))
		}
	}
}

var (
	statementName = regexp.MustCompile(`(?i)^(?:problem|statement|readme|description|题面|题目)(?:[._]([a-z]{2}))?\.(md|tex|pdf)$`)
	solutionName  = regexp.MustCompile(`(?i)^(std|sol|solution|ac|标程)\.(c|cc|cpp|java|py|cs|js|rs)$`)
	judgingName   = regexp.MustCompile(`(?i)^(spj|chk|check|checker|interactor|grader|manager)(\.(c|cc|cpp|java|py|go|pas|exe))?$`)
	imageName     = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|svg|webp)$`)
)

// place files something that came with plain tests where a package has it, by its name and content.
func (d *Draft) place(name string, id blob.ID) {
	base, ext := path.Base(name), strings.ToLower(path.Ext(name))
	put := func(to string) {
		if d.has(to) && d.Files[to] != id {
			d.faultf(name, "would be %s, and so would another file; send only one", to)
		}
		d.Files[to] = id
	}
	source := ""
	if slices.Contains([]string{".cpp", ".cc", ".cxx"}, ext) {
		source = d.read(id)
	}
	switch m := statementName.FindStringSubmatch(base); {
	case base == "testlib.h":
		put(base)
	case strings.Contains(source, "registerTestlibCmd"):
		put("checker.cpp")
		d.set("quarry.yaml", "checker", "checker.cpp")
	case strings.Contains(source, "registerInteraction"):
		put("interactor.cpp")
		d.set("quarry.yaml", "interactor", "interactor.cpp")
	case strings.Contains(source, "registerValidation"):
		put("input_validators/" + base)
	case judgingName.MatchString(base):
		d.faultf(name, "looks like a checker or a grader, but is not written with testlib, so it cannot be run as its own judge would; "+
			"remove it to compare tokens, or make it the output validator of an ICPC package")
	case ext == ".go":
		put(referencePath)
	case solutionName.MatchString(base):
		put("submissions/accepted/" + base)
		if ext == ".py" { // only the package format takes Python to mean PyPy
			d.set("quarry.yaml", "python", "cpython")
		}
	case m != nil:
		put("statement/problem." + strings.ToLower(cmp.Or(m[1], guessLanguage(d.read(id)))+"."+m[2]))
	case imageName.MatchString(base):
		put("statement/" + name)
	case base != "config.yaml":
		d.Warnings.AddTempProse(name, "left out: it is not a test, a solver, a statement or a testlib program")
	}
}

var chinese = regexp.MustCompile(`\p{Han}`)

func guessLanguage(text string) string {
	if len(chinese.FindAllStringIndex(text, -1))*20 > len(text) {
		return "zh"
	}
	return "en"
}
