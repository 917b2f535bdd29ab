package rating

import (
	"regexp"
	"strings"
)

// An exposure says how much of its own text a program can get at. Each level
// includes those before it.
type exposure int

const (
	sealed exposure = iota
	// leaksNames: an everyday feature, such as an enum or a caught exception, can
	// turn a name into a string. Only names of an unusual length pay.
	leaksNames
	// leaksComments: a JavaScript function, whose string is its source, goes
	// where it cannot be followed. Packed runs in comments pay as well.
	leaksComments
	// readsText: reflection, stringification or opening a file. All names and
	// comments pay as literals.
	readsText
	// runsText: a string can become code. Every byte pays.
	runsText
)

// signs maps the words that give a program away to what they expose.
type signs map[string]exposure

func signsOf(leaks, reads, runs string) signs {
	s := signs{}
	for e, words := range map[exposure]string{leaksNames: leaks, readsText: reads, runsText: runs} {
		for w := range setOf(words) {
			s[w] = e
		}
	}
	return s
}

// highest is the greatest exposure that judge finds at any token.
func (p *program) highest(judge func(i int, t token) exposure) exposure {
	e := sealed
	for i, t := range p.tokens {
		e = max(e, judge(i, t))
	}
	return e
}

func exposedIf(condition bool, e exposure) exposure {
	if condition {
		return e
	}
	return sealed
}

var dataFile = regexp.MustCompile(`^(/dev/(std(in|out|err)|fd/[012]|null)|/proc/self/fd/[012]|[\w./-]*\.(txt|in|inp|out|ans)|[\w./]*(input|stdin))$`)

// files tells standard input and data files from paths that may be the source.
type files struct {
	*program
	harmless set // variables that are only ever given such a path
}

func (p *program) files() files {
	f := files{p, set{}}
	other := set{}
	for i, t := range p.tokens {
		if t.kind == word && p.is(i+1, "=", ":=", "+=") {
			ok := !p.is(i+1, "+=") && f.isData(i+2)
			other[t.text] = other[t.text] || !ok
			f.harmless[t.text] = !other[t.text]
		}
	}
	return f
}

// opens is the exposure of the file-opening function at i. One that is not
// called on the spot could be called with anything.
func (f files) opens(i int) exposure {
	return exposedIf(!f.is(i+1, "(") || !f.isData(i+2), readsText)
}

// isData reports whether the expression at i names standard input or a data
// file, or chooses between such names, and builds no path out of pieces.
func (f files) isData(from int) bool {
	const maxTokens = 24
	parent, found := f.at(from).parent, false
	for i := from; i < from+maxTokens; i++ {
		t := f.at(i)
		ends := f.is(i, ",", ";") || parent < 0 && t.startLine && i > from && !f.is(i, "?", ":")
		switch {
		case t.kind == none || i == f.at(parent).mate || t.parent == parent && ends:
			return found
		case f.is(i, "+", "%", "[", holeOpen), t.kind == quoted && strings.ContainsAny(t.value, `./\`) && !dataFile.MatchString(t.value):
			return false
		case t.kind == quoted && dataFile.MatchString(t.value), f.harmless[t.text],
			f.is(i, "0", "1", "2", "stdin", "stdout", "FileDescriptor") && f.at(i).parent == parent:
			found = true
		}
	}
	return false
}

// unbound reports whether name is used outside all the ranges of tokens in which
// the source gives it a meaning of its own. Members do not count.
func (p *program) unbound(name string, ranges [][2]int, ignore func(i int) bool) bool {
	change := make([]int, len(p.tokens)+1)
	for _, r := range ranges {
		from := min(max(r[0], 0), len(p.tokens))
		change[from]++
		change[min(max(r[1], from), len(p.tokens))]--
	}
	depth := 0
	for i, t := range p.tokens {
		if depth += change[i]; depth == 0 && t.text == name && !p.isMember(i) && !ignore(i) {
			return true
		}
	}
	return false
}
