package rating

import (
	"strconv"
	"strings"
)

// A name costs the same whatever its length, and most languages can turn one into a string. So a copy has
// short names in place of those that could hold a table: any of an unusual length, and the program's own
// if there is a great deal to them.
const (
	shortName = 8
	// freeNameBytes is how far a program's own names may together go beyond shortName.
	freeNameBytes = 256
)

var (
	// A program may have to use or declare these just as they are.
	libraryNames = setOf("tree_order_statistics_node_update compareTo CompareTo GetHashCode GetEnumerator " +
		"constructor partial_cmp into_iter add_assign sub_assign mul_assign div_assign")
	declarers = setOf("def class struct enum record interface trait type fn fun func function procedure " +
		"let var val const define for as lambda global")
)

// bulkyNames are the names that a copy has to do without.
type bulkyNames struct {
	bytes   int // that they could hold
	renames []edit
}

func findBulkyNames(p *program) bulkyNames {
	spelled := p.wordsInStrings() // these are paid for there, and may be looked up by name
	var found bulkyNames
	own, bulky := set{}, set{}
	ownBytes := 0
	for i, t := range p.tokens {
		name := t.text
		isSpecial := strings.HasPrefix(name, "__") && len(name) < 2*shortName
		switch {
		case t.kind != word || len(name) <= shortName:
		case own[name] || bulky[name] || spelled[name] || libraryNames[name] || isSpecial:
		case len(name) > longName:
			bulky[name] = true
			found.bytes += len(name)
		case p.declaresName(i):
			own[name] = true
			ownBytes += len(name) - shortName
		}
	}
	if ownBytes > freeNameBytes {
		found.bytes += ownBytes - freeNameBytes
		for name := range own {
			bulky[name] = true
		}
	}
	found.renames = p.rename(bulky)
	return found
}

// declaresName reports whether token i is plainly a name that the program makes up: it follows a word that
// declares, is assigned, is a key, or is a member of an enumeration.
func (p *program) declaresName(i int) bool {
	t := p.at(i)
	isKey := p.is(i+1, ":") && p.is(i-1, "{", ",")
	inEnum := p.is(t.parent-2, "enum") || p.is(t.parent-3, "enum")
	introduced := declarers[p.at(i-1).text] && !p.isWord(i+1) && !p.is(i+1, "<", ".", "::", "&", "*")
	assigned := p.is(i+1, "=", ":=") && !p.isMember(i) && !p.is(i-1, ":")
	return introduced || assigned || isKey || inEnum && p.is(i-1, "{", ",")
}

func (p *program) wordsInStrings() set {
	words := set{}
	for _, t := range p.tokens {
		if t.kind == quoted && !t.free {
			for _, w := range strings.FieldsFunc(t.value, func(r rune) bool { return !isWordRune(r) }) {
				words[w] = true
			}
		}
	}
	return words
}

// rename keeps each name's first character, whose case or sign may have a meaning.
func (p *program) rename(names set) (edits []edit) {
	if len(names) == 0 {
		return nil
	}
	taken := set{}
	for _, t := range p.tokens {
		taken[t.text] = true
	}
	short := map[string]string{}
	serial := 0
	for _, t := range p.tokens {
		if !names[t.text] {
			continue
		}
		for short[t.text] == "" || taken[short[t.text]] {
			serial++
			short[t.text] = string([]rune(t.text)[0]) + "q_" + strconv.Itoa(serial)
		}
		edits = append(edits, edit{extent: t.place, with: short[t.text]})
	}
	return edits
}
