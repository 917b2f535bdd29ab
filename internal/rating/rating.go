// Package rating measures how much work a program spells out, and turns that size into one to three stars.
//
// The verdict is of a source as it was sent. The size is of a copy without its comments, inactive branches
// and unreachable declarations, provided that the copy is accepted too. Whatever a program hides in what
// is free is thus missing from the copy, which then fails, and so no rule here has to foresee how it would
// be read back. Nor need a rule be right about what is unused: a copy that it has broken gives way to a
// milder one. This package writes the copies, and its caller judges them (rate.go).
//
// A source goes through these steps, each linear in its length.
//
//  1. A lexer (lex*.go) splits it into tokens and gaps. The code inside an interpolated string becomes
//     ordinary tokens.
//  2. Prose (prose.go), inactive branches (inactive*.go) and declarations that nothing leads to
//     (outline*.go) are found, as edits to the text.
//  3. The language's rules (free*.go) mark the tokens that cost nothing: types, modifiers, imports and the
//     required signature. Go is parsed. The others are read by position, and a token that is not clearly
//     free is paid for.
//  4. The tokens are priced (cost.go), both with and without the unused code.
//
// The source is not trusted and need not compile. Where a text can be read in two ways, depending on a
// compiler's flags or on a full parse, the lexer does not guess: the source is priced by the byte.
//
// Any change that alters the size of some program, or a factor, needs a new [Version]. Stored pars stay in
// use, so it must not make an honest program larger.
package rating

import (
	"fmt"
	"strings"
)

// Version identifies the measure. It is stored beside the pars measured with it.
const Version = 3

// Start says where a program begins to run, and so which of its declarations are reachable.
type Start int

// The ways to start.
const (
	InMain     Start = iota // in main, or at the top of a script
	InPuzzle                // in the function Puzzle
	InDriver                // in a file of the setter's, which may use any declaration
	InWrapping              // the same, but the setter's code is joined to it, so it may be any part of a file
)

// A Measurement is what is known of a source's size before any copy of it is judged.
type Measurement struct {
	lang  language
	start Start
	text  string
	// The readings are nil if the text can be lexed in two ways.
	all, used *reading
	prose     []edit
	// proseBytes is how much the prose and the layout could hold.
	proseBytes int
}

// Measure takes a source in UTF-8. Every text has a size, whether it compiles or not; the only error is
// an unknown syntax.
func Measure(syntax, source string, start Start) (*Measurement, error) {
	lang, ok := findLanguage(syntax)
	if !ok {
		return nil, fmt.Errorf("measure size: unknown syntax %q", syntax)
	}
	m := &Measurement{lang: lang, start: start, text: plainText(source)}
	lexed := lang.lex(m.text)
	if lexed.ambiguous {
		return m, nil
	}
	lexed.pairBrackets()
	m.all = lang.read(lexed, nil)
	m.used = m.all
	m.prose = lang.findProse(m.all.program)
	m.proseBytes = m.countProse()
	if unused := lang.findUnused(lexed, start); len(unused) > 0 {
		m.used = lang.read(lexed, unused)
		if m.used.size > m.all.size || !m.copyIsAsPriced() {
			m.used = m.all
		}
	}
	return m, nil
}

// copyIsAsPriced reads the copy afresh. A cut that was contrived to end inside a string, say, could
// otherwise leave code that no token has paid for.
func (m *Measurement) copyIsAsPriced() bool {
	lexed := m.lang.lex(m.write(concessions{unused: true, prose: true}))
	if lexed.ambiguous {
		return false
	}
	written := m.lang.read(lexed, nil)
	return written.size <= m.used.size && len(m.lang.findProse(written.program)) == 0
}

// Size is the size if the copy is accepted, as an honest program's is.
func (m *Measurement) Size() int { return m.price(everything) }

// Lines has what each line adds to Size.
func (m *Measurement) Lines() []int {
	lines := make([]int, strings.Count(m.text, "\n")+1)
	line := 0
	for offset, cost := range m.costByByte() {
		lines[line] += cost
		if m.text[offset] == '\n' {
			line++
		}
	}
	return lines
}

func (m *Measurement) costByByte() []int {
	costs := make([]int, len(m.text))
	if m.used == nil {
		for i := range costs {
			costs[i] = 1
		}
		return costs
	}
	for i, t := range m.used.tokens {
		cost := m.used.costs[i]
		if m.used.runsText {
			cost += t.costOfRunning()
		}
		if cost > 0 {
			costs[min(t.place.from, len(costs)-1)] += cost
		}
	}
	return costs
}
