package statement

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
)

// pageWidth is what a line of a printed statement becomes, in CSS pixels. A narrower screen shrinks what is wider.
const pageWidth = 680

// pixelsPerUnit keeps a length's share of a printed line of 17 cm.
var pixelsPerUnit = map[string]float64{
	"cm": 40, "mm": 4, "in": 102, "pt": 1.41, "bp": 1.41, "px": 1, "em": 16, "ex": 7,
	`\textheight`: 960, `\paperwidth`: 840, `\baselineskip`: 24,
}

var lengthParts = regexp.MustCompile(`^\s*([\d.]*)\s*(\\?[a-z]+)\s*$`)

// pixelsOf is 0 for a length that it cannot read.
func (c *converter) pixelsOf(length string) float64 {
	match := lengthParts.FindStringSubmatch(length)
	if match == nil {
		return 0
	}
	number, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		number = 1
	}
	switch unit := match[2]; unit {
	case `\textwidth`, `\linewidth`, `\columnwidth`, `\hsize`:
		return number * c.lineWidth
	default:
		return number * pixelsPerUnit[unit]
	}
}

func (c *converter) figureCommand(name string, in *scanner) (converted string, known bool) {
	switch name {
	case "includegraphics":
		in.take("*")
		options := in.option()
		return c.image(in.argument(), options), true
	case "includepdf":
		in.option()
		return block("<img" + attribute("src", c.imageAddress(in.argument())) + ">"), true
	case "illustration":
		return c.illustration(in), true
	case "subfloat", "subfigure":
		caption := in.option()
		content := c.blocks(in.argument()) + c.subcaption(caption)
		return block(wrap(`figure class="part"`, content)), true
	case "tikz":
		in.option()
		if in.groupFollows() {
			in.argument()
		} else {
			in.until(";")
		}
		return c.drawing(`\tikz`), true
	}
	return "", false
}

// illustration takes a width, a file and a caption. Classes differ, so the first or the last may be missing.
func (c *converter) illustration(in *scanner) string {
	in.option()
	name := in.argument()
	share, err := strconv.ParseFloat(strings.TrimSpace(name), 64)
	if err == nil {
		name = in.argument()
	} else {
		share = 0.3
	}
	content := c.image(name, fmt.Sprintf(`width=%f\linewidth`, share))
	if in.groupFollows() {
		content += wrap("figcaption", c.inline(in.argument()))
	}
	return block(wrap(`figure class="illustration"`, content))
}

// imageAddress finds a name that has no extension. If there is no such file, the next stage says so.
func (c *converter) imageAddress(name string) string {
	name = strings.NewReplacer(`\_`, "_", `\#`, "#", `\%`, "%", "{", "", "}", "", `"`, "").Replace(c.expandInMath(name))
	name = strings.TrimSpace(name)
	if remoteAddress.MatchString(name) {
		return name
	}
	spellings := []string{name}
	for _, extension := range imageExtensions {
		spellings = append(spellings, name+extension)
	}
	if found := c.finder.find(spellings...); found != "" {
		name = found
	} else if found := c.finder.find(name + ".eps"); found != "" {
		name = found
	}
	return Address("", name)
}

func (c *converter) image(name, options string) string {
	var tag strings.Builder
	tag.WriteString("<img" + attribute("src", c.imageAddress(name)) + " " + firstPageAttribute)
	for in := newScanner(options); !in.atEnd(); {
		option := strings.TrimSpace(in.until(","))
		key, value, _ := strings.Cut(option, "=")
		switch key = strings.TrimSpace(key); key {
		case "width", "height":
			tag.WriteString(attribute(key, fmt.Sprintf("%.0f", min(c.pixelsOf(value), 2*pageWidth))))
		case "scale":
			tag.WriteString(attribute("style", "zoom:"+value))
		case "angle", "trim", "viewport", "page":
			c.warn(i18n.Say("statement.image_option_ignored", "option", option, "name", name))
		}
	}
	return tag.String() + ">"
}

// drawingEnvironments need TeX itself.
var drawingEnvironments = setOf("tikzpicture tikzcd picture pspicture asy circuitikz forest")

func (c *converter) drawing(name string) string {
	c.warn(i18n.Say("statement.drawing_left_out", "name", name))
	return gap(c.word(i18n.Say("statement.word_drawing")))
}

// part converts a minipage or a subfigure, which stands beside its neighbours if there is room.
func (c *converter) part(name string, body *scanner) string {
	for strings.HasPrefix(body.rest, "[") {
		body.option()
	}
	outerWidth, outerFloat := c.lineWidth, c.float
	if width := c.pixelsOf(body.argument()); width > 0 {
		c.lineWidth = min(width, outerWidth)
	}
	if name != "minipage" {
		c.float = subfloat
	}
	content := c.blocks(body.all())
	c.lineWidth, c.float = outerWidth, outerFloat
	return block(wrap(`figure class="part"`, content))
}
