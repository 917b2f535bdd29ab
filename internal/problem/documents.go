package problem

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/blob"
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
	images       = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf"}
)

const maxLanguages = 20

// readDocuments keeps only the images that a text names: a statement's folder often holds the
// solution's slides too.
func (l *loader) readDocuments(stem string, dirs ...string) Documents {
	d := Documents{ByLanguage: map[string]Document{}, Paths: map[string]string{}}
	texts := map[string]string{} // the path of each language's
	for _, dir := range dirs {
		for _, entry := range l.list(dir) {
			if strings.HasPrefix(entry.Name(), stem+".") && !entry.IsDir() {
				l.addDocument(&d, texts, path.Join(dir, entry.Name()))
			}
			if len(d.ByLanguage) > maxLanguages {
				l.faults.AddTempProse(dir, "there are more than %d languages", maxLanguages)
				return d
			}
		}
		l.findImages(&d, dir, "")
	}
	return d
}

// addDocument prefers Markdown to LaTeX, and offers a PDF beside either.
func (l *loader) addDocument(d *Documents, texts map[string]string, name string) {
	base := path.Base(name)
	match := documentName.FindStringSubmatch(base)
	if match == nil {
		if slices.Contains([]string{".md", ".tex", ".pdf"}, strings.ToLower(path.Ext(base))) {
			l.warn(name, "is ignored: its name must have a language code and end in md, tex or pdf, as problem.en.md does")
		}
		return
	}
	language, format := cmp.Or(match[1], "en"), Format(match[2])
	doc := d.ByLanguage[language]
	switch {
	case format == PDF:
		doc.Format, doc.PDF = cmp.Or(doc.Format, PDF), base
		d.Paths[base] = name
	case doc.Format == Markdown:
		l.warn(name, "is ignored in favour of %s", texts[language])
	default:
		if texts[language] != "" {
			l.warn(texts[language], "is ignored in favour of %s", name)
		}
		texts[language] = name
		doc.Format, doc.Text = format, l.documentText(name, format)
	}
	d.ByLanguage[language] = doc
}

var samplePlace = regexp.MustCompile(`\\nextsample\b|\{\{nextsample\}\}|(\\remainingsamples\b|\{\{remainingsamples\}\})\s*\S`)

func (l *loader) documentText(name string, format Format) string {
	text := l.text(name)
	if samplePlace.MatchString(text) {
		l.warn(name, "the samples are shown after the statement, and not where nextsample or remainingsamples stands")
	}
	if format == Markdown {
		return l.fillConstants(text)
	}
	return l.fillTeXConstants(name, text)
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

// readWriteUp lets it show the statement's images too, unless it has its own by the same names.
func (l *loader) readWriteUp() {
	l.WriteUp = l.readDocuments("solution", "solution")
	own := maps.Clone(l.WriteUp.Paths)
	l.findImages(&l.WriteUp, "statement", "")
	maps.Copy(l.WriteUp.Paths, own)
}

func (l *loader) readStatements() {
	l.Statement = l.readDocuments("problem", "problem_statement", "statement")
	if len(l.Statement.ByLanguage) == 0 {
		l.warn("statement", "there is no statement, such as problem.en.md")
	}
	namedByLanguage := len(l.Titles) > 1
	for _, language := range slices.Sorted(maps.Keys(l.Statement.ByLanguage)) {
		doc := l.Statement.ByLanguage[language]
		if doc.PDF == "" && strings.TrimSpace(doc.Text) == "" {
			l.warn("statement", "the statement in %s is empty", language)
		}
		if match := texTitle.FindStringSubmatch(doc.Text); match != nil && l.Titles[language] == "" {
			l.Titles[language] = strings.TrimSpace(match[1] + match[2])
		}
		if namedByLanguage && l.Titles[language] == "" {
			l.warn(metadataFile, "name has no title in %s, which the statement is in", language)
		}
	}
}
