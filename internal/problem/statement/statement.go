// Package statement renders a setter's Markdown or LaTeX as HTML that can run no script and fetch nothing
// from elsewhere. Maths is left as TeX, in spans of the class math, for KaTeX in the browser.
//
// A text goes through three stages. The files markdown*.go or latex*.go turn it into HTML, which is not yet
// trusted. html.go keeps the elements that a statement may have, and finds the files that they show. Last, a
// sanitising library has the final word, so that a mistake in the other two cannot make a page unsafe.
//
// Whatever a stage leaves out is a warning. A text that passes one of the limits in limits.go is shown as it was
// written. The package starts no program and opens no file: its caller draws the pages of PDFs.
package statement

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/problem"
)

// Surroundings is what a document can refer to.
type Surroundings struct {
	// Names are those of the files in its folder, by their paths within it.
	Names []string
	// ReadText gives one of those files, for LaTeX's \input. It is nil where files cannot be read.
	ReadText func(name string) (text string, ok bool)
	// Pages has the pictures of each PDF that has been drawn. Any other PDF becomes a link.
	Pages map[string][]Picture
	// Samples follow the text on its page, so the text's own copies of them are left out.
	Samples []problem.Sample
}

// Picture is a page of a PDF.
type Picture struct {
	Name  string // among the document's files
	Width int    // at which it is as large as in print, in CSS pixels
}

// Rendering is what has been made of a document.
type Rendering struct {
	// HTML is for storing. Stored makes it fit to show.
	HTML string
	// Files names those that the HTML shows or links to, in order.
	Files []string
	// Undrawn names the PDFs that would be shown if Surroundings had their pages, in order.
	Undrawn  []string
	Warnings []i18n.Message
}

// renderer holds what the stages share while they work on one document.
type renderer struct {
	Surroundings
	ctx    context.Context
	finder finder
	// locale is for the words that LaTeX adds, such as "Figure".
	locale i18n.Locale
	// mathCommands are those that the document's formulas define.
	mathCommands map[string]bool

	files    map[string]bool
	undrawn  map[string]bool
	warnings warnings
}

// Render returns soon after ctx ends or its own time is up, with the text as it was written.
func Render(ctx context.Context, doc problem.Document, around Surroundings) Rendering {
	ctx, cancel := context.WithTimeout(ctx, renderTime)
	defer cancel()
	// The Markdown library trusts its input to be UTF-8.
	doc.Text = textenc.Printable(doc.Text)
	r := &renderer{
		Surroundings: around,
		ctx:          ctx,
		finder:       newFinder(around.Names),
		locale:       localeOf(doc.Text),
		mathCommands: map[string]bool{},
		files:        map[string]bool{},
		undrawn:      map[string]bool{},
	}
	page, cause := withinLimits(func() string { return r.render(doc) })
	if !cause.IsZero() {
		warning := i18n.Say("statement.shown_as_written", "cause", cause)
		return Rendering{HTML: asWritten(doc), Warnings: []i18n.Message{warning}}
	}
	return Rendering{
		HTML:     page,
		Files:    slices.Sorted(maps.Keys(r.files)),
		Undrawn:  slices.Sorted(maps.Keys(r.undrawn)),
		Warnings: r.warnings.list(),
	}
}

// Preview renders a text that a setter is editing, as a build would. files has every file of its folder, by its
// path within that, and they are served beneath base. A PDF figure is a link, and \input reads nothing.
func Preview(
	ctx context.Context, doc problem.Document, files map[string]blob.ID, base string,
) (html string, warnings []i18n.Message) {
	ctx, cancel := context.WithTimeout(ctx, previewTime)
	defer cancel()
	rendering := Render(ctx, doc, Surroundings{Names: slices.Collect(maps.Keys(files))})
	return withBase(rendering.HTML, base), rendering.Warnings
}

func (r *renderer) render(doc problem.Document) string {
	var untrusted string
	switch doc.Format {
	case problem.Markdown:
		untrusted = r.fromMarkdown(doc.Text)
	case problem.LaTeX:
		untrusted = r.fromLaTeX(doc.Text)
	case problem.PDF:
		return sanitise(r.pagesOf(doc.PDF))
	}
	checkSize(len(untrusted))
	return sanitise(r.clean(untrusted))
}

// localeOf goes by the text, since a preview does not know a document's language.
func localeOf(text string) i18n.Locale {
	const bytesPerHan = 30 // of text that is mostly markup
	han := 0
	for _, character := range text {
		if unicode.In(character, unicode.Hiragana, unicode.Katakana) {
			han--
		} else if unicode.Is(unicode.Han, character) {
			han++
		}
	}
	if han*bytesPerHan > len(strings.TrimSpace(text)) {
		return i18n.Chinese
	}
	return i18n.English
}
