package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/result"
)

// pair is a test among loose files, by the paths of its files. One of them may be missing.
type pair struct {
	stem   string // what the two names share
	input  string
	answer string
}

// file names the test in a message.
func (p *pair) file() string { return cmp.Or(p.input, p.answer) }

// folder is "", or ends in a slash.
func (p *pair) folder() string {
	folder, _ := path.Split(p.stem)
	return folder
}

// sideWord says in a name whether a file is an input or an answer.
const sideWord = `(input|output|answer|in|out|ans)`

var (
	byExtension = regexp.MustCompile(`(?i)^(.+)\.(in|out|ans|ou)(\d*)(\.txt)?$`)              // 1.in, sum.ou1
	byPrefix    = regexp.MustCompile(`(?i)^(.*/)?` + sideWord + `[-_.]?(\d[^/]*?|)(\.txt)?$`) // input1.txt
	byFolder    = regexp.MustCompile(`(?i)^(.*/)?` + sideWord + `s?/([^/]+?)(\.txt)?$`)       // inputs/1.txt
	sideFolder  = regexp.MustCompile(`(?i)(^|/)` + sideWord + `s?/`)
	digits      = regexp.MustCompile(`\d+`)
	unsafeRun   = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
)

// parseTestFile tells an input from an answer by its name, and gives the stem that the two share.
func parseTestFile(name string) (stem string, isInput, ok bool) {
	for _, pattern := range []*regexp.Regexp{byExtension, byPrefix, byFolder} {
		match := pattern.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		before, word, after := match[1], match[2], match[3]
		stem = sideFolder.ReplaceAllString(before+after, "$1")
		return stem, strings.HasPrefix(strings.ToLower(word), "in"), true
	}
	return "", false, false
}

// findPairs returns the tests among some files in natural order, and the other files.
func findPairs(files blob.Tree) (tests []*pair, others []string, err error) {
	byStem := map[string]*pair{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		stem, isInput, ok := parseTestFile(name)
		if !ok {
			others = append(others, name)
			continue
		}
		test := byStem[strings.ToLower(stem)]
		if test == nil {
			test = &pair{stem: stem}
			byStem[strings.ToLower(stem)] = test
			tests = append(tests, test)
		}
		side := &test.answer
		if isInput {
			side = &test.input
		}
		if *side != "" && files[*side] != files[name] {
			return nil, nil, result.Fault(name, i18n.Say("importer.differs_within_test", "other", *side))
		}
		*side = name
	}
	slices.SortStableFunc(tests, func(a, b *pair) int {
		return strings.Compare(naturalKey(a.stem), naturalKey(b.stem))
	})
	return tests, others, nil
}

// naturalKey sorts 2 before 10, whatever the letter case.
func naturalKey(stem string) string {
	const widestNumber = 20
	return padNumbers(strings.ToLower(stem), widestNumber)
}

// padNumbers gives each number in a name just enough leading zeros to have width digits.
func padNumbers(name string, width int) string {
	return digits.ReplaceAllStringFunc(name, func(number string) string {
		number = strings.TrimLeft(number, "0")
		return strings.Repeat("0", max(0, width-len(number))) + number
	})
}

// safeName puts a stem into the alphabet that the package format allows.
func safeName(stem string) string {
	name := unsafeRun.ReplaceAllString(strings.ReplaceAll(stem, "/", "-"), "_")
	return cmp.Or(strings.Trim(name, "_-"), "1")
}

// testNames keeps the setter's names as far as the package format allows. It judges tests in the order
// of their names, so if that is not their order here, each name gets a number before it.
func testNames(tests []*pair) []string {
	width := 1
	for _, test := range tests {
		for _, number := range digits.FindAllString(test.stem, -1) {
			width = max(width, len(number))
		}
	}
	names := make([]string, len(tests))
	inOrder := true
	for i, test := range tests {
		names[i] = padNumbers(safeName(test.stem), width)
		if i > 0 && names[i-1] >= names[i] {
			inOrder = false
		}
	}
	if inOrder {
		return names
	}
	for i, name := range names {
		names[i] = ordinal(i+1, len(names)) + "-" + name
	}
	return names
}

// ordinal writes n with as many digits as last has.
func ordinal(n, last int) string {
	return fmt.Sprintf("%0*d", len(strconv.Itoa(last)), n)
}
