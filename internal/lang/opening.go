package lang

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/sandbox"
)

// An opening is how a C++ source begins: pragmas that choose optimisations, and then includes of the
// system's headers. It holds nothing else of the source, so all programs that open alike can share one
// precompiled header.
//
// The source is never changed. The header is loaded ahead of it, and leaves the compiler as it found it
// but for the declarations. The source's own pragmas then take effect, and its includes find their
// guards defined.
type opening struct {
	pragmas  []string // whole lines
	includes []string // names
}

// An opening ends after this many lines of each kind, or bytes with its comments.
const (
	maxOpeningBytes = 16 << 10
	maxPragmas      = 64
	maxIncludes     = 64
)

// wholeLibrary is precompiled with the toolchain, for the programs that begin with it.
const wholeLibrary = "bits/stdc++.h"

// systemHeaders are those that an opening may have. Including any of them again changes nothing.
var systemHeaders = strings.Fields(`
	bits/stdc++.h bits/extc++.h ext/rope ext/numeric ext/pb_ds/assoc_container.hpp ext/pb_ds/tree_policy.hpp
	ext/pb_ds/hash_policy.hpp ext/pb_ds/trie_policy.hpp ext/pb_ds/priority_queue.hpp
	algorithm any array atomic bit bitset charconv chrono compare complex concepts condition_variable deque
	exception forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator
	limits list locale map memory mutex new numbers numeric optional ostream queue random ranges ratio regex set
	span sstream stack stdexcept streambuf string string_view thread tuple type_traits typeindex typeinfo
	unordered_map unordered_set utility valarray variant vector
	cassert cctype cerrno cfenv cfloat cinttypes climits clocale cmath csetjmp csignal cstdarg cstddef cstdint
	cstdio cstdlib cstring ctime cwchar cwctype
	assert.h ctype.h errno.h float.h inttypes.h limits.h malloc.h math.h memory.h stdarg.h stdbool.h stddef.h
	stdint.h stdio.h stdlib.h string.h time.h unistd.h`)

const (
	blankPattern   = `(?:[ \t]|/\*(?s:.*?)\*/)*`
	optionPattern  = `[ \t]*(?:"[\w ,=.+-]+"|\d)[ \t]*`
	optionsPattern = optionPattern + `(?:,` + optionPattern + `)*`
)

var (
	includeDirective = regexp.MustCompile(`^#[ \t]*include[ \t]*<([\w/.+]+)>`)
	pragmaDirective  = regexp.MustCompile(`^#[ \t]*pragma[ \t]+GCC[ \t]+(?:optimize|target)` +
		`(?:[ \t]*\(` + optionsPattern + `\)|[ \t]` + optionsPattern + `)`)
	// Microsoft's pragmas mean nothing to g++.
	foreignDirective = regexp.MustCompile(`^#[ \t]*pragma[ \t]+(?:comment|warning)[ \t]*\((?:[\w ,:]|"[\w /:,]*")*\)`)
	leadingBlanks    = regexp.MustCompile(`^` + blankPattern)
	lineEnd          = regexp.MustCompile(`^(?://[^\r\n]*)?\r?\n`)
)

// readOpening stops at the first line that it is not sure of. An opening that stops early is only slower.
func readOpening(source string) opening {
	var o opening
	source = source[:min(len(source), maxOpeningBytes)]
	rest := beforeSplices(strings.TrimPrefix(source, "\ufeff"))
	for {
		rest = skipBlanks(rest)
		directive := firstDirective(rest)
		rest = skipBlanks(rest[len(directive):])
		end := lineEnd.FindString(rest)
		if end == "" || !o.add(directive) {
			return o
		}
		rest = rest[len(end):]
	}
}

// beforeSplices cuts a text where two lines might be joined: by a backslash, or by the trigraph for one.
func beforeSplices(text string) string {
	if found := splice.FindStringIndex(text); found != nil {
		return text[:found[0]]
	}
	return text
}

var splice = regexp.MustCompile(`(?:\\|\?\?/)[ \t\f\v\x00]*[\r\n]`)

func skipBlanks(text string) string { return text[len(leadingBlanks.FindString(text)):] }

func firstDirective(text string) string {
	for _, kind := range []*regexp.Regexp{includeDirective, pragmaDirective, foreignDirective} {
		if directive := kind.FindString(text); directive != "" {
			return directive
		}
	}
	return ""
}

// add reports whether the opening goes on after a line with this directive, or with none.
func (o *opening) add(directive string) bool {
	if include := includeDirective.FindStringSubmatch(directive); include != nil {
		name := include[1]
		if len(o.includes) == maxIncludes || !slices.Contains(systemHeaders, name) {
			return false
		}
		o.includes = append(o.includes, name)
		return true
	}
	if pragmaDirective.MatchString(directive) {
		if len(o.pragmas) == maxPragmas || len(o.includes) > 0 {
			return false
		}
		o.pragmas = append(o.pragmas, directive)
	}
	return true
}

// gainsFromHeader is false if there is nothing to precompile, or the toolchain's own header serves.
func (o opening) gainsFromHeader() bool {
	if len(o.includes) == 0 {
		return false
	}
	return len(o.pragmas) > 0 || o.includes[0] != wholeLibrary
}

// withoutLastInclude is a shorter opening that the same source has too.
func (o opening) withoutLastInclude() opening {
	o.includes = o.includes[:len(o.includes)-1]
	return o
}

// text is the opening as a source would have it.
func (o opening) text() string {
	var text strings.Builder
	for _, pragma := range o.pragmas {
		text.WriteString(pragma + "\n")
	}
	for _, name := range o.includes {
		text.WriteString("#include <" + name + ">\n")
	}
	return text.String()
}

// optimizeMacros are changed by #pragma GCC optimize, and pop_options does not change them back.
var optimizeMacros = strings.Fields(`
	__OPTIMIZE__ __OPTIMIZE_SIZE__ __FAST_MATH__ __FINITE_MATH_ONLY__ __NO_MATH_ERRNO__ __SUPPORT_SNAN__
	__RECIPROCAL_MATH__ __NO_SIGNED_ZEROS__ __NO_TRAPPING_MATH__ __ASSOCIATIVE_MATH__ __ROUNDING_MATH__`)

// openingDir is where scripts find an opening's files, within /program. No plain name begins with a dot.
const openingDir = ".opening"

// files are header.h, which is what is precompiled; after.h, which is to be included next; and the folder
// include, which is to be searched first.
func (o opening) files() sandbox.Files {
	header := o.text() + "#pragma quarry instantiate\n"
	after := ""
	files := sandbox.Files{}
	if len(o.pragmas) > 0 {
		header = forEachMacro("push_macro") + "#pragma GCC push_options\n" + header + "#pragma GCC pop_options\n"
		after = forEachMacro("pop_macro")
		files[path.Join(openingDir, "include", o.includes[0])] = []byte(standIn(o.includes[0]))
	}
	files[path.Join(openingDir, "header.h")] = []byte(header)
	files[path.Join(openingDir, "after.h")] = []byte(after)
	return files
}

func forEachMacro(pragma string) string {
	var text strings.Builder
	for _, macro := range optimizeMacros {
		text.WriteString("#pragma " + pragma + `("` + macro + "\")\n")
	}
	return text.String()
}

// standIn comes before a header whose functions are precompiled, and defines one. From a pragma to the end of
// the next function, g++ applies the pragma's options to globals as well.
func standIn(name string) string {
	return "#ifndef __QUARRY_OPENING\n#define __QUARRY_OPENING\ninline void __quarry_opening() {}\n#endif\n" +
		"#include_next <" + name + ">\n"
}

// openingOf is empty unless the language precompiles openings, and just one of the files is preprocessed.
func (l *Language) openingOf(sources Sources) opening {
	if l.Precompile == "" {
		return opening{}
	}
	var texts []string
	for name, text := range sources.Files {
		if l.Compiles(name) && path.Ext(name) != ".s" {
			texts = append(texts, text)
		}
	}
	if len(texts) != 1 {
		return opening{}
	}
	return readOpening(texts[0])
}
