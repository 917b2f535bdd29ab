package statement

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"path"
	"regexp"
	"strings"

	"quarry/internal/base/i18n"
)

// image is one that a document asks for. All but its address may be empty.
type image struct {
	address string
	alt     string
	title   string
	width   string // in pixels, or with a %
	height  string
	align   string
	// scale is a share of its natural size.
	scale float64
	// firstPageOnly is for a PDF.
	firstPageOnly bool
}

var remoteAddress = regexp.MustCompile(`(?i)^(https?:)?//`)

// imageHTML leaves a trace of an image that cannot be shown, so that a reader knows of the gap.
func (r *renderer) imageHTML(img image) string {
	if strings.HasPrefix(img.address, "data:") {
		r.warn(i18n.Say("statement.image_in_text", "address", img.address))
		return gap(cmp.Or(img.alt, r.word(i18n.Say("statement.word_figure"))))
	}
	label := cmp.Or(img.alt, path.Base(unescape(img.address)))
	if remoteAddress.MatchString(img.address) {
		r.warn(i18n.Say("statement.image_elsewhere", "address", img.address))
		return link(img.address, gap(label))
	}
	name := r.finder.findAddress(img.address)
	switch {
	case name == "":
		r.warn(i18n.Say("statement.image_missing", "name", unescape(img.address)))
		return gap(label)
	case !isImage(name):
		r.warn(i18n.Say("statement.image_format", "name", name))
		return link(r.use(name), gap(label))
	case isPDF(name):
		return r.figureOf(name, img)
	}
	return img.tag(r.use(name))
}

// gap stands where something has been left out.
func gap(label string) string { return wrap(`span class="gap"`, "["+html.EscapeString(label)+"]") }

func (img image) tag(address string) string {
	tag := "<img" + attribute("src", address) + ` alt="` + html.EscapeString(img.alt) + `"`
	tag += attribute("title", img.title) + attribute("align", img.align)
	tag += attribute("width", img.width) + attribute("height", img.height)
	return tag + attribute("class", scaleClass(img.scale)) + ">"
}

// scaleClass has the style sheet shrink an image by tenths, since a page may have no styles of its own.
func scaleClass(scale float64) string {
	if scale <= 0 || scale >= 0.95 {
		return ""
	}
	return fmt.Sprintf("scale-%.0f", max(1, 10*scale))
}

func (r *renderer) figureOf(pdf string, img image) string {
	address := r.use(pdf)
	pages := r.Pages[pdf]
	switch {
	case len(pages) == 0:
		r.undrawn[pdf] = true
		return link(address, html.EscapeString(pdf))
	case len(pages) > 1 && !img.firstPageOnly:
		return r.pagesOf(pdf)
	}
	if img.width == "" && img.height == "" {
		img.width = fmt.Sprintf("%.0f", float64(pages[0].Width)*cmp.Or(img.scale, 1))
	}
	img.scale = 0
	return img.tag(r.use(pages[0].Name))
}

// pagesOf shows a whole PDF, with its pages at one scale.
func (r *renderer) pagesOf(pdf string) string {
	pages := r.Pages[pdf]
	if len(pages) == 0 {
		r.undrawn[pdf] = true
		return ""
	}
	widest := 1
	for _, page := range pages {
		widest = max(widest, page.Width)
	}
	var tags strings.Builder
	for i, page := range pages {
		img := image{
			alt:   fmt.Sprintf("%s (%d/%d)", path.Base(pdf), i+1, len(pages)),
			width: fmt.Sprintf("%d%%", max(1, 100*page.Width/widest)),
		}
		tags.WriteString(img.tag(r.use(page.Name)))
	}
	return wrap(`span class="pages"`, tags.String())
}

// linkAddress returns "" for a link that would lead nowhere, or run something.
func (r *renderer) linkAddress(address string) string {
	parsed, err := url.Parse(address)
	if err == nil && (remoteAddress.MatchString(address) || parsed.Scheme == "mailto") {
		return parsed.String()
	}
	if err == nil && (strings.HasPrefix(address, "#") || strings.HasPrefix(address, "/")) {
		return parsed.String()
	}
	if name := r.finder.findAddress(address); name != "" {
		return r.use(name)
	}
	r.warn(i18n.Say("statement.link_left_out", "address", unescape(address)))
	return ""
}

// word is one that the renderer adds to a document.
func (r *renderer) word(message i18n.Message) string { return message.In(r.locale) }
