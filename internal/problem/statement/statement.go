// Package statement renders a setter's Markdown or LaTeX as HTML that can run no script and fetch
// nothing from elsewhere. Maths is left as TeX, in spans of the class math, for the browser.
package statement

import (
	"bytes"
	"html"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	gmhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/problem"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough, extension.Footnote),
	goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(mathParser{}, 50)), parser.WithBlockParsers(util.Prioritized(displayParser{}, 50)),
		parser.WithASTTransformers(util.Prioritized(wideJoiner{}, 50))),
	goldmark.WithRendererOptions(gmhtml.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(mathParser{}, 50))), // it is sanitised below
)

var (
	classes = regexp.MustCompile(`^(math|math display|center|illustration|caps|footnotes)$`)
	// Samples always follow the statement.
	sampleMarks  = strings.NewReplacer("{{nextsample}}", "", "{{remainingsamples}}", "")
	foreignImage = regexp.MustCompile(`<img[^>]* src="about:invalid"[^>]*>`)
)

// Render makes a document's images point beneath base, and drops those that are not among the files.
func Render(doc problem.Document, files map[string]blob.ID, base string) string {
	var raw bytes.Buffer
	doc.Text = textenc.Printable(doc.Text) // the Markdown library trusts its input to be UTF-8
	switch doc.Format {
	case problem.Markdown:
		_ = markdown.Convert([]byte(sampleMarks.Replace(doc.Text)), &raw) // a buffer takes every write
	case problem.LaTeX:
		raw.WriteString(strings.ReplaceAll(fromLaTeX(doc.Text, files), `"`+fileMark, `"`+base))
	}
	policy := bluemonday.UGCPolicy()
	policy.AllowAttrs("class").Matching(classes).OnElements("span", "div", "figure")
	policy.RewriteSrc(func(u *url.URL) {
		if name := path.Clean(u.Path); u.Host == "" && files[name] != "" {
			*u = url.URL{Path: base + name}
		} else {
			*u = url.URL{Scheme: "about", Opaque: "invalid"}
		}
	})
	return foreignImage.ReplaceAllString(policy.SanitizeReader(&raw).String(), "")
}

func mathHTML(tex string, display bool) string {
	if display {
		return `<span class="math display">` + html.EscapeString(tex) + "</span>"
	}
	return `<span class="math">` + html.EscapeString(tex) + "</span>"
}
