package importer

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

var (
	statementExtensions = []string{".md", ".tex", ".pdf"}

	// statementName captures the language, as in problem.zh.md.
	statementName = regexp.MustCompile(
		`(?i)^(?:problem|statement|readme|description|题面|题目)(?:[._]([a-z]{2}))?\.(?:md|tex|pdf)$`)
	imageName   = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|svg|webp)$`)
	languageTag = regexp.MustCompile(`^[a-z]{2,3}(-[A-Za-z]{2,4})?$`)
	chinese     = regexp.MustCompile(`\p{Han}`)
)

// addStatement takes a text, with any images that it shows. It replaces the statement in that language.
func (d *Draft) addStatement(files blob.Tree, givenLanguage string) error {
	dir := "statement"
	if d.hasFolder("problem_statement") {
		dir = "problem_statement"
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if imageName.MatchString(name) {
			d.Files[dir+"/"+name] = files[name]
			continue
		}
		ext := strings.ToLower(path.Ext(name))
		if ext == ".txt" {
			ext = ".md"
		}
		if !slices.Contains(statementExtensions, ext) {
			return result.Fault(name, i18n.Say("importer.bad_statement_kind"))
		}
		language, err := d.statementLanguage(name, files[name], givenLanguage)
		if err != nil {
			return err
		}
		if !languageTag.MatchString(language) {
			return result.Fault("statement_language", i18n.Say("importer.bad_language_tag", "value", language))
		}
		d.removeStatement(dir, language)
		if err := d.removeMisfiled(dir, language); err != nil {
			return err
		}
		d.Files[dir+"/problem."+language+ext] = files[name]
	}
	return nil
}

func (d *Draft) removeStatement(dir, language string) {
	for _, ext := range statementExtensions {
		delete(d.Files, dir+"/problem."+language+ext)
		// A statement whose name has no language is the English one.
		if language == "en" {
			delete(d.Files, dir+"/problem"+ext)
		}
	}
}

// removeMisfiled lets a Chinese statement replace one in Chinese that was taken for English, and is the only one.
func (d *Draft) removeMisfiled(dir, language string) error {
	statements, _ := d.listDocuments()
	if language != "zh" || len(statements) != 1 || statements[0].Language != "en" {
		return nil
	}
	text, err := d.readTextOrEmpty(d.Files[statements[0].Path])
	if err != nil {
		return err
	}
	if statements[0].Format != problem.PDF && guessLanguage(text) == language {
		d.removeStatement(dir, "en")
		d.Warnings.Add(statements[0].Path, i18n.Say("editing.misfiled_statement_replaced"))
	}
	return nil
}

// statementLanguage goes by the file's name, else by what the setter has said, else by the text.
func (d *Draft) statementLanguage(name string, id blob.ID, given string) (string, error) {
	if match := statementName.FindStringSubmatch(path.Base(name)); match != nil && match[1] != "" {
		return strings.ToLower(match[1]), nil
	}
	if given != "" {
		return given, nil
	}
	text, err := d.readTextOrEmpty(id)
	if err != nil {
		return "", err
	}
	return guessLanguage(text), nil
}

var (
	// notProse is maths, code, and LaTeX's commands and HTML's tags, which are the same in every language.
	notProse    = regexp.MustCompile("(?s)```.*?```|`[^`]*`|\\$\\$.*?\\$\\$|\\$[^$]*\\$|\\\\[a-zA-Z]+|<[a-z/][^<>]*>")
	englishWord = regexp.MustCompile(`[A-Za-z]{3,}`)
)

// guessLanguage takes a text for Chinese if its prose has at least as many such characters as it has English words.
func guessLanguage(text string) string {
	prose := notProse.ReplaceAllString(text, " ")
	characters := len(chinese.FindAllStringIndex(prose, -1))
	if characters > 0 && characters >= len(englishWord.FindAllStringIndex(prose, -1)) {
		return "zh"
	}
	return "en"
}
