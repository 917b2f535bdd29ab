package problem

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// Source is one of a package's programs: a file, or a folder of them.
type Source struct {
	Path     string
	Language string // its code in the package format, where the package gives one
	Entry    string // its entry point, where the package gives one
	// Header is the package's testlib.h, for a program that does not have it beside itself.
	Header string
}

// IsCalled reports whether a package's settings mean this program by a name.
func (s Source) IsCalled(name string) bool {
	base := path.Base(s.Path)
	return name == base || name == strings.TrimSuffix(base, path.Ext(base))
}

// ProgramFiles is the content of a program, by the paths within it.
type ProgramFiles struct {
	Text map[string]string // as UTF-8, with constants filled in
	Data map[string][]byte // whatever is not text, as it is
}

const (
	maxProgramFiles = 200
	maxProgramData  = 32 * unit.MiB
)

// IsFolder reports whether the package has a folder of that name.
func (p *Package) IsFolder(name string) bool {
	info, err := fs.Stat(p.FS, name)
	return err == nil && info.IsDir()
}

// ReadProgram reads a program, or a folder of included files.
func (p *Package) ReadProgram(s Source) (ProgramFiles, error) {
	files := ProgramFiles{Text: map[string]string{}, Data: map[string][]byte{}}
	read := p.readLoneFile
	if p.IsFolder(s.Path) {
		read = p.readFolder
	}
	if err := read(s.Path, files); err != nil {
		return ProgramFiles{}, err
	}
	if err := p.supplyTestlib(files.Text, s.Header); err != nil {
		return ProgramFiles{}, err
	}
	return files, nil
}

func (p *Package) readLoneFile(name string, files ProgramFiles) error {
	text, isText, err := p.readIfText(name)
	if err != nil {
		return err
	}
	if isText {
		files.Text[path.Base(name)] = p.fillConstants(text)
	}
	return nil
}

func (p *Package) readFolder(dir string, files ProgramFiles) error {
	room := maxProgramData
	return fs.WalkDir(p.FS, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		inner := strings.TrimPrefix(name, dir+"/")
		if entry.IsDir() || !IsPlain(inner) {
			return nil
		}
		if len(files.Text)+len(files.Data) == maxProgramFiles {
			return result.Fault(dir, i18n.Say("problem.program_too_many_files", "limit", maxProgramFiles))
		}
		raw, err := p.readBytes(name, room)
		if err != nil {
			return err
		}
		room -= unit.Bytes(len(raw))
		if room < 0 {
			return result.Fault(dir, i18n.Say("problem.program_too_large", "limit", maxProgramData))
		}
		if text, isText := asText(raw); isText && isMeantAsText(name, raw) {
			files.Text[inner] = p.fillConstants(text)
		} else if !isScript(inner) { // A binary named run was built elsewhere, and is built again.
			files.Data[inner] = raw
		}
		return nil
	})
}

func isScript(name string) bool { return name == "build" || name == "run" }

// HasScripts reports whether the program brings its own build or run script.
func (f ProgramFiles) HasScripts() bool { return len(f.WithoutScripts()) < len(f.Text) }

// WithoutScripts returns the program's other text files.
func (f ProgramFiles) WithoutScripts() map[string]string {
	others := maps.Clone(f.Text)
	maps.DeleteFunc(others, func(name, _ string) bool { return isScript(name) })
	return others
}

// textExtensions are of files that are text in whatever encoding they were saved.
var textExtensions = strings.Fields(`.c .c++ .cc .cjs .cpp .cs .cxx .go .h .hpp .inc .java .js .kt .md .mjs .pas .pp
	.py .py3 .rs .s .sh .txt`)

// isMeantAsText tells text from a table of bytes, which reading it as text would change.
func isMeantAsText(name string, raw []byte) bool {
	if unit.Bytes(len(raw)) > maxText {
		return false
	}
	if isScript(path.Base(name)) || slices.Contains(textExtensions, strings.ToLower(path.Ext(name))) {
		return true
	}
	isControl := func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }
	return utf8.Valid(raw) && !bytes.ContainsFunc(raw, isControl)
}

// notPrograms are the extensions of what lies among programs to be read by people, or included.
var notPrograms = []string{".h", ".hpp", ".md", ".txt", ".yaml"}

func (l *loader) programsIn(dir string) (sources []Source) {
	for _, entry := range l.listUsable(dir) {
		isProgramFile := entry.Name() != "README" && !slices.Contains(notPrograms, path.Ext(entry.Name()))
		if entry.IsDir() || isProgramFile {
			sources = append(sources, l.source(path.Join(dir, entry.Name())))
		}
	}
	return sources
}

// source describes the program at a path, with the nearest testlib.h.
func (l *loader) source(name string) Source {
	l.checkNamesWithin(name)
	for _, dir := range []string{path.Dir(name), ".", "files"} {
		if header := path.Join(dir, "testlib.h"); l.exists(header) {
			return Source{Path: name, Header: header}
		}
	}
	return Source{Path: name}
}
