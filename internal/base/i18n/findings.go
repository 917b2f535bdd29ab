package i18n

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// The engine words what it finds in English, and that text is stored. So a finding is translated when
// it is read, by matching it against the formats that it may have been made from.
type finding struct {
	pattern *regexp.Regexp
	pieces  []string // of the format, between its verbs
	chinese string
}

var (
	verbPattern  = regexp.MustCompile(`%[.\d]*[a-z]`)
	blankPattern = regexp.MustCompile(`\{\d\*?\}`)
)

func findingFormats() (formats map[string]string) {
	text, _ := catalogs.ReadFile("findings.yaml")
	if err := yaml.Unmarshal(text, &formats); err != nil {
		panic(err) // it is built in, and tested
	}
	return formats
}

// findings are in the order in which to try them: those that spell out the most come first.
var findings = sync.OnceValue(func() (all []finding) {
	for format, chinese := range findingFormats() {
		pieces, verbs := verbPattern.Split(format, -1), verbPattern.FindAllString(format, -1)
		var pattern strings.Builder
		for i, piece := range pieces {
			if pattern.WriteString(regexp.QuoteMeta(piece)); i < len(verbs) {
				pattern.WriteString(cmp.Or(map[string]string{"%d": `(-?\d+)`}[verbs[i]], `(.*?)`))
			}
		}
		all = append(all, finding{regexp.MustCompile(`(?s)^` + pattern.String() + `$`), pieces, chinese})
	}
	slices.SortFunc(all, func(a, b finding) int {
		return cmp.Or(
			b.lead()-a.lead(),
			len(strings.Join(b.pieces, ""))-len(strings.Join(a.pieces, "")),
			strings.Compare(a.chinese, b.chinese),
		)
	})
	return all
})

// lead is how much of its start a format spells out. The count of files goes ahead of all, since it can
// follow any other format, and would pass for part of that one's last value.
func (f finding) lead() int {
	if slices.Contains(f.pieces, " more files)") {
		return math.MaxInt32
	}
	return len(f.pieces[0])
}

// maxNesting bounds the work on a finding that quotes a user's text.
const maxNesting = 5

// Reword translates a finding of the engine's, or a list of them with their files. What it does not
// know, such as a compiler's messages, it leaves as it is.
func (l Locale) Reword(text string) string {
	if l != Chinese {
		return text
	}
	return l.reword(text, maxNesting)
}

func (l Locale) reword(text string, depth int) string {
	if depth == 0 {
		return text
	} else if verdict := l.Say("verdict." + text); verdict != "verdict."+text {
		return verdict
	}
	for _, f := range findings() {
		if slices.ContainsFunc(f.pieces, func(piece string) bool { return !strings.Contains(text, piece) }) {
			continue
		}
		if values := f.pattern.FindStringSubmatch(text); values != nil {
			return blankPattern.ReplaceAllStringFunc(f.chinese, func(blank string) string {
				value := values[blank[1]-'0']
				if blank[2] == '*' {
					return l.reword(value, depth-1)
				}
				return value
			})
		}
	}
	return l.rewordParts(text, depth-1)
}

// rewordParts is for findings that have been joined, or put after a name.
func (l Locale) rewordParts(text string, depth int) string {
	for _, joint := range []string{"\n", ": ", ", "} {
		if parts := strings.SplitN(text, joint, map[string]int{"\n": 50, ": ": 2, ", ": 4}[joint]); len(parts) > 1 {
			for i, part := range parts {
				if joint != ": " || i > 0 {
					parts[i] = l.reword(part, depth)
				}
			}
			return strings.Join(parts, joint)
		}
	}
	return text
}
