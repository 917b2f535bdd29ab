package problem

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Protocol is how a checker or an interactor is called, and what its exit status means.
type Protocol string

// The protocols.
const (
	ICPC    Protocol = "icpc"
	Testlib Protocol = "testlib"
)

// Source is one of a package's programs: a file, or a folder of them.
type Source struct {
	Path string
	// Language is its code in the package format, and Entry its entry point, where the package says.
	Language, Entry string
	// Header is the package's testlib.h, for a program that does not have it beside itself.
	Header string
}

// Validators are the programs that decide on an output. All must accept it.
type Validators struct {
	Protocol Protocol
	Sources  []Source
}

const maxProgramFiles = 200

// plainName is what can be put in a compiler's command line.
var plainName = regexp.MustCompile(`^\w[\w.+-]*(/\w[\w.+-]*)*$`)

// IsPlain reports whether a file may be among a program's several.
func IsPlain(name string) bool { return plainName.MatchString(name) }

// IsFolder reports whether the package has a folder of that name.
func (p *Package) IsFolder(name string) bool {
	info, err := fs.Stat(p.FS, name)
	return err == nil && info.IsDir()
}

// ReadProgram returns a program's text files, by their paths within it, with constants filled in.
func (p *Package) ReadProgram(s Source) (files map[string]string, err error) {
	files = map[string]string{}
	err = fs.WalkDir(p.FS, s.Path, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		inner := cmp.Or(strings.TrimPrefix(strings.TrimPrefix(name, s.Path), "/"), path.Base(name))
		text, isText, err := p.readIfText(name)
		switch {
		case err != nil || !isText:
			return err
		case name != s.Path && !plainName.MatchString(inner):
			return Fault(name, "a file in a program's folder must be named with ASCII letters, digits, _, ., + and -")
		case len(files) == maxProgramFiles:
			return Fault(s.Path, "a program may have at most %d files", maxProgramFiles)
		}
		files[inner] = p.fillConstants(text)
		return nil
	})
	if err == nil {
		err = p.supplyTestlib(files, s.Header)
	}
	return files, err
}

var testlibInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*[<"](\.\./)*testlib\.h[>"]`)

// supplyTestlib puts the header beside a program that includes it, and has the program look there:
// other judges keep it on the compiler's path.
func (p *Package) supplyTestlib(files map[string]string, header string) (err error) {
	used := false
	for name, text := range files {
		if path.Dir(name) == "." && testlibInclude.MatchString(text) {
			used, files[name] = true, testlibInclude.ReplaceAllString(text, `#include "testlib.h"`)
		}
	}
	if _, beside := files["testlib.h"]; used && !beside && header != "" {
		files["testlib.h"], err = p.ReadText(header)
	}
	return err
}

var constantUse = regexp.MustCompile(`\{\{[a-zA-Z_]\w*(\.\w+)?\}\}`)

func (p *Package) fillConstants(text string) string {
	if len(p.constants) == 0 {
		return text
	}
	room := int(maxText)
	return constantUse.ReplaceAllStringFunc(text, func(use string) string {
		if value, ok := p.constants[use[2:len(use)-2]]; ok && room >= len(value) {
			room -= len(value)
			return value
		}
		return use
	})
}

// programsIn lists the programs in a folder, passing over what is there to be read by people or included.
func (l *loader) programsIn(dir string) (sources []Source) {
	for _, entry := range l.list(dir) {
		if ext := path.Ext(entry.Name()); entry.IsDir() || !slices.Contains([]string{".h", ".hpp", ".md", ".txt", ".yaml"}, ext) && entry.Name() != "README" {
			sources = append(sources, l.source(path.Join(dir, entry.Name())))
		}
	}
	return sources
}

func (l *loader) source(name string) Source {
	s := Source{Path: name}
	for _, dir := range []string{path.Dir(name), ".", "files"} {
		if header := path.Join(dir, "testlib.h"); s.Header == "" && l.exists(header) {
			s.Header = header
		}
	}
	return s
}

// findValidators takes the testlib programs that quarry.yaml names, or else the format's own.
func (l *loader) findValidators(m *metadata, s *settings) {
	l.InputValidators = append(l.programsIn("input_validators"), l.programsIn("input_format_validators")...)
	if len(l.InputValidators) == 0 {
		l.Warnings.Add("input_validators", "there is no input validator")
	}
	testlib := func(key, name string) *Validators {
		if name == "" {
			return nil
		} else if name = path.Clean(name); !fs.ValidPath(name) || !l.exists(name) {
			l.faults.Add(settingsFile, "%s must name a program in the package, got %q", key, name)
		}
		return &Validators{Testlib, []Source{l.source(name)}}
	}
	if l.Checker, l.Interactor = testlib("checker", s.Checker), testlib("interactor", s.Interactor); l.Checker != nil || l.Interactor != nil {
		return
	}
	// The singular is the folder of one program, though drafts put that in a folder of its own.
	own := l.programsIn("output_validators")
	if entries := l.list("output_validator"); len(entries) == 1 && entries[0].IsDir() {
		own = l.programsIn("output_validator")
	} else if len(entries) > 0 {
		own = []Source{l.source("output_validator")}
	}
	custom := slices.Contains(m.Validation, "custom")
	switch interactive := slices.Contains(m.Validation, "interactive") || slices.Contains(m.Type, "interactive"); {
	case len(own) == 0 && (custom || interactive):
		l.faults.Add("problem.yaml", "the problem is interactive or has custom validation, but there is no output validator")
	case len(own) > 1 && interactive:
		l.faults.Add("output_validators", "an interactive problem must have exactly one")
	case interactive:
		l.Interactor = &Validators{ICPC, own}
	case len(own) > 0 && !custom && m.Validation != nil:
		l.faults.Add("problem.yaml", "validation is default, but there is an output validator; set validation: custom, or remove it")
	case len(own) > 0:
		l.Checker = &Validators{ICPC, own}
	}
	l.validatorScores = slices.Contains(m.Validation, "score")
}

// languageIDs has the format's codes that differ from ours.
var languageIDs = map[string]string{"python3": "python", "cgmp": "c", "cppgmp": "cpp", "javaalgs4": "java"}

// LanguageID is our name for one of the format's language codes.
func LanguageID(code string) string { return cmp.Or(languageIDs[code], code) }

func (l *loader) findIncludes() {
	l.Includes = map[string]string{}
	for _, entry := range l.list("include") {
		if entry.IsDir() {
			l.Includes[LanguageID(entry.Name())] = "include/" + entry.Name()
		}
	}
}
