package importer

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	// possibleTag has the name, what follows that, and the > if one comes before the next <.
	possibleTag = regexp.MustCompile(`<([a-zA-Z][\w:-]*)([^<>]*)(>?)`)
	// firstAttribute has a value, which the words in "a<b and c>d" do not.
	firstAttribute = regexp.MustCompile(`^(\s+[\w:-]+)+\s*=\s*(["']|[^\s$]+(\s|$))`)
	bareAttributes = regexp.MustCompile(`^(\s+[\w-]+)*\s*/?$`)
	endTagName     = regexp.MustCompile(`</([\w:-]+)`)
)

// escapeFalseTags keeps a < that its author did not escape, as in $1<n$ or vector<int>. It would take with it all
// the text up to the next >.
func escapeFalseTags(source string) string {
	ended := map[string]bool{}
	for _, match := range endTagName.FindAllStringSubmatch(source, -1) {
		ended[strings.ToLower(match[1])] = true
	}
	return possibleTag.ReplaceAllStringFunc(source, func(text string) string {
		match := possibleTag.FindStringSubmatch(text)
		name, rest, isClosed := strings.ToLower(match[1]), match[2], match[3] != ""
		// The names with a colon are Word's.
		isElement := ended[name] || atom.Lookup([]byte(name)) != 0 || strings.Contains(name, ":")
		hasValues := firstAttribute.MatchString(rest) && (isClosed || strings.Contains(rest, `="`))
		isBare := isClosed && bareAttributes.MatchString(rest) && (ended[name] || strings.Trim(rest, " /") == "")
		if isElement && (hasValues || isBare) {
			return text
		}
		return "&lt;" + text[1:]
	})
}

func isInTable(n *html.Node) bool {
	for outer := range n.Ancestors() {
		if outer.DataAtom == atom.Table {
			return true
		}
	}
	return false
}

// listingInCell is a pre as Markdown of one line, which is all that a table's row can have.
func listingInCell(pre *html.Node) string {
	var text strings.Builder
	for inner := range pre.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		} else if inner.DataAtom == atom.Br {
			text.WriteString("\n")
		}
	}
	var line strings.Builder
	for _, character := range strings.TrimRight(text.String(), "\n") {
		switch {
		case character == '\n':
			line.WriteString("<br>")
		case character == ' ':
			line.WriteString("&nbsp;")
		case character < utf8.RuneSelf && !unicode.IsLetter(character) && !unicode.IsDigit(character):
			fmt.Fprintf(&line, "&#%d;", character)
		default:
			line.WriteRune(character)
		}
	}
	return "<code>" + line.String() + "</code>"
}
