package importer

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
)

// sections are the parts in which most judges keep a statement. Each is Markdown, or "".
type sections struct {
	legend, input, output, examples, notes string
}

// addSections makes one statement of them, with headings in its own language.
func (c *conversion) addSections(s sections) {
	language := guessLanguage(s.legend + s.input + s.output)
	parts := []string{strings.TrimSpace(s.legend)}
	add := func(heading i18n.Message, text string) {
		if text = strings.TrimSpace(text); text != "" {
			parts = append(parts, "## "+heading.In(i18n.Locale(language)), text)
		}
	}
	add(i18n.Say("importer.heading_input"), s.input)
	add(i18n.Say("importer.heading_output"), s.output)
	add(i18n.Say("importer.heading_examples"), s.examples)
	add(i18n.Say("importer.heading_notes"), s.notes)
	c.addMarkdown(language, strings.Join(parts, "\n\n"))
}

// encodedImage has the kind and the content of one that is written into Markdown, or into its HTML.
var encodedImage = regexp.MustCompile(`data:image/(png|jpe?g|gif|webp|svg)(?:\+xml)?;base64,([\w+/=]+)`)

// addMarkdown makes files of the images that are inside the text. The build warns of any that the problem lacks.
func (c *conversion) addMarkdown(language, text string) {
	text = strings.TrimSpace(text)
	if text == "" {
		return
	}
	text = encodedImage.ReplaceAllStringFunc(text, func(address string) string {
		match := encodedImage.FindStringSubmatch(address)
		return c.addEncodedImage("."+match[1], match[2])
	})
	c.statements["problem."+language+".md"] = c.put(text + "\n")
}

// addImage returns the name under which a statement can show it. The address only gives its kind.
func (c *conversion) addImage(address string, id blob.ID) string {
	const hashDigits = 12
	name := string(id[:min(len(id), hashDigits)]) + strings.ToLower(cmp.Or(imageName.FindString(address), ".png"))
	c.images[name] = id
	return name
}

// addEncodedImage returns "" if the content is not base64.
func (c *conversion) addEncodedImage(address, content string) string {
	decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(content), ""))
	if err != nil || len(decoded) == 0 {
		c.warn(i18n.Say("importer.image_damaged", "address", address))
		return ""
	}
	return c.addImage(address, c.put(string(decoded)))
}
