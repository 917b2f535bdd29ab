package statement

import (
	"regexp"
	"strings"
)

// mathSynonyms are for commands that LaTeX's packages or MathJax have, and KaTeX lacks.
var mathSynonyms = map[string]string{
	"hdots":        `\dots `,
	"mathbbm":      `\mathbb `,
	"mathds":       `\mathbb `,
	"nicefrac":     `\frac `,
	"sfrac":        `\frac `,
	"lcm":          `\operatorname{lcm}`,
	"euro":         `\text{€}`,
	"hfill":        `\quad `,
	"textless":     `<`,
	"textgreater":  `>`,
	"ensuremath":   "",
	"displaybreak": "",
	"xspace":       "",
	"protect":      "",
	"centering":    "",
	"qedhere":      "",
}

// mathTextCommands has what KaTeX calls each command whose argument is text.
var mathTextCommands = map[string]string{
	"text": "text", "mbox": "text", "hbox": "text", "textsc": "text", "textnormal": "textnormal",
	"textrm": "textrm", "textsf": "textsf", "textbf": "textbf", "textit": "textit", "textsl": "textit",
	"emph": "textit", "texttt": "texttt", "t": "texttt",
}

var mathEnvironmentSynonyms = map[string]string{
	"eqnarray":    "aligned",
	"flalign":     "aligned",
	"multline":    "gathered",
	"displaymath": "gathered",
	"tabular":     "array",
}

var (
	// relationColumn is the middle column of an eqnarray, which aligned does not have.
	relationColumn = regexp.MustCompile(`&\s*([=<>]|\\[a-z]+)\s*&`)
	digitGroups    = regexp.MustCompile(`^\d{5,30}$`)
)

// mendMath rewrites what authors' own tools take and KaTeX would refuse or lose, such as the % in $30%$. In the
// argument of \text and its like, isText is set.
func (r *renderer) mendMath(tex string, isText bool, depth int) string {
	checkNesting(depth)
	r.checkTime()
	if strings.Contains(tex, `\begin{eqnarray`) {
		tex = relationColumn.ReplaceAllString(tex, "& $1 ")
	}
	hasColumns := strings.Contains(tex, `\begin`)
	hasParameters := mathDefinition.MatchString(tex)
	var out strings.Builder
	for in := newScanner(tex); !in.atEnd(); {
		switch next := in.nextCharacter(); {
		case next == `\`:
			out.WriteString(r.mendCommand(in, depth))
		case next == "$" && isText:
			out.WriteString("$" + r.mendMath(in.until("$"), false, depth+1) + "$")
		case next == "%" && isMathComment(out.String(), in.rest):
			in.verbatimUntil("\n")
		case next == "%", next == "#" && !hasParameters, next == "&" && !hasColumns, next == "_" && isText:
			out.WriteString(`\` + next)
		case next == "^" && isText:
			out.WriteString(`\textasciicircum{}`)
		case next == "\u200b":
		default:
			out.WriteString(next)
		}
	}
	return out.String()
}

// isMathComment takes a % for one only in a formula of several lines, and not straight after a number.
func isMathComment(before, after string) bool {
	const longestComment = 200
	followsSpace := strings.TrimRight(before, " \t\n") != before || before == ""
	return followsSpace && strings.Contains(after[:min(len(after), longestComment)], "\n")
}

// mendCommand takes one whose backslash has just been read.
func (r *renderer) mendCommand(in *scanner, depth int) string {
	name := in.bareCommandName()
	if r.mathCommands[`\`+name] {
		return `\` + name
	}
	if synonym, ok := mathSynonyms[name]; ok {
		return " " + synonym
	}
	if command, ok := mathTextCommands[name]; ok {
		return `\` + command + "{" + r.mendMath(in.argument(), true, depth+1) + "}"
	}
	switch name {
	case "label", "vspace", "cline":
		in.skipArguments(1)
		return " "
	case "num", "numprint":
		return " {" + groupDigits(in.argument(), `\,`) + "}"
	case "verb":
		delimiter := in.nextCharacter()
		return `\verb` + delimiter + in.verbatimUntil(delimiter) + delimiter
	case "color", "textcolor": // The # of a colour's code must stay.
		return `\` + name + "{" + in.argument() + "}"
	case "begin", "end":
		return mendEnvironment(name, in)
	}
	return `\` + name
}

func mendEnvironment(command string, in *scanner) string {
	name := in.argument()
	if synonym, ok := mathEnvironmentSynonyms[strings.TrimSuffix(name, "*")]; ok {
		name = synonym
	}
	mended := `\` + command + "{" + name + "}"
	if command != "begin" || name != "array" {
		return mended
	}
	in.option()
	return mended + "{" + plainColumns(in.argument()) + "}"
}

// groupDigits sets a long number in threes.
func groupDigits(number, separator string) string {
	if !digitGroups.MatchString(number) {
		return number
	}
	for i := len(number) - 3; i > 0; i -= 3 {
		number = number[:i] + separator + number[i:]
	}
	return number
}
