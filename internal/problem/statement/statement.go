// Package statement renders a setter's Markdown or LaTeX as HTML that can run no script and fetch
// nothing from elsewhere. Maths is left as TeX, in spans of the class math, for the browser.
package statement

import (
	"html"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/problem"
)

// Render makes a document's images point beneath base, and drops those that are not among the files.
func Render(doc problem.Document, files map[string]blob.ID, base string) string {
	// The Markdown library trusts its input to be UTF-8.
	source := textenc.Printable(doc.Text)
	var unsafeHTML string
	switch doc.Format {
	case problem.Markdown:
		unsafeHTML = fromMarkdown(source)
	case problem.LaTeX:
		unsafeHTML = strings.ReplaceAll(fromLaTeX(source, files), `"`+fileMark, `"`+base)
	}
	return sanitise(unsafeHTML, files, base)
}

var (
	allowedClasses = regexp.MustCompile(`^(math|math display|center|illustration|caps|footnotes)$`)
	foreignImage   = regexp.MustCompile(`<img[^>]* src="about:invalid"[^>]*>`)
)

func sanitise(unsafeHTML string, files map[string]blob.ID, base string) string {
	policy := bluemonday.UGCPolicy()
	policy.AllowAttrs("class").Matching(allowedClasses).OnElements("span", "div", "figure")
	// The library can change an image's address but not drop the image, so a foreign one is marked here
	// and removed afterwards.
	policy.RewriteSrc(func(u *url.URL) {
		name := path.Clean(u.Path)
		if u.Host == "" && files[name] != "" {
			*u = url.URL{Path: base + name}
		} else {
			*u = url.URL{Scheme: "about", Opaque: "invalid"}
		}
	})
	safeHTML := policy.SanitizeReader(strings.NewReader(unsafeHTML)).String()
	return foreignImage.ReplaceAllString(safeHTML, "")
}

// mathStyle is the class of a span of maths.
type mathStyle string

const (
	inlineMath  mathStyle = "math"
	displayMath mathStyle = "math display"
)

func mathHTML(tex string, style mathStyle) string {
	return `<span class="` + string(style) + `">` + html.EscapeString(tex) + "</span>"
}
