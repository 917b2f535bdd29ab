package statement

import (
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

const (
	blockNames = `blockquote dd details div dl dt figcaption figure h2 h3 h4 h5 h6 hr li ol p pre summary table ul `
	otherNames = `a abbr b br caption cite code del dfn em i img ins kbd mark q rp rt ruby s samp small span strong sub
		sup tbody td tfoot th thead tr u var wbr`
)

var (
	keptElements = setOf(blockNames + otherNames)
	// standIns are written in place of other elements. The page's title is its only h1.
	standIns = map[string]string{
		"h1":      "h2",
		"center":  "div",
		"section": "div",
		"article": "div",
		"font":    "span",
		"big":     "span",
		"strike":  "s",
		"tt":      "code",
	}
	blockElements = setOf(blockNames + "h1 center section article")
	voidElements  = setOf("base br col embed hr img input link meta source wbr")
	// activeElements run, fetch or ask for something. They are left out with their content.
	activeElements = setOf(`audio base button canvas embed form iframe input link math meta noscript object script
		select source style svg template textarea title video`)
	// wrapperElements mean nothing here, and only their content is kept.
	wrapperElements = setOf("body col colgroup footer head header html label main nobr picture")
	// endlessElements are often written with no end tag.
	endlessElements = setOf("br center dd dt hr li p td th tr wbr")
)

func isElement(name string) bool {
	return keptElements[name] || standIns[name] != "" || activeElements[name] || wrapperElements[name]
}

var endTag = regexp.MustCompile(`</([a-zA-Z][a-zA-Z0-9]*)\s*>`)

func endedElements(text string) map[string]bool {
	names := map[string]bool{}
	for _, match := range endTag.FindAllStringSubmatch(text, -1) {
		names[strings.ToLower(match[1])] = true
	}
	return names
}

const (
	valuedAttribute = `\s*[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]*)`
	bareAttribute   = `\s+(?i:open|nowrap|controls|autoplay|loop|muted|allowfullscreen|reversed|border|alt)`
)

// tagPattern has the slash of an end tag, the name and the attributes.
var tagPattern = regexp.MustCompile(
	`^<(/?)([a-zA-Z][a-zA-Z0-9]*)((?:\s` + valuedAttribute + `|` + bareAttribute + `)` +
		`(?:` + valuedAttribute + `|` + bareAttribute + `)*)?\s*/?>`,
)

// leadingTag returns the tag with which a text starts, or "" if its < is meant for itself, as in vector<int>,
// "print <b>" and "a<b and c>d". ended has the elements for which the document has an end tag.
func leadingTag(text string, ended map[string]bool) (tag, name string) {
	match := tagPattern.FindStringSubmatch(text)
	if match == nil {
		return "", ""
	}
	name = strings.ToLower(match[2])
	isMeant := ended[name] || endlessElements[name] || match[3] != ""
	if !isElement(name) || !isMeant {
		return "", ""
	}
	return match[0], name
}

const classNames = `math|display|center|right|illustration|part|caps|boxed|footnotes|gap|pages|sample|copyable|` +
	`labelled|scale-[1-9]|red|orange|green|blue|purple`

var (
	allowedClasses = regexp.MustCompile(`^(` + classNames + `)( (` + classNames + `))*$`)
	policy         = newPolicy()
)

func newPolicy() *bluemonday.Policy {
	p := bluemonday.UGCPolicy()
	p.AllowElements("kbd")
	p.AllowAttrs("class").Matching(allowedClasses).Globally()
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	// The library's own rule would drop a description for its Chinese punctuation.
	p.AllowAttrs("alt", "title").OnElements("img")
	p.AllowAttrs("tabindex").Matching(regexp.MustCompile(`^0$`)).OnElements("pre")
	return p
}

func sanitise(cleaned string) string { return policy.Sanitize(cleaned) }
