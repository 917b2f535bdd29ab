package statement

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/i18n"
)

// command converts one whose name has just been read. It looks among the document's macros, then in the tables of
// latexwords.go, and last among the commands that need code of their own.
func (c *converter) command(name string, in *scanner) string {
	if m, ok := c.macros[name]; ok {
		c.expand(m, in)
		return ""
	}
	if c.define(name, in) || c.branch(name, in) {
		return ""
	}
	for _, convert := range []func(string, *scanner) (string, bool){
		c.tabledCommand,
		c.textCommand,
		c.figureCommand,
		c.referenceCommand,
		c.olympCommand,
		c.fileCommand,
	} {
		if converted, known := convert(name, in); known {
			return converted
		}
	}
	return c.unknownCommand(name, in)
}

// unknownCommand shows a command with no argument by its name, since it may stand for a word or a number.
func (c *converter) unknownCommand(name string, in *scanner) string {
	command := `\` + name
	if katexNames[command] && !in.groupFollows() { // It is a symbol, for which the author forgot the dollar signs.
		return c.math(command, inlineMath) + " "
	}
	c.warn(i18n.Say("statement.unknown_command", "name", command))
	if in.groupFollows() || strings.HasPrefix(in.rest, "[") {
		return ""
	}
	return gap(command) + spaceUnlessPunctuation(in.rest)
}

// length is like =1.5cm or 2\baselineskip.
var length = regexp.MustCompile(`^[=\s]*[-\d. ]*(\\[a-z]+|[a-z]{2})`)

func (c *converter) tabledCommand(name string, in *scanner) (converted string, known bool) {
	if tag, ok := styleTags[name]; ok {
		return c.styled(tag, in.argument()), true
	}
	if tag, ok := switchTags[name]; ok {
		return c.styled(tag, in.all()), true
	}
	if tag, ok := headingTags[name]; ok {
		return c.heading(tag, in), true
	}
	if accent, ok := accents[name]; ok {
		letter := c.inline(in.argument())
		if letter == "" {
			return html.EscapeString(name), true
		}
		return norm.NFC.String(letter + accent), true
	}
	if count, ok := hiddenArguments[name]; ok {
		in.skipArguments(count)
		in.skipMatch(boxOption)
		return "", true
	}
	if lengthCommands[name] {
		in.skipMatch(length)
		return "", true
	}
	fixed, isFixed := fixedHTML[name]
	return fixed, isFixed || layoutCommands[name]
}

var (
	boxOption = regexp.MustCompile(`^\[[lcrtb]\]`)
	// extraSpace may follow a \\.
	extraSpace = regexp.MustCompile(`^\*?(\[[-\d. ]*(\\[a-z]+|[a-z]{2})\])?`)
	// typewriter keeps what is typed from becoming dashes and curly quotes.
	typewriter = strings.NewReplacer(
		`\'`, `\'`, "--", "-{}-{}", "<<", "<{}<{}", ">>", ">{}>{}", "'", `\textquotesingle{}`,
	)
	escapedInAddress = strings.NewReplacer(`\`, "")
)

func (c *converter) textCommand(name string, in *scanner) (converted string, known bool) {
	switch name {
	case "begin":
		return c.environment(in.argument(), in), true
	case "end": // Its \begin was in a macro, or is missing.
		in.argument()
		return "", true
	case `\`:
		in.skipMatch(extraSpace)
		return "<br>", true
	case "hspace":
		in.skipArguments(1)
		return " ", true
	case "xspace":
		return spaceUnlessPunctuation(in.rest), true
	case "texttt", "t":
		return c.styled("code", typewriter.Replace(in.argument())), true
	case "tt", "ttfamily":
		return c.styled("code", typewriter.Replace(in.all())), true
	case "verb", "lstinline":
		return wrap("code", html.EscapeString(inlineListing(in))), true
	case "char", "symbol":
		return html.EscapeString(characterByCode(in)), true
	case "url":
		address := escapedInAddress.Replace(in.argument())
		return link(address, html.EscapeString(address)), true
	case "href":
		address := escapedInAddress.Replace(in.argument())
		return link(address, c.inline(in.argument())), true
	case "enquote":
		return "“" + c.inline(in.argument()) + "”", true
	case "num", "numprint":
		return c.inline(groupDigits(in.argument(), `\,`)), true
	case "ensuremath":
		return c.math(in.argument(), inlineMath), true
	}
	return c.boxCommand(name, in)
}

func (c *converter) boxCommand(name string, in *scanner) (converted string, known bool) {
	switch name {
	case "textcolor":
		tag := c.colourTag(in)
		return c.styled(tag, in.argument()), true
	case "color":
		tag := c.colourTag(in)
		return c.styled(tag, in.all()), true
	case "colorbox":
		in.skipArguments(1)
		return c.styled("mark", in.argument()), true
	case "cellcolor", "rowcolor":
		in.option()
		c.warn(i18n.Say("statement.colour_left_out", "colour", in.argument()))
		return "", true
	case "makecell", "shortstack", "thead":
		in.option()
		return c.inline(in.argument()), true
	case "centerline":
		return block(wrap(`div class="center"`, c.blocks(in.argument()))), true
	case "hrule", "hrulefill":
		return block("<hr>"), true
	case "item":
		return paragraphBreak, true
	case "epigraph":
		quotation := c.blocks(in.argument())
		author := wrap(`p class="right"`, "— "+strings.TrimLeft(c.inline(in.argument()), "—– "))
		return block(wrap("blockquote", quotation+author)), true
	}
	return "", false
}

func spaceUnlessPunctuation(next string) string {
	if strings.IndexAny(next[:min(len(next), 1)], ".,:;!?')-/") == 0 {
		return ""
	}
	return " "
}

func inlineListing(in *scanner) string {
	in.take("*")
	delimiter := in.nextCharacter()
	if delimiter == "{" {
		return in.until("}")
	}
	return in.verbatimUntil(delimiter)
}

// characterCode is like 92, {92} or `\\.
var characterCode = regexp.MustCompile("^\\{?(?:(\\d{1,6})|`\\\\?(.))")

func characterByCode(in *scanner) string {
	match := characterCode.FindStringSubmatch(in.rest)
	if match == nil {
		return ""
	}
	in.take(match[0])
	if strings.HasPrefix(match[0], "{") {
		in.take("}")
	}
	if code, err := strconv.Atoi(match[1]); err == nil {
		return string(rune(max(code, ' ')))
	}
	return match[2]
}

// colourTag reads a colour's name, or its model and its values.
func (c *converter) colourTag(in *scanner) string {
	model := in.option()
	colour := cssColour(model, in.argument())
	if defined, ok := c.colours[colour]; ok {
		colour = defined
	}
	return "font" + attribute("color", colour)
}

func cssColour(model, value string) string {
	switch model {
	case "HTML":
		return "#" + value
	case "RGB":
		return "rgb(" + value + ")"
	case "rgb":
		var parts []string
		for text := range strings.SplitSeq(value, ",") {
			share, _ := strconv.ParseFloat(strings.TrimSpace(text), 64) // What is malformed is 0.
			parts = append(parts, strconv.Itoa(int(255*share)))
		}
		return "rgb(" + strings.Join(parts, ",") + ")"
	}
	name, _, _ := strings.Cut(value, "!") // red!50 is a paler red.
	return name
}
