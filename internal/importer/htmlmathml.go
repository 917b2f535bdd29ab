package importer

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// mathMLLayouts give the TeX of the elements that place their children, for which #1, #2 and #3 stand.
var mathMLLayouts = map[string]string{
	"msup":       "{#1}^{#2}",
	"msub":       "{#1}_{#2}",
	"msubsup":    "{#1}_{#2}^{#3}",
	"mfrac":      `\frac{#1}{#2}`,
	"mroot":      `\sqrt[#2]{#1}`,
	"mover":      `\overset{#2}{#1}`,
	"munder":     `\underset{#2}{#1}`,
	"munderover": `\underset{#2}{\overset{#3}{#1}}`,
}

var escapedInTeX = strings.NewReplacer(
	"{", `\{`, "}", `\}`, `\`, `\backslash `, "$", `\$`, "_", `\_`, "^", `\wedge `, "~", `\sim `, "\u00a0", " ",
	"\u2061", "", "\u2062", "", "\u2063", "", // These are invisible operators.
)

// texOfMathML is for a formula that has come without its TeX, as those of MathJax 3 do.
func texOfMathML(n *html.Node) string {
	if n.Type == html.TextNode {
		return escapedInTeX.Replace(strings.Trim(n.Data, " \t\n"))
	}
	var parts []string
	for child := range n.ChildNodes() {
		if tex := texOfMathML(child); tex != "" || child.Type == html.ElementNode {
			parts = append(parts, tex)
		}
	}
	if layout, ok := mathMLLayouts[n.Data]; ok {
		parts = slices.Concat(parts, []string{"", "", ""})
		return strings.NewReplacer("#1", parts[0], "#2", parts[1], "#3", parts[2]).Replace(layout)
	}
	content := strings.Join(parts, " ")
	switch n.Data {
	case "msqrt":
		return `\sqrt{` + content + "}"
	case "mtext":
		return `\text{` + content + "}"
	case "mi", "mo":
		if len(content) > 1 && strings.Trim(content, "abcdefghijklmnopqrstuvwxyz") == "" {
			return `\operatorname{` + content + "}"
		}
	case "mtable":
		return `\begin{matrix}` + strings.Join(parts, `\\ `) + `\end{matrix}`
	case "mtr":
		return strings.Join(parts, " & ")
	}
	return content
}
