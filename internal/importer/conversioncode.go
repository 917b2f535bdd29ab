package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
)

// codeLanguage is one of Quarry's languages, with what other judges call it.
type codeLanguage struct {
	id        string
	extension string
	names     string // in lower case
}

var codeLanguages = []codeLanguage{
	{id: "c", extension: ".c", names: "c clang c99 c11"},
	{id: "cpp", extension: ".cpp", names: "c++ clang++ cc cpp cxx cpp11 cpp14 cpp17 cpp20"},
	{id: "java", extension: ".java", names: "java"},
	{id: "python", extension: ".py", names: "python python3 py py3"},
	{id: "pascal", extension: ".pas", names: "pascal pas"},
	{id: "csharp", extension: ".cs", names: "c# cs csharp"},
	{id: "go", extension: ".go", names: "go golang"},
	{id: "javascript", extension: ".js", names: "javascript js nodejs"},
	{id: "rust", extension: ".rs", names: "rust rs"},
	{id: "kotlin", extension: ".kt", names: "kotlin kt"},
}

// languageCalled takes a name, an extension with no dot, or a name with a version after a dot, as in cc.cc14.
func languageCalled(name string) (codeLanguage, bool) {
	name, _, _ = strings.Cut(strings.ToLower(strings.TrimSpace(name)), ".")
	for _, language := range codeLanguages {
		if slices.Contains(strings.Fields(language.names), name) {
			return language, true
		}
	}
	return codeLanguage{}, false
}

// knownLanguage warns that some code is lost if it is in a language that Quarry lacks.
func (c *conversion) knownLanguage(name string) (codeLanguage, bool) {
	language, ok := languageCalled(name)
	if !ok {
		c.warn(i18n.Say("importer.code_in_other_language", "language", name))
	}
	return language, ok
}

// plainFileName keeps a file's extension, and makes its name one that a compiler can be given.
func plainFileName(name string) string {
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	if problem.IsPlain(base) {
		return base
	}
	return safeName(strings.TrimSuffix(base, path.Ext(base))) + "." + safeName(path.Ext(base))
}

const maxSolutions = 200

func (c *conversion) addSolution(folder, name string, id blob.ID) (pathInPackage string) {
	c.solutions++
	if c.solutions > maxSolutions {
		c.warn(i18n.Say("importer.too_many_solutions", "limit", maxSolutions))
		return ""
	}
	dir := "submissions/" + folder + "/"
	pathInPackage = dir + plainFileName(name)
	if c.programs[pathInPackage] != "" || pathInPackage == referencePath {
		pathInPackage = fmt.Sprint(dir, c.solutions, "-", plainFileName(name))
	}
	c.programs[pathInPackage] = id
	return pathInPackage
}

func (c *conversion) addSolutionText(languageName, source string) {
	if strings.TrimSpace(source) == "" {
		return
	}
	if language, ok := c.knownLanguage(languageName); ok {
		c.addSolution("accepted", fmt.Sprint(c.solutions+1, language.extension), c.put(source))
	}
}

// addTemplate keeps the first, where several of another judge's languages are one of ours.
func (c *conversion) addTemplate(languageName, source string) {
	if strings.TrimSpace(source) == "" {
		return
	}
	if language, ok := c.knownLanguage(languageName); ok && c.templates[language.id] == "" {
		c.templates[language.id] = source
	}
}

// addWrapping takes the code that is joined before or after a submission. Either may be "".
func (c *conversion) addWrapping(languageName, before, after string) {
	if strings.TrimSpace(before+after) == "" {
		return
	}
	language, ok := c.knownLanguage(languageName)
	if !ok {
		return
	}
	place := func(earlier, stem, text string) string {
		if earlier != "" || strings.TrimSpace(text) == "" {
			return earlier
		}
		name := "wrap/" + stem + language.extension
		c.programs[name] = c.put(text)
		return name
	}
	earlier := c.wrappings[language.id]
	c.wrappings[language.id] = problem.WrappingFiles{
		Before: place(earlier.Before, "before", before),
		After:  place(earlier.After, "after", after),
	}
}

// placeProgram puts a source in a folder of its own, with other files that it needs, and returns the folder.
func (c *conversion) placeProgram(dir, name string, source blob.ID, beside blob.Tree) string {
	if _, known := languageCalled(strings.TrimPrefix(path.Ext(name), ".")); !known {
		c.fail(i18n.Say("importer.program_in_other_language", "name", name))
	}
	for other, id := range beside {
		c.programs[dir+"/"+plainFileName(other)] = id
	}
	c.programs[dir+"/"+plainFileName(name)] = source
	return dir
}

func (c *conversion) setChecker(protocol problem.Protocol, name string, source blob.ID, beside blob.Tree) {
	c.protocol = protocol
	c.checker = c.placeProgram("checker", name, source, beside)
}

func (c *conversion) setInteractor(name string, source blob.ID, beside blob.Tree) {
	c.interactor = c.placeProgram("interactor", name, source, beside)
}

// addGrader has a file compiled with every submission in a language, and rules out the languages that have none.
func (c *conversion) addGrader(language, name string, id blob.ID) {
	c.programs["include/"+language+"/"+plainFileName(name)] = id
	if !slices.Contains(c.languages, language) {
		c.languages = append(c.languages, language)
	}
}

func tokens(flags ...string) comparison {
	return comparison{flags: append([]string{"case_sensitive"}, flags...)}
}

// stockCheckers are testlib's own, as the built-in comparisons that accept the same right outputs.
var stockCheckers = map[string]comparison{
	"wcmp":     tokens(),
	"ncmp":     tokens(),
	"icmp":     tokens(),
	"hcmp":     tokens(),
	"caseicmp": tokens(),
	"casencmp": tokens(),
	"casewcmp": tokens(),
	"yesno":    {},
	"nyesno":   {},
	"lcmp":     {layout: compare.TokensByLine},
	"fcmp":     {layout: compare.Exact},
	"bcmp":     {layout: compare.Exact},
	"acmp":     tokens("float_absolute_tolerance", "1.5e-6"),
	"rcmp":     tokens("float_absolute_tolerance", "1.5e-6"),
	"rncmp":    tokens("float_absolute_tolerance", "1.5e-5"),
	"dcmp":     tokens("float_tolerance", "1e-6"),
	"rcmp4":    tokens("float_tolerance", "1e-4"),
	"rcmp6":    tokens("float_tolerance", "1e-6"),
	"rcmp9":    tokens("float_tolerance", "1e-9"),
}

// unorderedChecker stands for uncmp, which no built-in comparison does.
const unorderedChecker = `"""Accepts the answer's tokens in any order."""
import sys

output, answer = (sorted(open(name, "rb").read().split()) for name in sys.argv[2:4])
sys.exit(output != answer)
`

func (c *conversion) setStockChecker(name string) {
	stock, known := stockCheckers[name]
	switch {
	case known:
		c.comparison = stock
	case name == "uncmp":
		c.setChecker(problem.Testlib, "unordered.py", c.put(unorderedChecker), nil)
	default:
		c.refuse("checker", name)
	}
}
