package problem

import (
	"cmp"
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
	// Paths says where the files are in the package, until a build has stored them.
	Paths map[string]string `json:"-"`
}

var (
	documentName    = regexp.MustCompile(`^(?:problem|solution)(?:\.([a-zA-Z]{2,3}(?:[-_]\w{2,8})*))?\.(md|tex|pdf)$`)
	texTitle        = regexp.MustCompile(`\\problemname\{([^{}\\$]{1,200})\}|%%\s*plainproblemname:\s*(.{1,200})`)
	imageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf"}
)

// maxLanguages bounds the translations of a document or a title.
const maxLanguages = 20

// readDocuments reads the files named like STEM.LANGUAGE.FORMAT in some folders, with their images.
func (l *loader) readDocuments(stem string, dirs ...string) Documents {
	d := Documents{ByLanguage: map[string]Document{}, Paths: map[string]string{}}
	textPaths := map[string]string{} // by language
	for _, dir := range dirs {
		for _, entry := range l.list(dir) {
			if strings.HasPrefix(entry.Name(), stem+".") && !entry.IsDir() {
				l.addDocument(&d, textPaths, path.Join(dir, entry.Name()))
			}
			if len(d.ByLanguage) > maxLanguages {
				l.faults.Add(dir, i18n.Say("problem.too_many_statement_languages", "limit", maxLanguages))
				return d
			}
		}
		l.findImages(&d, dir, "")
	}
	return d
}

// addDocument prefers Markdown to LaTeX, and offers a PDF beside either.
func (l *loader) addDocument(d *Documents, textPaths map[string]string, name string) {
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
		d.Paths[base] = name
	case doc.Format == Markdown:
		l.warnings.Add(name, i18n.Say("problem.superseded", "other", textPaths[language]))
	default:
		if textPaths[language] != "" {
			l.warnings.Add(textPaths[language], i18n.Say("problem.superseded", "other", name))
		}
		textPaths[language] = name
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

// findImages adds the images beneath dir/subfolder. It keeps only those that a text names, since a
// statement's folder often holds the solution's slides too.
func (l *loader) findImages(d *Documents, dir, subfolder string) {
	for _, entry := range l.list(path.Join(dir, subfolder)) {
		name := path.Join(subfolder, entry.Name())
		if entry.IsDir() {
			l.findImages(d, dir, name)
			continue
		}
		if !slices.Contains(imageExtensions, strings.ToLower(path.Ext(name))) {
			continue
		}
		for _, doc := range d.ByLanguage {
			if doc.mentions(name) {
				d.Paths[name] = path.Join(dir, name)
			}
		}
	}
}

func (d Document) mentions(image string) bool {
	if strings.Contains(d.Text, image) || strings.Contains(d.Text, strings.ReplaceAll(image, " ", "%20")) {
		return true
	}
	// LaTeX may leave out the extension. But {problem} is an environment, and does not mean problem.pdf.
	stem := strings.TrimSuffix(image, path.Ext(image))
	return d.Format == LaTeX && strings.Contains(d.Text, "{"+stem+"}") && !documentName.MatchString(image)
}

// readWriteUp lets the write-up show the statement's images too, unless it has its own by the same names.
func (l *loader) readWriteUp() {
	l.WriteUp = l.readDocuments("solution", "solution")
	own := maps.Clone(l.WriteUp.Paths)
	l.findImages(&l.WriteUp, "statement", "")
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
