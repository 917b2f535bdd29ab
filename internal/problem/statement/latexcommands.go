package statement

import (
	"fmt"
	"html"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// styleTags are for the commands that style their argument.
var styleTags = map[string]string{
	"emph":            "em",
	"textit":          "em",
	"textsl":          "em",
	"textbf":          "strong",
	"underline":       "u",
	"sout":            "del",
	"textsuperscript": "sup",
	"textsubscript":   "sub",
	"textsc":          `span class="caps"`,
}

// switchTags are for the commands that style the rest of their group.
var switchTags = map[string]string{
	"em":       "em",
	"it":       "em",
	"itshape":  "em",
	"bf":       "strong",
	"bfseries": "strong",
	"tt":       "code",
	"ttfamily": "code",
}

var headingTags = map[string]string{
	"section":       "h2",
	"subsection":    "h3",
	"subsubsection": "h4",
	"paragraph":     "h4",
}

// accents has the combining character that each command puts on its argument.
var accents = map[string]string{
	"'": "\u0301",
	"`": "\u0300",
	"^": "\u0302",
	`"`: "\u0308",
	"~": "\u0303",
	"c": "\u0327",
	"v": "\u030c",
	"r": "\u030a",
}

// hiddenArguments says how many of a command's first arguments are not text to show.
var hiddenArguments = map[string]int{
	"addtolength":   2,
	"cline":         1,
	"color":         1,
	"hspace":        1,
	"multirow":      2,
	"pagestyle":     1,
	"parbox":        1,
	"phantom":       1,
	"problemname":   1,
	"resizebox":     2,
	"rule":          2,
	"scalebox":      1,
	"setcounter":    2,
	"setlength":     2,
	"textcolor":     1,
	"thispagestyle": 1,
	"usepackage":    1,
	"vspace":        1,
}

// fixedHTML is for the commands that take no argument.
var fixedHTML = map[string]string{
	// Breaks and spaces.
	"newline": "<br>", "par": paragraphBreak,
	" ": " ", "\n": " ", ",": "\u202f", ";": " ", "quad": "\u2003", "qquad": "\u2003\u2003",

	// Characters that LaTeX reserves.
	"%": "%", "$": "$", "&": "&amp;", "#": "#", "_": "_", "{": "{", "}": "}",
	"textbackslash": `\`, "textasciitilde": "~", "textless": "&lt;", "textgreater": "&gt;",

	// Symbols and letters.
	"ldots": "…", "dots": "…", "textellipsis": "…",
	"texttrademark": "™", "copyright": "©", "textdegree": "°", "euro": "€", "pounds": "£",
	"ss": "ß", "o": "ø", "O": "Ø", "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "l": "ł", "i": "i",
	"LaTeX": "LaTeX", "TeX": "TeX",

	// The headings of olymp.sty.
	"InputFile":  block("<h2>Input</h2>"),
	"OutputFile": block("<h2>Output</h2>"),
	"Note":       block("<h2>Note</h2>"),
	"Scoring":    block("<h2>Scoring</h2>"),
}

// command converts one whose name has just been read. It looks among the document's macros, then in the
// tables, and last among the commands that need code of their own.
func (c *converter) command(name string, in *scanner) string {
	if m, ok := c.macros[name]; ok {
		return c.expand(m, in)
	}
	if tag, ok := styleTags[name]; ok {
		return wrap(tag, c.inline(in.argument()))
	}
	if tag, ok := switchTags[name]; ok {
		return wrap(tag, c.inline(in.all()))
	}
	if tag, ok := headingTags[name]; ok {
		in.option()
		return block(wrap(tag, c.inline(in.argument())))
	}
	if accent, ok := accents[name]; ok {
		letter := c.inline(in.argument())
		if letter == "" {
			return html.EscapeString(name)
		}
		return norm.NFC.String(letter + accent)
	}
	if count, ok := hiddenArguments[name]; ok {
		in.skipArguments(count)
		return ""
	}
	if fixed, ok := fixedHTML[name]; ok {
		return fixed
	}
	return c.specialCommand(name, in)
}

var (
	breakLigatures = strings.NewReplacer("--", "-{}-{}", "<<", "<{}<{}", ">>", ">{}>{}", "''", "'{}'{}")
	// dimension is like 1.5cm or 2\baselineskip.
	dimension = regexp.MustCompile(`^[-\d. ]*(\\[a-z]+|[a-z]{2})`)
)

func (c *converter) specialCommand(name string, in *scanner) string {
	switch name {
	case "begin":
		return c.environment(in.argument(), in)
	case "newcommand", "renewcommand", "providecommand", "def":
		c.define(in)
	case "vskip", "hskip", "kern":
		in.skipMatch(dimension)
	case `\`:
		in.option()
		return "<br>"
	case "texttt", "t":
		return wrap("code", c.inline(breakLigatures.Replace(in.argument())))
	case "verb":
		delimiter := in.nextByte()
		return wrap("code", html.EscapeString(in.verbatimUntil(delimiter)))
	case "url":
		address := in.argument()
		return link(address, html.EscapeString(address))
	case "href":
		address := strings.ReplaceAll(in.argument(), `\`, "")
		return link(address, c.inline(in.argument()))
	case "caption":
		in.option()
		return c.caption(in.argument())
	case "label":
		c.label(in.argument())
	case "ref":
		return c.labels[in.argument()]
	case "footnote":
		note := c.inline(in.argument())
		c.footnotes = append(c.footnotes, note)
		return wrap("sup", strconv.Itoa(len(c.footnotes)))
	case "includegraphics":
		options := in.option()
		return c.image(in.argument(), options)
	case "illustration":
		in.argument() // The style sheet decides the width.
		image := c.image(in.argument(), "")
		caption := wrap("figcaption", c.inline(in.argument()))
		return block(wrap(`figure class="illustration"`, image+caption))
	case "epigraph":
		quotation := c.blocks(in.argument())
		author := wrap("p", "— "+c.inline(in.argument()))
		return block(wrap("blockquote", quotation+author))
	}
	return ""
}

func link(address, content string) string {
	return wrap(`a href="`+html.EscapeString(address)+`"`, content)
}

func (c *converter) caption(text string) string {
	c.captions[c.float]++
	number := ""
	if c.numbersCaptions {
		number = wrap("strong", strconv.Itoa(c.captions[c.float])+".") + " "
	}
	return block(wrap("figcaption", number+c.inline(text)))
}

// label names the latest caption. Labels of anything but a float are not kept.
func (c *converter) label(name string) {
	if c.float != "" {
		c.labels[name] = strconv.Itoa(max(1, c.captions[c.float]))
	}
}

// fileMark starts a link to one of the document's files, until Render knows where they are.
const fileMark = "/quarry-file/"

func (c *converter) image(name, options string) string {
	for _, ext := range []string{"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"} {
		file := path.Clean(strings.TrimSpace(name) + ext)
		if c.files[file] == "" {
			continue
		}
		// No browser shows a PDF as an image.
		if path.Ext(file) == ".pdf" {
			return link(fileMark+file, html.EscapeString(file))
		}
		return `<img src="` + html.EscapeString(file) + `" alt=""` + widthAttribute(options) + ">"
	}
	return ""
}

var widthShare = regexp.MustCompile(`width\s*=\s*([\d.]+)\s*\\(?:text|line)width`)

func widthAttribute(options string) string {
	match := widthShare.FindStringSubmatch(options)
	if match == nil {
		return ""
	}
	share, _ := strconv.ParseFloat(match[1], 64) // A malformed share is 0, and becomes the least.
	share = min(max(share, 0.1), 1)
	return fmt.Sprintf(` width="%.0f%%"`, 100*share)
}
