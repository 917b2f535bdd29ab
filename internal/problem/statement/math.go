package statement

import (
	_ "embed"
	"html"
	"regexp"
	"strings"

	"quarry/internal/base/i18n"
)

// mathStyle is the class of a span of maths.
type mathStyle string

const (
	inlineMath  mathStyle = "math"
	displayMath mathStyle = "math display"
)

// katexList has the commands and environments of the KaTeX in browser/. A test in e2e keeps it up to date.
//
//go:embed katex.txt
var katexList string

var katexNames = setOf(katexList)

var (
	// displayOnly matches what KaTeX refuses within a line.
	displayOnly = regexp.MustCompile(`\\begin\{(align|alignat|gather|equation|split|CD)\*?\}|\\tag\b`)
	// tildeRange matches 1~n and a_1~a_n, which is how Chinese writes a range. It may also be a line of input.
	tildeRange = regexp.MustCompile(`^\s*\w*\d\s*~\s*[\w{}^+-]+\s*$`)
	// mathDefinition has the name that it defines.
	mathDefinition = regexp.MustCompile(`\\(?:[gex]?def|let|(?:re)?newcommand|providecommand)\s*\{?(\\[a-zA-Z]+)`)
)

// mathHTML warns of a formula that the browser will not be able to draw.
func (r *renderer) mathHTML(tex string, style mathStyle) string {
	r.checkTime()
	mended := r.mendMath(tex, false, 0)
	if displayOnly.MatchString(mended) {
		style = displayMath
	}
	for _, match := range mathDefinition.FindAllStringSubmatch(mended, -1) {
		r.mathCommands[match[1]] = true
	}
	r.warnOfUnknownNames(mended)
	if !isWellFormed(mended) {
		r.warn(i18n.Say("statement.math_malformed", "formula", strings.TrimSpace(tex)))
	}
	if r.locale == i18n.Chinese && tildeRange.MatchString(tex) {
		r.warn(i18n.Say("statement.math_tilde", "formula", strings.TrimSpace(tex)))
	}
	return wrap(`span class="`+string(style)+`"`, html.EscapeString(mended))
}

// mathName matches an escaped backslash too, so that the letters after one are not taken for a command.
var mathName = regexp.MustCompile(`\\begin\s*\{([^{}]*)\}|\\[a-zA-Z]+|\\\\`)

func (r *renderer) warnOfUnknownNames(tex string) {
	for _, match := range mathName.FindAllStringSubmatch(tex, -1) {
		written, environment := match[0], match[1]
		if written != `\\` && !katexNames[written] && !katexNames[environment] && !r.mathCommands[written] {
			r.warn(i18n.Say("statement.math_unknown", "name", written))
		}
	}
}

var (
	// mathBracket matches escaped characters too, to pass over them.
	mathBracket = regexp.MustCompile(`[{}]|\\[a-zA-Z]+|\\.`)
	closers     = map[string]string{"{": "}", `\left`: `\right`, `\begin`: `\end`}
	// badScript matches a ^ or _ with nothing to raise or lower, and two of a kind on one symbol.
	badScript = regexp.MustCompile(`(^|[^\\])([_^]\s*($|[_^}])|_(\w|\{[^{}]*\})_|\^(\w|\{[^{}]*\})\^)`)
)

// isWellFormed finds the commonest slips. Only KaTeX could find them all.
func isWellFormed(tex string) bool {
	var awaited []string
	for _, token := range mathBracket.FindAllString(tex, -1) {
		switch token {
		case "{", `\left`, `\begin`:
			awaited = append(awaited, closers[token])
		case "}", `\right`, `\end`:
			if len(awaited) == 0 || awaited[len(awaited)-1] != token {
				return false
			}
			awaited = awaited[:len(awaited)-1]
		}
	}
	return len(awaited) == 0 && !badScript.MatchString(tex)
}
