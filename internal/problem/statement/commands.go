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

var (
	// styles take an argument, and switches hold until their group ends.
	styles = map[string]string{
		"emph": "em", "textit": "em", "textsl": "em", "textbf": "strong", "texttt": "code", "t": "code", "underline": "u", "sout": "del",
		"textsuperscript": "sup", "textsubscript": "sub", "textsc": `span class="caps"`,
	}
	switches = map[string]string{"em": "em", "it": "em", "itshape": "em", "bf": "strong", "bfseries": "strong", "tt": "code", "ttfamily": "code"}
	headings = map[string]string{"section": "h2", "subsection": "h3", "subsubsection": "h4", "paragraph": "h4"}
	// ignored says how many arguments go with a command that shows nothing.
	ignored = map[string]int{
		"problemname": 1, "vspace": 1, "hspace": 1, "setlength": 2, "addtolength": 2, "rule": 2, "usepackage": 1, "pagestyle": 1,
		"thispagestyle": 1, "cline": 1, "color": 1, "textcolor": 1, "setcounter": 2, "phantom": 1, "resizebox": 2, "scalebox": 1, "multirow": 2, "parbox": 1,
	}
	letters = map[string]string{
		"\\": "<br>", "newline": "<br>", "par": paragraph, " ": " ", "\n": " ", ",": "\u202f", ";": " ", "quad": "\u2003", "qquad": "\u2003\u2003",
		"%": "%", "$": "$", "&": "&amp;", "#": "#", "_": "_", "{": "{", "}": "}", "textbackslash": `\`, "textasciitilde": "~", "textless": "&lt;",
		"textgreater": "&gt;", "ldots": "…", "dots": "…", "textellipsis": "…", "texttrademark": "™", "copyright": "©", "textdegree": "°", "euro": "€",
		"pounds": "£", "ss": "ß", "o": "ø", "O": "Ø", "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "l": "ł", "i": "i", "LaTeX": "LaTeX", "TeX": "TeX",
		"InputFile": block("<h2>Input</h2>"), "OutputFile": block("<h2>Output</h2>"), "Note": block("<h2>Note</h2>"), "Scoring": block("<h2>Scoring</h2>"),
	}
	accents     = map[string]string{"'": "\u0301", "`": "\u0300", "^": "\u0302", `"`: "\u0308", "~": "\u0303", "c": "\u0327", "v": "\u030c", "r": "\u030a"}
	noLigatures = strings.NewReplacer("--", "-{}-{}", "<<", "<{}<{}", ">>", ">{}>{}", "''", "'{}'{}")
	// relation is the middle column of an eqnarray, which aligned does not have.
	relation = regexp.MustCompile(`&\s*([=<>]|\\[a-z]+)\s*&`)
	length   = regexp.MustCompile(`^[-\d. ]*(\\[a-z]+|[a-z]{2})`)
)

func wrap(tag, content string) string {
	return "<" + tag + ">" + content + "</" + strings.Fields(tag)[0] + ">"
}

func (c *converter) command(name string, in *scanner) string {
	if m, ok := c.macros[name]; ok {
		return c.expand(m, in)
	}
	switch {
	case styles[name] == "code":
		return wrap("code", c.inline(noLigatures.Replace(in.argument())))
	case styles[name] != "":
		return wrap(styles[name], c.inline(in.argument()))
	case switches[name] != "":
		return wrap(switches[name], c.inline(in.all()))
	case headings[name] != "":
		in.option()
		return block(wrap(headings[name], c.inline(in.argument())))
	case accents[name] != "":
		if letter := c.inline(in.argument()); letter != "" {
			return norm.NFC.String(letter + accents[name])
		}
		return html.EscapeString(name)
	case ignored[name] > 0:
		in.option()
		for range ignored[name] {
			in.argument()
		}
		return ""
	}
	switch name {
	case "begin":
		return c.environment(in.argument(), in)
	case "newcommand", "renewcommand", "providecommand", "def":
		c.define(in)
	case "vskip", "hskip", "kern":
		in.take(length.FindString(in.rest))
	case "\\":
		in.option()
	case "verb":
		text, rest, _ := strings.Cut(in.rest[min(1, len(in.rest)):], in.rest[:min(1, len(in.rest))])
		in.rest = rest
		return wrap("code", html.EscapeString(text))
	case "url":
		address := html.EscapeString(in.argument())
		return wrap(`a href="`+address+`"`, address)
	case "href":
		return wrap(`a href="`+html.EscapeString(strings.ReplaceAll(in.argument(), `\`, ""))+`"`, c.inline(in.argument()))
	case "caption":
		in.option()
		c.captions[c.float]++
		number := ""
		if c.numbered {
			number = wrap("strong", fmt.Sprint(c.captions[c.float], ".")) + " "
		}
		return block(wrap("figcaption", number+c.inline(in.argument())))
	case "label":
		if label := in.argument(); c.float != "" {
			c.labels[label] = strconv.Itoa(max(1, c.captions[c.float]))
		}
	case "ref":
		return c.labels[in.argument()]
	case "footnote":
		c.notes = append(c.notes, c.inline(in.argument()))
		return wrap("sup", strconv.Itoa(len(c.notes)))
	case "includegraphics":
		return c.image(in.option(), in.argument())
	case "illustration":
		in.argument()
		return block(wrap(`figure class="illustration"`, c.image("", in.argument())+wrap("figcaption", c.inline(in.argument()))))
	case "epigraph":
		return block(wrap("blockquote", c.blocks(in.argument())+wrap("p", "— "+c.inline(in.argument()))))
	}
	return letters[name]
}

var widthShare = regexp.MustCompile(`width\s*=\s*([\d.]+)\s*\\(?:text|line)width`)

func (c *converter) image(options, name string) string {
	for _, ext := range []string{"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"} {
		file := path.Clean(strings.TrimSpace(name) + ext)
		if c.files[file] == "" {
			continue
		} else if path.Ext(file) == ".pdf" { // which no browser shows as an image
			return wrap(`a href="`+html.EscapeString(fileMark+file)+`"`, html.EscapeString(file))
		}
		width := ""
		if m := widthShare.FindStringSubmatch(options); m != nil {
			share, _ := strconv.ParseFloat(m[1], 64) // 0 if it is malformed
			width = fmt.Sprintf(` width="%.0f%%"`, 100*min(max(share, 0.1), 1))
		}
		return `<img src="` + html.EscapeString(file) + `" alt=""` + width + ">"
	}
	return ""
}

// fileMark starts a link to one of the document's files, until Render knows where they are.
const fileMark = "/quarry-file/"

func (c *converter) environment(name string, in *scanner) string {
	end := `\end{` + name + "}"
	if name == "verbatim" || name == "lstlisting" {
		in.option()
		text, rest, _ := strings.Cut(in.rest, end)
		in.rest = rest
		return block(wrap("pre", html.EscapeString(strings.Trim(text, "\n"))))
	}
	body := &scanner{in.until(end)}
	if name = strings.TrimSuffix(name, "*"); name == "figure" || name == "wrapfigure" || name == "table" {
		c.float = strings.TrimPrefix(name, "wrap")
		defer func() { c.float = "" }()
	}
	switch name {
	case "equation", "displaymath":
		return c.math(body.rest, true)
	case "align", "eqnarray", "gather", "multline":
		return c.math(`\begin{aligned}`+relation.ReplaceAllString(body.rest, "& $1 ")+`\end{aligned}`, true)
	case "itemize", "enumerate", "description":
		var items strings.Builder
		for body.until(`\item`); body.rest != ""; {
			label := c.inline(body.option())
			if label != "" {
				label = wrap("strong", label) + " "
			}
			items.WriteString(wrap("li", label+c.inline(body.until(`\item`))))
		}
		return block(wrap(map[bool]string{true: "ol", false: "ul"}[name == "enumerate"], items.String()))
	case "tabular":
		body.option()
		body.argument()
		return block(c.table(body))
	case "Input", "Output", "Interaction":
		return block(wrap("h2", name) + c.blocks(body.rest))
	case "quote", "quotation":
		return block(wrap("blockquote", c.blocks(body.rest)))
	case "center":
		return block(wrap(`div class="center"`, c.blocks(body.rest)))
	case "figure", "table":
		body.option()
		return block(wrap(`figure class="center"`, c.blocks(body.rest)))
	case "wrapfigure":
		body.option()
		body.argument()
		body.argument()
		return block(wrap(`figure class="illustration"`, c.blocks(body.rest)))
	case "minipage":
		body.option()
		body.argument()
	case "comment", "tikzpicture":
		return ""
	}
	return c.convert(body.rest)
}

var rules = regexp.MustCompile(`^(\s*\\(hline|toprule|midrule|bottomrule|cline\{[^}]*\}))*\s*`)

func (c *converter) table(body *scanner) string {
	var rows strings.Builder
	for body.take(rules.FindString(body.rest)); body.rest != ""; body.take(rules.FindString(body.rest)) {
		var cells strings.Builder
		for row := (&scanner{body.until(`\\`)}); row.rest != ""; {
			cell, tag := &scanner{strings.TrimSpace(row.until("&"))}, "td"
			if cell.take(`\multicolumn`) {
				span, _ := strconv.Atoi(cell.argument()) // 0 is taken as 1
				tag = fmt.Sprintf(`td colspan="%d"`, min(max(span, 1), 50))
				cell.argument()
			}
			cells.WriteString(wrap(tag, c.inline(cell.rest)))
		}
		body.option()
		rows.WriteString(wrap("tr", cells.String()))
	}
	return wrap("table", wrap("tbody", rows.String()))
}
