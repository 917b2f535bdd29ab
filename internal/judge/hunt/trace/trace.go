// Package trace reads what a traced copy of a player's program says about one call.
//
// Every language's probes write the same report, in little-endian bytes: eight that count the probes
// which the call passed, and then events in the order in which they happened. An event is four bytes
// that name a site, which is a place in the program; four that give its kind; and two operands of eight.
//
//	kind 0  a comparison of two integers
//	kind 1  a comparison of two doubles
//	kind 2  the start of a statement or block; the first operand is its line
//
// A report holds a site's first 40 comparisons, a line's first visit, and 2,048 events in all. Two
// strings or lists are compared at one site by their lengths, and at the next by their items, up to the
// first that differ.
//
// The probes share a process with the player's code, so a report may say anything.
package trace

import (
	"encoding/binary"
	"math"
	"math/big"
)

const (
	kindWhole = iota
	kindReal
	kindLine
)

const (
	headSize  = 8
	eventSize = 24
	maxEvents = 2048
)

// Site is a place in a program. Its number means nothing.
type Site uint32

// Trace is what one call did.
type Trace struct {
	Steps       uint64 // how many probes it passed, reported or not
	Comparisons []Comparison
	Visits      []Visit
}

// Comparison is one time that a program compared two numbers. Which way it compared them is not known.
type Comparison struct {
	Site Site
	// Whole means that A and B are the operands. Otherwise only Gap is known.
	Whole bool
	A, B  int64
	Gap   float64 // the first operand less the second; 0 only if they are equal
}

// Visit says that a call came to a site.
type Visit struct {
	Site Site
	Line int
}

// Parse passes over whatever in a report makes no sense.
func Parse(report []byte) Trace {
	if len(report) < headSize {
		return Trace{}
	}
	count := min((len(report)-headSize)/eventSize, maxEvents)
	t := Trace{Steps: binary.LittleEndian.Uint64(report), Comparisons: make([]Comparison, 0, count)}
	for i := range count {
		event := report[headSize+i*eventSize:]
		site := Site(binary.LittleEndian.Uint32(event))
		a := binary.LittleEndian.Uint64(event[8:])
		b := binary.LittleEndian.Uint64(event[16:])
		switch binary.LittleEndian.Uint32(event[4:]) {
		case kindWhole:
			t.Comparisons = append(t.Comparisons, Wholes(site, int64(a), int64(b)))
		case kindReal:
			if c := Reals(site, math.Float64frombits(a), math.Float64frombits(b)); isFinite(c.Gap) {
				t.Comparisons = append(t.Comparisons, c)
			}
		case kindLine:
			t.Visits = append(t.Visits, Visit{Site: site, Line: int(int32(a))})
		}
	}
	return t
}

// Wholes is a comparison of two integers.
func Wholes(site Site, a, b int64) Comparison {
	gap := float64(uint64(a) - uint64(b))
	if a < b {
		gap = -float64(uint64(b) - uint64(a))
	}
	return Comparison{Site: site, Whole: true, A: a, B: b, Gap: gap}
}

// Reals is a comparison of two doubles, which in JavaScript are how integers come.
func Reals(site Site, a, b float64) Comparison {
	if isWhole(a) && isWhole(b) {
		return Wholes(site, int64(a), int64(b))
	}
	return Comparison{Site: site, Gap: a - b}
}

// ExactGap is Gap without rounding, for a comparison that is Whole.
func (c Comparison) ExactGap() *big.Int {
	gap := big.NewInt(c.A)
	return gap.Sub(gap, big.NewInt(c.B))
}

func isWhole(x float64) bool  { return x == math.Trunc(x) && math.Abs(x) < 1<<63 }
func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
