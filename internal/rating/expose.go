package rating

import (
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

// signsOf takes the words, separated by spaces, that mean leaksNames, readsText and runsText.
func signsOf(leaks, reads, runs string) signs {
	s := signs{}
	s.add(leaksNames, leaks)
	s.add(readsText, reads)
	s.add(runsText, runs)
	return s
}

func (s signs) add(e exposure, words string) {
	for w := range strings.FieldsSeq(words) {
		s[w] = e
	}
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

// unbound reports whether name is used outside all the spans in which the source
// gives it a meaning of its own. Members do not count.
func (p *program) unbound(name string, bindings []span, ignore func(i int) bool) bool {
	// change is, at each token, the spans that begin less those that end. Summing it avoids a scan per span.
	change := make([]int, len(p.tokens)+1)
	for _, b := range bindings {
		from := min(max(b.from, 0), len(p.tokens))
		to := min(max(b.to, from), len(p.tokens))
		change[from]++
		change[to]--
	}
	covering := 0
	for i, t := range p.tokens {
		covering += change[i]
		if covering == 0 && t.text == name && !p.isMember(i) && !ignore(i) {
			return true
		}
	}
	return false
}
