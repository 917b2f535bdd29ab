package similarity

import (
	"slices"

	"quarry/internal/rating"
)

// The lengths of phrases, in tokens. The short outlast small edits, and the long are seldom shared by chance.
const (
	shortPhrase  = 4
	middlePhrase = 8
	longPhrase   = 12
	// phrasesPerToken is how many lengths there are.
	phrasesPerToken = 3
)

// shortNumber is in characters. Longer numbers are all alike, since a bound such as 100005 is easily changed.
const shortNumber = 2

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
	length    int     // in tokens, less those that repeat a short phrase
	weight    float64 // of its phrases
	// senders counts the authors who sent it, but for names and layout.
	senders int
}

// A place is where a token is in its source.
type place struct {
	from, to int32
	// These are the phrases that begin with it, or noPhrase.
	short, middle int32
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
	phrases := make([]int32, 0, phrasesPerToken*len(tokens))
	for i, t := range tokens {
		p.tokens[i] = place{from: int32(t.From), to: int32(t.To), short: noPhrase, middle: noPhrase}
		hash := seed
		for length := 1; length <= longPhrase && i+length <= len(tokens); length++ {
			last := i + length - 1
			if length > 1 && tokens[last].StartsPart {
				break
			}
			hash = mix(hash, symbols[last].within(length))
			switch length {
			case shortPhrase:
				p.tokens[i].short = b.number(hash)
				phrases = append(phrases, p.tokens[i].short)
			case middlePhrase:
				p.tokens[i].middle = b.number(hash)
				phrases = append(phrases, p.tokens[i].middle)
			case longPhrase:
				phrases = append(phrases, b.number(hash))
			}
		}
	}
	p.length = lengthOf(p.tokens)
	slices.Sort(phrases)
	p.phrases = slices.Clone(slices.Compact(phrases))
	for _, phrase := range p.phrases {
		p.signature = mix(p.signature, uint64(phrase))
	}
	return p
}

func lengthOf(tokens []place) (length int) {
	seen := map[int32]bool{}
	for _, t := range tokens {
		if t.short == noPhrase || !seen[t.short] {
			seen[t.short] = true
			length++
		}
	}
	return length
}

// A symbol is what a token adds to a phrase.
type symbol struct {
	hash uint64
	// lastUsed is how many tokens ago a name was, or 0.
	lastUsed int
}

// within is its value as the last of so many tokens. A use before those says nothing.
func (s symbol) within(length int) uint64 {
	if s.lastUsed < length {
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
			if usual, ok := synonyms[text]; ok {
				text = usual
			}
		case rating.Number:
			if len(text) > shortNumber {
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
