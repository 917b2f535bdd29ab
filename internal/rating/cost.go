package rating

import "strings"

const (
	bytesPerUnit = 4
	// longName is above the length of the names people choose and libraries use.
	longName = 32
)

// Punctuation only separates or joins things that are paid for.
var punctuation = setOf(", ; : . ::")

func literalCost(text string) int { return max(1, ceilDiv(len(text), bytesPerUnit)) }

// cost prices a program whose free tokens are marked.
func (p *program) cost(e exposure, sourceBytes int) int {
	if e == runsText {
		// Dense code has a token in nearly every byte, so at four bytes a unit
		// a program would get shorter by moving into a string.
		return sourceBytes
	}
	size := p.shapeCost()
	for _, t := range p.tokens {
		size += t.cost(e)
	}
	switch e {
	case readsText:
		size += p.commentsCost(literalCost)
		// Layout can hold a table too.
		return max(size, ceilDiv(sourceBytes, bytesPerUnit))
	case leaksComments:
		return size + p.commentsCost(packedCost) + p.leakCost()
	case leaksNames:
		return size + p.leakCost()
	}
	return size
}

func (t token) cost(e exposure) int {
	switch {
	case e == readsText && t.kind == word:
		return literalCost(t.text)
	case t.isLiteral() && (!t.free || e == readsText):
		return literalCost(t.value)
	case t.paid():
		return 1
	}
	return 0
}

func (p *program) commentsCost(price func(comment string) int) (size int) {
	for _, comment := range p.comments {
		size += price(comment)
	}
	return size
}

func (t token) paid() bool {
	return !t.free && t.kind != opener && t.kind != closer && !punctuation[t.text]
}

// shapeCost charges for brackets that are themselves the data, as in [[], [[]]]
// or f()()(). Without it a table could be spelled in brackets alone.
func (p *program) shapeCost() int {
	filled := make([]bool, len(p.tokens)) // by opening bracket: it holds more than brackets and punctuation
	for i, t := range p.tokens {
		grouping := t.text == "(" && !p.is(t.parent, "[") && !p.is(p.next(i), ",")
		if t.parent >= 0 && (grouping || t.kind == word || t.paid()) {
			filled[t.parent] = true
		}
	}
	size := 0
	for i, t := range p.tokens {
		switch {
		case t.free:
		case t.text == "," && p.is(i-1, ",", "[") && !p.at(i-1).free: // an array's hole
			size++
		case t.kind == opener && !filled[i] && p.opensValue(i):
			size++
		}
	}
	return size
}

// opensValue tells a literal or a further call from a block, a type's brackets,
// and the arguments of a name that has already been paid for.
func (p *program) opensValue(i int) bool {
	before := p.at(i - 1)
	switch p.tokens[i].text {
	case "{":
		return p.is(i-1, "=", ",", "(", "[", "{", "return")
	case "(", "[":
		if p.is(p.next(i), "=>", "->") {
			return false
		}
		if before.kind == word {
			return before.text == "return"
		}
		return !before.free || before.kind == opener
	}
	return false
}

// leakCost charges, once each, for names of an unusual length, and for what is
// packed in a docstring.
func (p *program) leakCost() int {
	size := 0
	seen := set{}
	for i, t := range p.tokens {
		switch {
		case t.kind == word && len(t.text) > longName && !seen[t.text]:
			seen[t.text] = true
			size += literalCost(t.text)
		case t.kind == quoted && t.free && (i == 0 || p.is(i-1, ":")):
			size += packedCost(t.value)
		}
	}
	return size
}

// packedCost charges for the long unbroken runs in a comment, other than links
// and ruled lines.
func packedCost(comment string) int {
	size := 0
	for run := range strings.FieldsSeq(comment) {
		run = strings.Trim(run, "/*")
		link := strings.HasPrefix(run, "http") && len(run) < 4*longName
		ruledLine := strings.Trim(run, "-=#_~") == ""
		if len(run) > longName && !link && !ruledLine {
			size += literalCost(run)
		}
	}
	return size
}
