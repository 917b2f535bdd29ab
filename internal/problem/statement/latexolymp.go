package statement

import (
	"html"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
)

// This file has what olymp.sty adds, in which Polygon's statements are written, and the sections of BAPCtools.

// sectionTitle is zero for a name that starts no section.
func sectionTitle(name string) i18n.Message {
	switch name {
	case "InputFile", "Input":
		return i18n.Say("statement.word_input")
	case "OutputFile", "Output":
		return i18n.Say("statement.word_output")
	case "Interaction":
		return i18n.Say("statement.word_interaction")
	case "Example", "Examples":
		return i18n.Say("statement.word_examples")
	case "Explanation", "Explanations":
		return i18n.Say("statement.word_explanation")
	case "Note", "Notes":
		return i18n.Say("statement.word_notes")
	case "Scoring":
		return i18n.Say("statement.word_scoring")
	case "Constraints":
		return i18n.Say("statement.word_constraints")
	case "Specification":
		return i18n.Say("statement.word_specification")
	case "Illustration":
		return i18n.Say("statement.word_figure")
	}
	return i18n.Message{}
}

func (c *converter) sectionHeading(name string) string {
	return block(wrap("h2", c.word(sectionTitle(name))))
}

var subtaskCommands = []string{"SubtaskOne", "SubtaskTwo", "SubtaskThree", "SubtaskFour", "SubtaskFive", "SubtaskSix"}

func (c *converter) olympCommand(name string, in *scanner) (converted string, known bool) {
	if number := 1 + slices.Index(subtaskCommands, name); number > 0 {
		return block(wrap("h3", c.word(i18n.Say("statement.word_subtask", "number", number)))), true
	}
	switch name {
	case "Example", "Examples":
		return c.examplesSection(in), true
	case "exmp":
		return c.example(exampleText(in.argument()), exampleText(in.argument())) + c.exampleNote(in), true
	case "exmpfile":
		return c.exampleFromFiles(in.argument(), in.argument()) + c.exampleNote(in), true
	case "Subtask", "SubtaskWithScore", "SubtaskWithCost":
		title := c.word(i18n.Say("statement.word_subtask", "number", c.next("subtask")))
		if name != "Subtask" {
			title += " (" + c.inline(in.argument()) + ")"
		}
		return block(wrap("h3", title)), true
	case "contest":
		in.skipArguments(3)
		return "", true
	}
	if sectionTitle(name).IsZero() {
		return "", false
	}
	return c.sectionHeading(name), true
}

func (c *converter) olympEnvironment(name string, body *scanner) (converted string, known bool) {
	switch name {
	case "problem", "tutorial":
		// They are the title, the files and the limits, all of which the page gives. Versions have up to seven.
		for count := 0; count < 7 && body.groupFollows() && (count < 1 || name == "problem"); count++ {
			body.argument()
		}
		return c.convert(body.all()), true
	case "example", "examplewide", "examplethree":
		body.option()
		return c.convert(body.all()), true
	case "Input", "Output", "Interaction":
		return c.sectionHeading(name) + c.convert(body.all()) + paragraphBreak, true
	}
	return "", false
}

// examplesSection has no heading if all its examples are among the samples.
func (c *converter) examplesSection(in *scanner) string {
	in.skipSpace()
	if !strings.HasPrefix(in.rest, `\begin{example`) {
		return c.sectionHeading("Examples")
	}
	examples := c.convertNext(in)
	if strings.TrimSpace(withoutMarks.Replace(examples)) == "" {
		return paragraphBreak
	}
	return c.sectionHeading("Examples") + examples
}

var escapedInExample = strings.NewReplacer(
	`\\`, "", "~", " ", `\ `, " ", `\#`, "#", `\_`, "_", `\%`, "%", `\&`, "&", `\$`, "$", `\{`, "{", `\}`, "}",
	`\textbackslash`, `\`, "{}", "",
)

// exampleText is an argument of \exmp, in which TeX keeps the line ends and drops the indentation.
func exampleText(source string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(source)) {
		lines = append(lines, escapedInExample.Replace(strings.TrimSpace(line)))
	}
	return strings.Join(lines, "\n")
}

func (c *converter) exampleFromFiles(inputName, outputName string) string {
	// Polygon's packages have these files as tests too.
	if c.finder.find(inputName) == "" && len(c.Samples) > 0 {
		return ""
	}
	input, hasInput := c.readFile(inputName)
	output, hasOutput := c.readFile(outputName)
	if !hasInput || !hasOutput {
		return gap(inputName)
	}
	return c.example(input, output)
}

func (c *converter) example(input, output string) string {
	isSame := func(sample problem.Sample) bool {
		return slices.Equal(strings.Fields(sample.Input), strings.Fields(input))
	}
	if slices.ContainsFunc(c.Samples, isSame) {
		return ""
	}
	half := func(name, text string) string {
		caption := wrap("figcaption", c.word(sectionTitle(name)))
		return wrap("figure", caption+wrap(`pre class="copyable"`, html.EscapeString(text)))
	}
	return block(wrap(`div class="sample"`, half("Input", input)+half("Output", output)))
}

// exampleNote is the third column of an examplethree.
func (c *converter) exampleNote(in *scanner) string {
	if !in.groupFollows() {
		return ""
	}
	return paragraphBreak + c.convert(in.argument()) + paragraphBreak
}
