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
		c.addLaTeX(language, properties)
		if len(c.samples) == 0 {
			c.addExamples(properties.Samples)
		}
		for _, dir := range []string{"statements/" + name.Language, "statement-sections/" + name.Language} {
			for _, file := range c.upload.beneath(dir) {
				if imageName.MatchString(file) || path.Ext(file) == ".pdf" && path.Base(file) != "problem.pdf" {
					c.images[strings.TrimPrefix(file, dir+"/")] = c.take(file)
				}
			}
		}
	}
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

func (c *polygonConversion) addLaTeX(language string, p polygonProperties) {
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
		c.statements["problem."+language+".tex"] = c.put(text + "\n")
	}
	if strings.TrimSpace(p.Tutorial) != "" {
		c.editorials["solution."+language+".tex"] = c.put(p.Tutorial + "\n")
	}
}
