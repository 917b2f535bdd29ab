package importer

import (
	"cmp"
	"html"
	"path"
	"regexp"
	"strings"

	"quarry/internal/base/safeyaml"
)

// hydroPackage is a problem that Hydro has exported. It has a problem.yaml, as an ICPC package does.
var hydroPackage = Importer{
	Name:    "hydro",
	Markers: []string{metadataFile},
	Detect:  detectHydroPackage,
	Convert: convertHydroPackage,
}

// hydroProblem is its problem.yaml.
type hydroProblem struct {
	Title      string   `yaml:"title"`
	Tags       []string `yaml:"tag"`
	Difficulty int      `yaml:"difficulty"`
	Content    string   `yaml:"content"`
}

func detectHydroPackage(upload *Draft) ([]Match, error) {
	if !upload.has(metadataFile) || upload.hasFolder("data") {
		return nil, nil
	}
	metadata, err := upload.readYAML(metadataFile)
	if err != nil {
		return nil, err
	}
	hasTitle := metadata["title"] != nil && metadata["name"] == nil
	if !hasTitle && !upload.hasFolder("testdata") {
		return nil, nil
	}
	id, _ := metadata["pid"].(string)
	return []Match{{File: metadataFile, Name: id}}, nil
}

func convertHydroPackage(upload *Draft, _ Match) (*Draft, error) {
	c := newConversion(upload, metadataFile)
	var given hydroProblem
	if !c.decode(metadataFile, safeyaml.Unmarshal, &given) {
		return c.finish()
	}
	c.titles[""] = given.Title
	c.tags = given.Tags
	c.difficulty = given.Difficulty
	c.readHydroData("testdata/")
	c.settingsFile = metadataFile
	c.readHydroFiles()
	if len(c.statements) == 0 {
		c.addHydroStatement("", given.Content)
	}
	c.adoptLeftovers()
	return c.finish()
}

var hydroStatementName = regexp.MustCompile(`^problem(?:_([a-z]{2})(?:_([A-Z]{2}))?)?\.(md|pdf)$`)

func (c *conversion) readHydroFiles() {
	for _, name := range c.upload.beneath("additional_file") {
		if imageName.MatchString(name) {
			c.images[path.Base(name)] = c.take(name)
		} else {
			c.attachments[path.Base(name)] = c.take(name)
		}
	}
	for _, name := range c.upload.names() {
		match := hydroStatementName.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		language := strings.TrimSuffix(match[1]+"-"+match[2], "-")
		if match[3] == "md" {
			c.addHydroStatement(language, c.text(name))
		} else {
			c.statements["problem."+cmp.Or(language, guessLanguage(c.titles[""]))+".pdf"] = c.take(name)
		}
	}
	for _, name := range c.upload.beneath("std") {
		c.addSolution("accepted", name, c.take(name))
	}
	var editorials []string
	for _, name := range c.upload.beneath("solution") {
		editorials = append(editorials, hydroFileLink.ReplaceAllString(c.text(name), "$1"))
	}
	if text := strings.Join(editorials, "\n\n---\n\n"); text != "" {
		c.editorials["solution."+guessLanguage(text)+".md"] = c.put(text)
	}
}

var (
	hydroFileLink = regexp.MustCompile(`file://([^\s)"'>?]+)(\?[^\s)"'>]*)?`)
	hydroPDF      = regexp.MustCompile(`@\[pdf\]\(file://([^\s)?]+)[^)]*\)`)
	// hydroAttachment is a link to a file that is not shown in the text.
	hydroAttachment = regexp.MustCompile(`(^|[^!])\[([^\]\n]*)\]\(file://[^)\n]*\)`)
	hydroSample     = regexp.MustCompile("(?ms)^```input\\d* *\\n(.*?)^``` *\\n\\s*^```output\\d* *\\n(.*?)^``` *$\\n*")
	// hydroHTMLSample is the same in a statement that Hydro has copied from another judge.
	hydroHTMLSample = regexp.MustCompile(`<pre><code class="language-input\d*">([^<]*)</code></pre>\s*` +
		`<pre><code class="language-output\d*">([^<]*)</code></pre>`)
	// emptyExamples is a heading that has nothing left beneath it.
	emptyExamples = regexp.MustCompile(`(?mi)^#+ *(样例|输入输出样例|samples?|examples?) *\n\s*(^#|\z)`)
)

// addHydroStatement takes the samples out of the text, where alone Hydro has them. The language may be "".
func (c *conversion) addHydroStatement(language, text string) {
	language = cmp.Or(language, guessLanguage(text))
	if match := hydroPDF.FindStringSubmatch(text); match != nil && c.attachments[match[1]] != "" {
		c.statements["problem."+language+".pdf"] = c.attachments[match[1]]
		delete(c.attachments, match[1])
		text = withoutPDFMark(text, match[0], "problem."+language+".pdf")
	}
	if c.interactor == "" { // An interactor could not be given them, so they stay as they are.
		var examples []exampleInJSON
		for _, match := range hydroSample.FindAllStringSubmatch(text, -1) {
			examples = append(examples, exampleInJSON{Input: match[1], Output: match[2]})
		}
		for _, match := range hydroHTMLSample.FindAllStringSubmatch(text, -1) {
			input, output := html.UnescapeString(match[1]), html.UnescapeString(match[2])
			examples = append(examples, exampleInJSON{Input: input, Output: output})
		}
		text = hydroHTMLSample.ReplaceAllString(text, "")
		if len(c.samples) == 0 { // Each language has the same.
			c.addExamples(examples)
		}
		text = emptyExamples.ReplaceAllString(hydroSample.ReplaceAllString(text, ""), "$2")
	}
	text = hydroAttachment.ReplaceAllString(text, "$1$2") // Attachments are listed beneath the statement.
	c.addMarkdown(language, hydroFileLink.ReplaceAllString(text, "$1"))
}

// withoutPDFMark shows the PDF at its place in the text, unless there is no other text.
func withoutPDFMark(text, mark, name string) string {
	if strings.TrimSpace(text) == mark {
		return ""
	}
	return strings.Replace(text, mark, "![]("+name+")", 1)
}
