package similarity

import (
	"slices"

	"quarry/internal/rating"
)

// phraseLengths are in tokens. The short ones outlast small edits, and the long ones are seldom shared by chance.
var phraseLengths = []int{4, 8}
var xNum, xStr, xOps, xDist = 0, 0, 1, 1

// noPhrase stands where a function ends too soon for one to begin.
const noPhrase = -1

// A program is a source as it is compared.
type program struct {
	id     int64
	author int32
	family string
	// phrases are all that it has, in order of their numbers and once each.
	phrases []int32
	// signature is the same for programs with the same phrases.
	signature uint64
	tokens    []place
	weight    float64 // of its phrases
}

// A place is where a token is in its source.
type place struct {
	from, to int32
	phrase   int32 // the shortest that begins with it, or noPhrase
}

// A phrasebook numbers phrases from 0, by their hashes.
type phrasebook map[uint64]int32

func (b phrasebook) number(hash uint64) int32 {
	number, known := b[hash]
	if !known {
		number = int32(len(b))
		b[hash] = number
	}
	return number
}

func (b phrasebook) read(family string, tokens []rating.Token) program {
	p := program{family: family, tokens: make([]place, len(tokens))}
	symbols := symbolsOf(tokens)
	seed := hashText(family)
	var phrases []int32
	for i, t := range tokens {
		p.tokens[i] = place{from: int32(t.From), to: int32(t.To), phrase: noPhrase}
		hash := seed
		for length := 1; length <= slices.Max(phraseLengths) && i+length <= len(tokens); length++ {
			last := i + length - 1
			if length > 1 && tokens[last].StartsPart {
				break
			}
			hash = mix(hash, symbols[last].within(length))
			if !slices.Contains(phraseLengths, length) {
				continue
			}
			phrase := b.number(hash)
			phrases = append(phrases, phrase)
			if length == phraseLengths[0] {
				p.tokens[i].phrase = phrase
			}
		}
	}
	slices.Sort(phrases)
	p.phrases = slices.Clone(slices.Compact(phrases))
	for _, phrase := range p.phrases {
		p.signature = mix(p.signature, uint64(phrase))
	}
	return p
}

// A symbol is what a token adds to a phrase.
type symbol struct {
	hash uint64
	// lastUsed is how many tokens ago a name was, or 0.
	lastUsed int
}

// within is its value as the last of so many tokens. A use before those says nothing.
func (s symbol) within(length int) uint64 {
	if s.lastUsed < length && xDist == 1 {
		return s.hash + uint64(s.lastUsed)
	}
	return s.hash
}

// synonyms are what is changed into another with no thought.
var synonyms = map[string]string{
	"while": "for", "foreach": "for", ":=": "=", ">": "<", ">=": "<", "<=": "<", "and": "&&", "or": "||", "not": "!",
	"===": "==", "!==": "!=", "println": "print", "printf": "print", "writeln": "write", "WriteLine": "Write",
}

func symbolsOf(tokens []rating.Token) []symbol {
	symbols := make([]symbol, len(tokens))
	lastUses := map[string]int{}
	for i, t := range tokens {
		text := t.Text
		switch t.Role {
		case rating.Name:
			if last, used := lastUses[text]; used {
				symbols[i].lastUsed = i - last
			}
			lastUses[text] = i
			text = ""
		case rating.Fixed:
			if usual, ok := synonyms[text]; ok && xOps == 1 {
				text = usual
			}
		case rating.Number:
			if xNum == 1 && len(text) > 2 || xNum == 2 {
				text = ""
			}
		case rating.Quoted:
			if xStr == 1 {
				text = ""
			}
		}
		symbols[i].hash = mix(hashText(text), uint64(t.Role))
	}
	return symbols
}

func hashText(text string) (hash uint64) {
	for i := range len(text) {
		hash = mix(hash, uint64(text[i]))
	}
	return hash
}

// mix adds a value to a hash, by the steps of SplitMix64. The standard library's fast hashes differ between runs.
func mix(hash, value uint64) uint64 {
	x := hash*31 + value + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
