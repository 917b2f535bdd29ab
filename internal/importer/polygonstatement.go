package importer

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"golang.org/x/text/language/display"

	"quarry/internal/base/i18n"
)

// polygonProperties is problem-properties.json, whose texts are LaTeX.
type polygonProperties struct {
	Legend      string          `json:"legend"`
	Input       string          `json:"input"`
	Output      string          `json:"output"`
	Interaction string          `json:"interaction"`
	Scoring     string          `json:"scoring"`
	Notes       string          `json:"notes"`
	Tutorial    string          `json:"tutorial"`
	Samples     []exampleInJSON `json:"sampleTests"`
}

type exampleInJSON struct {
	Input  string `json:"input"`
	Output string `json:"output"`
}

func (c *conversion) addExamples(examples []exampleInJSON) {
	for _, example := range examples {
		c.samples = append(c.samples, foreignTest{input: c.put(example.Input), answer: c.put(example.Output)})
	}
}

// languageTagOf takes a language's name in English, as Polygon has it.
func languageTagOf(name string) (string, bool) {
	for _, tag := range display.Supported.BaseLanguages() {
		if strings.EqualFold(display.English.Languages().Name(tag), name) {
			return tag.String(), true
		}
	}
	return "", false
}

func (c *polygonConversion) readStatements() {
	for _, name := range c.Names {
		language, known := languageTagOf(name.Language)
		if !known {
			c.warn(i18n.Say("importer.unknown_statement_language", "language", name.Language))
			continue
		}
		c.titles[language] = name.Value
		properties := c.readProperties(name.Language)
		c.addLaTeX(language, properties, c.addImages(language, name.Language))
		if len(c.samples) == 0 {
			c.addExamples(properties.Samples)
		}
	}
}

// addImages takes those of one language. Where another has a different image of the same name, this one is
// renamed, and the replacer renames it in the texts.
func (c *polygonConversion) addImages(language, folder string) *strings.Replacer {
	var renamed []string
	for _, dir := range []string{"statements/" + folder, "statement-sections/" + folder} {
		for _, file := range c.upload.beneath(dir) {
			isFigure := path.Ext(file) == ".pdf" && path.Base(file) != "problem.pdf"
			if !imageName.MatchString(file) && !isFigure {
				continue
			}
			name := strings.TrimPrefix(file, dir+"/")
			id := c.take(file)
			if other := c.images[name]; other != "" && other != id {
				own := language + "-" + name
				stem := strings.TrimSuffix(name, path.Ext(name))
				renamed = append(renamed, "{"+name+"}", "{"+own+"}", "]{"+stem+"}", "]{"+own+"}")
				renamed = append(renamed, "graphics{"+stem+"}", "graphics{"+own+"}")
				name = own
			}
			c.images[name] = id
		}
	}
	return strings.NewReplacer(renamed...)
}

// readProperties falls back on the sections, which have the same texts in a file each.
func (c *polygonConversion) readProperties(language string) (p polygonProperties) {
	if file := c.find("statements/" + language + "/problem-properties.json"); file != "" {
		c.decode(file, json.Unmarshal, &p)
		return p
	}
	section := func(name string) string {
		if file := c.find("statement-sections/" + language + "/" + name); file != "" {
			return c.text(file)
		}
		return ""
	}
	p = polygonProperties{
		Legend:      section("legend.tex"),
		Input:       section("input.tex"),
		Output:      section("output.tex"),
		Interaction: section("interaction.tex"),
		Scoring:     section("scoring.tex"),
		Notes:       section("notes.tex"),
		Tutorial:    section("tutorial.tex"),
	}
	for n := 1; section(fmt.Sprintf("example.%02d.a", n)) != ""; n++ {
		name := fmt.Sprintf("example.%02d", n)
		p.Samples = append(p.Samples, exampleInJSON{Input: section(name), Output: section(name + ".a")})
	}
	return p
}

func (c *polygonConversion) addLaTeX(language string, p polygonProperties, imageNames *strings.Replacer) {
	locale := i18n.English
	if language == string(i18n.Chinese) {
		locale = i18n.Chinese
	}
	parts := []string{p.Legend}
	add := func(heading i18n.Message, text string) {
		if strings.TrimSpace(text) != "" {
			parts = append(parts, `\section*{`+heading.In(locale)+"}", text)
		}
	}
	add(i18n.Say("importer.heading_input"), p.Input)
	add(i18n.Say("importer.heading_output"), p.Output)
	add(i18n.Say("importer.heading_interaction"), p.Interaction)
	add(i18n.Say("importer.heading_scoring"), p.Scoring)
	add(i18n.Say("importer.heading_notes"), p.Notes)
	if text := strings.TrimSpace(strings.Join(parts, "\n\n")); text != "" {
		c.statements["problem."+language+".tex"] = c.put(imageNames.Replace(text) + "\n")
	}
	if strings.TrimSpace(p.Tutorial) != "" {
		c.editorials["solution."+language+".tex"] = c.put(imageNames.Replace(p.Tutorial) + "\n")
	}
}
