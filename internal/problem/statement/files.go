package statement

import (
	"html"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/problem"
)

// fileMark starts the address of one of a document's files, until withBase says where they are served.
const fileMark = "/quarry-file/"

// withBase makes the HTML of a Rendering point to files that are served beneath base, which ends in a slash.
func withBase(rendered, base string) string {
	// Only an attribute can match, since quotes in text are escaped.
	return strings.ReplaceAll(rendered, `="`+fileMark, `="`+html.EscapeString(base))
}

// Stored is the HTML that a version has for a language, with its files beneath base. It renders nothing: a
// version that a worker of an older release has only just built is shown as it was written.
func Stored(documents problem.Documents, language, base string) string {
	rendered, ok := documents.HTML[language]
	if !ok {
		return asWritten(documents.ByLanguage[language])
	}
	return withBase(rendered, base)
}

// Address is where a file is served, whatever characters its name has.
func Address(base, name string) string {
	return base + (&url.URL{Path: name}).EscapedPath()
}

// use keeps a file with the document, and returns its address.
func (r *renderer) use(name string) string {
	r.files[name] = true
	return Address(fileMark, name)
}

// finder knows a file by the names under which a setter's own computer would have found it. Windows and macOS
// ignore letter case, macOS stores accents apart from their letters, and an upload of loose files loses folders.
type finder struct {
	exact map[string]bool
	// These two have "" for a key that several files share.
	byFoldedPath map[string]string
	byFoldedBase map[string]string
}

func newFinder(names []string) finder {
	f := finder{exact: map[string]bool{}, byFoldedPath: map[string]string{}, byFoldedBase: map[string]string{}}
	for _, name := range names {
		if f.exact[name] {
			continue
		}
		f.exact[name] = true
		addUnlessShared(f.byFoldedPath, fold(name), name)
		// An attachment must be named as one, or it could hide an image of the same name.
		if !strings.HasPrefix(name, problem.AttachmentsFolder) {
			addUnlessShared(f.byFoldedBase, fold(path.Base(name)), name)
		}
	}
	return f
}

func addUnlessShared(names map[string]string, key, name string) {
	if _, shared := names[key]; shared {
		name = ""
	}
	names[key] = name
}

func fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// find returns the file that best fits any of the spellings, or "".
func (f finder) find(spellings ...string) string {
	var paths []string
	for _, spelling := range spellings {
		paths = append(paths, path.Clean(strings.ReplaceAll(spelling, `\`, "/")))
	}
	for _, name := range paths {
		if f.exact[name] {
			return name
		}
	}
	for _, name := range paths {
		if found := f.byFoldedPath[fold(name)]; found != "" {
			return found
		}
	}
	for _, name := range paths {
		if found := f.byFoldedBase[fold(path.Base(name))]; found != "" {
			return found
		}
	}
	return ""
}

// findAddress takes an address from HTML. People write a # or a % in one both for itself and as a URL does.
func (f finder) findAddress(address string) string {
	withoutQuery := address
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		withoutQuery = address[:i]
	}
	return f.find(unescape(address), address, unescape(withoutQuery), withoutQuery)
}

func unescape(address string) string {
	if name, err := url.PathUnescape(address); err == nil {
		return name
	}
	return address
}

// imageExtensions are in the order in which they are tried for a name that has none.
var imageExtensions = []string{".png", ".jpg", ".jpeg", ".svg", ".pdf", ".gif", ".webp"}

func isImage(name string) bool {
	return slices.Contains(imageExtensions, strings.ToLower(path.Ext(name)))
}

func isPDF(name string) bool { return strings.EqualFold(path.Ext(name), ".pdf") }
