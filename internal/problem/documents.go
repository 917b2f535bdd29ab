package problem

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/blob"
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
	// Paths says where the files are in the package, until a build has stored them.
	Paths map[string]string `json:"-"`
}

var (
	documentName = regexp.MustCompile(`^(?:problem|solution)(?:\.([a-zA-Z]{2,3}(?:[-_]\w{2,8})*))?\.(md|tex|pdf)$`)
	texTitle     = regexp.MustCompile(`\\problemname\{([^{}\\$]{1,200})\}|%%\s*plainproblemname:\s*(.{1,200})`)
	texConstant  = regexp.MustCompile(`\\constant\{([\w.]+)\}`)
	images       = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf"}
)

const maxLanguages = 20

// readDocuments keeps only the images that a text names: a statement's folder often holds the
// solution's slides too.
func (l *loader) readDocuments(stem string, dirs ...string) Documents {
	d := Documents{ByLanguage: map[string]Document{}, Paths: map[string]string{}}
	for _, dir := range dirs {
		for _, entry := range l.list(dir) {
			match := documentName.FindStringSubmatch(entry.Name())
			if match == nil || !strings.HasPrefix(entry.Name(), stem) || entry.IsDir() {
				continue
			}
			language, name := cmp.Or(match[1], "en"), path.Join(dir, entry.Name())
			doc := d.ByLanguage[language]
			if format := Format(match[2]); format == PDF {
				doc.Format, doc.PDF, d.Paths[entry.Name()] = cmp.Or(doc.Format, PDF), entry.Name(), name
			} else if doc.Format != Markdown {
				doc.Format, doc.Text = format, l.documentText(name, format)
			}
			if d.ByLanguage[language] = doc; len(d.ByLanguage) > maxLanguages {
				l.faults.Add(dir, "there are more than %d languages", maxLanguages)
				return d
			}
		}
		l.findImages(&d, dir, "")
	}
	return d
}

func (l *loader) documentText(name string, format Format) string {
	if format == Markdown {
		return l.fillConstants(l.text(name))
	}
	return texConstant.ReplaceAllStringFunc(l.text(name), func(use string) string {
		value := l.constants[texConstant.FindStringSubmatch(use)[1]]
		return value[:min(len(value), 4*len(use))]
	})
}

func (l *loader) findImages(d *Documents, dir, within string) {
	for _, entry := range l.list(path.Join(dir, within)) {
		name := path.Join(within, entry.Name())
		if entry.IsDir() {
			l.findImages(d, dir, name)
		} else if slices.Contains(images, strings.ToLower(path.Ext(name))) {
			bare := strings.TrimSuffix(name, path.Ext(name))
			for _, doc := range d.ByLanguage {
				if strings.Contains(doc.Text, name) || strings.Contains(doc.Text, strings.ReplaceAll(name, " ", "%20")) ||
					doc.Format == LaTeX && strings.Contains(doc.Text, "{"+bare+"}") && !documentName.MatchString(name) {
					d.Paths[name] = path.Join(dir, name)
				}
			}
		}
	}
}

func (l *loader) readStatements() {
	l.Statement = l.readDocuments("problem", "problem_statement", "statement")
	if len(l.Statement.ByLanguage) == 0 {
		l.Warnings.Add("statement", "there is no statement, such as problem.en.md")
	}
	for _, language := range slices.Sorted(maps.Keys(l.Statement.ByLanguage)) {
		if doc := l.Statement.ByLanguage[language]; doc.PDF == "" && strings.TrimSpace(doc.Text) == "" {
			l.Warnings.Add("statement", "the statement in %s is empty", language)
		}
		if match := texTitle.FindStringSubmatch(l.Statement.ByLanguage[language].Text); match != nil && l.Titles[language] == "" {
			l.Titles[language] = strings.TrimSpace(match[1] + match[2])
		}
	}
	for _, entry := range l.list("attachments") {
		if !entry.IsDir() {
			l.Attachments = append(l.Attachments, entry.Name())
			l.Statement.Paths["attachments/"+entry.Name()] = "attachments/" + entry.Name()
		}
	}
}
