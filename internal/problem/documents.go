package problem

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
)

// Document is a statement or a write-up in one language.
type Document struct {
	Format Format `json:"format"`
	Text   string `json:"text,omitempty"`
	PDF    string `json:"pdf,omitempty"` // a file of the same Documents
}

// Format is what a document's text is in.
type Format string

// The formats.
const (
	Markdown Format = "md"
	LaTeX    Format = "tex"
	PDF      Format = "pdf" // it has no text
)

// Documents is one text in several languages, with the files that they show.
type Documents struct {
	ByLanguage map[string]Document `json:"by_language,omitempty"`
	Files      map[string]blob.ID  `json:"files,omitempty"`
	// HTML is by language, and is what a build has rendered. It is stored apart, since lists do not need it.
	HTML map[string]string `json:"-"`

	// Paths says where in the package the files are that the texts may show. A build stores those that they do.
	Paths map[string]string `json:"-"`
	// TextPaths says where the texts are, by language.
	TextPaths map[string]string `json:"-"`
}

// PictureName is that of a PDF's page, among a document's files.
func PictureName(pdf string, page int) string { return fmt.Sprintf("%s.page-%d.png", pdf, page) }

var (
	documentName = regexp.MustCompile(`^(?:problem|solution)(?:\.([a-zA-Z]{2,3}(?:[-_]\w{2,8})*))?\.(md|tex|pdf)$`)
	texTitle     = regexp.MustCompile(`\\problemname\{([^{}\\$]{1,200})\}|%%\s*plainproblemname:\s*(.{1,200})`)
)

// maxLanguages bounds the translations of a document or a title.
const maxLanguages = 20

// readDocuments reads the files named like STEM.LANGUAGE.FORMAT in some folders, and lists the other files.
func (l *loader) readDocuments(stem string, dirs ...string) Documents {
	d := Documents{ByLanguage: map[string]Document{}, Paths: map[string]string{}, TextPaths: map[string]string{}}
	for _, dir := range dirs {
		for _, entry := range l.list(dir) {
			if strings.HasPrefix(entry.Name(), stem+".") && !entry.IsDir() {
				l.addDocument(&d, path.Join(dir, entry.Name()))
			}
			if len(d.ByLanguage) > maxLanguages {
				l.faults.Add(dir, i18n.Say("problem.too_many_statement_languages", "limit", maxLanguages))
				return d
			}
		}
		l.findFiles(d.Paths, dir, "")
	}
	return d
}

// addDocument prefers Markdown to LaTeX, and offers a PDF beside either.
func (l *loader) addDocument(d *Documents, name string) {
	base := path.Base(name)
	match := documentName.FindStringSubmatch(base)
	if match == nil {
		if slices.Contains([]string{".md", ".tex", ".pdf"}, strings.ToLower(path.Ext(base))) {
			l.warnings.Add(name, i18n.Say("problem.ignored_statement_name"))
		}
		return
	}
	language := cmp.Or(match[1], "en")
	format := Format(match[2])
	doc := d.ByLanguage[language]
	switch {
	case format == PDF:
		doc.Format = cmp.Or(doc.Format, PDF)
		doc.PDF = base
	case doc.Format == Markdown:
		l.warnings.Add(name, i18n.Say("problem.superseded", "other", d.TextPaths[language]))
	default:
		if d.TextPaths[language] != "" {
			l.warnings.Add(d.TextPaths[language], i18n.Say("problem.superseded", "other", name))
		}
		d.TextPaths[language] = name
		doc.Format = format
		doc.Text = l.documentText(name, format)
	}
	d.ByLanguage[language] = doc
}

// samplePlace matches a command that asks for samples anywhere but at the end.
var samplePlace = regexp.MustCompile(
	`\\nextsample\b|\{\{nextsample\}\}|(\\remainingsamples\b|\{\{remainingsamples\}\})\s*\S`,
)

func (l *loader) documentText(name string, format Format) string {
	text := l.text(name)
	if samplePlace.MatchString(text) {
		l.warnings.Add(name, i18n.Say("problem.samples_shown_after"))
	}
	if format == Markdown {
		return l.fillConstants(text)
	}
	return l.fillTeXConstants(name, text)
}

// findFiles adds those beneath dir/subfolder, but for the texts themselves.
func (l *loader) findFiles(paths map[string]string, dir, subfolder string) {
	for _, entry := range l.list(path.Join(dir, subfolder)) {
		name := path.Join(subfolder, entry.Name())
		isText := documentName.MatchString(name) && path.Ext(name) != ".pdf"
		if entry.IsDir() {
			l.findFiles(paths, dir, name)
		} else if !isText {
			paths[name] = path.Join(dir, name)
		}
	}
}

// readWriteUp lets the write-up show the statement's images too, unless it has its own by the same names.
func (l *loader) readWriteUp() {
	l.WriteUp = l.readDocuments("solution", "solution")
	if len(l.WriteUp.ByLanguage) == 0 {
		return
	}
	own := maps.Clone(l.WriteUp.Paths)
	l.findFiles(l.WriteUp.Paths, "statement", "")
	maps.Copy(l.WriteUp.Paths, own)
}

func (l *loader) readStatements() {
	l.Statement = l.readDocuments("problem", "problem_statement", "statement")
	if len(l.Statement.ByLanguage) == 0 {
		l.warnings.Add("statement", i18n.Say("problem.no_statement"))
	}
	namedByLanguage := len(l.Titles) > 1
	for _, language := range slices.Sorted(maps.Keys(l.Statement.ByLanguage)) {
		doc := l.Statement.ByLanguage[language]
		if doc.PDF == "" && strings.TrimSpace(doc.Text) == "" {
			l.warnings.Add("statement", i18n.Say("problem.empty_statement", "language", language))
		}
		if match := texTitle.FindStringSubmatch(doc.Text); match != nil && l.Titles[language] == "" {
			l.Titles[language] = strings.TrimSpace(match[1] + match[2])
		}
		if namedByLanguage && l.Titles[language] == "" {
			l.warnings.Add(metadataFile, i18n.Say("problem.no_title_in_language", "language", language))
		}
	}
}
