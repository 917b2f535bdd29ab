package problem

import (
	"path"
	"regexp"
)

var testlibInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*[<"](\.\./)*testlib\.h[>"]`)

// UsesTestlib reports whether the program includes that library.
func (f ProgramFiles) UsesTestlib() bool { return f.Mentions(testlibInclude) }

// LacksTestlib reports whether a program's files include that library, and do not have it.
func LacksTestlib(files map[string]string) bool {
	_, has := files["testlib.h"]
	return !has && ProgramFiles{Text: files}.UsesTestlib()
}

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
func (p *Package) supplyTestlib(files map[string]string, header string) error {
	used := false
	for name, text := range files {
		if path.Dir(name) == "." && testlibInclude.MatchString(text) {
			used = true
			files[name] = testlibInclude.ReplaceAllString(text, `#include "testlib.h"`)
		}
	}
	_, hasOwn := files["testlib.h"]
	if !used || hasOwn || header == "" {
		return nil
	}
	text, err := p.ReadText(header)
	if err != nil {
		return err
	}
	files["testlib.h"] = text
	return nil
}
