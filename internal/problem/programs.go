package problem

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// Source is one of a package's programs: a file, or a folder of them.
type Source struct {
	Path string
	// Language is its code in the package format, and Entry its entry point, where the package says.
	Language, Entry string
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
		return files, err
	}
	return files, p.supplyTestlib(files.Text, s.Header)
}

func (p *Package) readLoneFile(name string, files ProgramFiles) error {
	text, isText, err := p.readIfText(name)
	if isText {
		files.Text[path.Base(name)] = p.fillConstants(text)
	}
	return err
}

func (p *Package) readFolder(dir string, files ProgramFiles) error {
	room := maxProgramData
	return fs.WalkDir(p.FS, dir, func(name string, entry fs.DirEntry, err error) error {
		inner := strings.TrimPrefix(name, dir+"/")
		if err != nil || entry.IsDir() || !IsPlain(inner) {
			return err
		}
		if len(files.Text)+len(files.Data) == maxProgramFiles {
			return result.FaultTempProse(dir, "a program may have at most %d files", maxProgramFiles)
		}
		raw, err := p.readBytes(name, room)
		if err != nil {
			return err
		}
		room -= unit.Bytes(len(raw))
		if room < 0 {
			return result.FaultTempProse(dir, "a program's files may have at most %s in all", maxProgramData)
		}
		if text, isText := asText(raw); isText && isMeantAsText(name, raw) {
			files.Text[inner] = p.fillConstants(text)
		} else if !isScript(inner) { // a program that was built elsewhere is built again
			files.Data[inner] = raw
		}
		return nil
	})
}

func isScript(name string) bool { return name == "build" || name == "run" }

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

var testlibInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*[<"](\.\./)*testlib\.h[>"]`)

// UsesTestlib reports whether the program includes that library.
func (f ProgramFiles) UsesTestlib() bool { return f.Mentions(testlibInclude) }

// Mentions reports whether a pattern is found in the program's own text, testlib's aside.
func (f ProgramFiles) Mentions(pattern *regexp.Regexp) bool {
	for name, text := range f.Text {
		if path.Base(name) != "testlib.h" && pattern.MatchString(text) {
			return true
		}
	}
	return false
}

// supplyTestlib puts the header beside a program that includes it, and has the program look there:
// other judges keep it on the compiler's path.
func (p *Package) supplyTestlib(files map[string]string, header string) (err error) {
	used := false
	for name, text := range files {
		if path.Dir(name) == "." && testlibInclude.MatchString(text) {
			used = true
			files[name] = testlibInclude.ReplaceAllString(text, `#include "testlib.h"`)
		}
	}
	if _, beside := files["testlib.h"]; used && !beside && header != "" {
		files["testlib.h"], err = p.ReadText(header)
	}
	return err
}

// notPrograms are the extensions of what lies among programs to be read by people, or included.
var notPrograms = []string{".h", ".hpp", ".md", ".txt", ".yaml"}

func (l *loader) programsIn(dir string) (sources []Source) {
	for _, entry := range l.listUsable(dir) {
		if entry.IsDir() || !slices.Contains(notPrograms, path.Ext(entry.Name())) && entry.Name() != "README" {
			sources = append(sources, l.source(path.Join(dir, entry.Name())))
		}
	}
	return sources
}

func (l *loader) source(name string) Source {
	l.checkNamesWithin(name)
	for _, dir := range []string{path.Dir(name), ".", "files"} {
		if header := path.Join(dir, "testlib.h"); l.exists(header) {
			return Source{Path: name, Header: header}
		}
	}
	return Source{Path: name}
}
