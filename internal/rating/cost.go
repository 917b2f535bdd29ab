package rating

const (
	bytesPerUnit = 4
	// longName is above the length of the names people choose and libraries use.
	longName = 32
)

// Free tokens can spell a table too, to a program that reads its own text. No ordinary program has this
// many of them: so many in all, and so many more for each unit of its size.
const (
	freeTokens        = 512
	freeTokensPerUnit = 8
)

// Punctuation only separates or joins things that are paid for.
var punctuation = setOf(", ; : . ::")

func literalCost(text string) int { return max(1, ceilDiv(len(text), bytesPerUnit)) }

// costs prices each token of a program whose free tokens are marked.
func (p *program) costs() []int {
	costs := p.shapeCosts()
	size, free := 0, 0
	for i, t := range p.tokens {
		costs[i] += t.cost()
		size += costs[i]
		if costs[i] == 0 {
			free++
		}
	}
	if padding := free - freeTokens - freeTokensPerUnit*size; padding > 0 {
		costs[len(costs)-1] += ceilDiv(padding, bytesPerUnit)
	}
	return costs
}

func (t token) cost() int {
	switch {
	case t.isLiteral() && !t.free:
		return literalCost(t.value)
	case t.paid():
		return 1
	}
	return 0
}

// costOfRunning is what a token costs more if it may be run. Dense code has a token in nearly every
// byte, so at the price of a literal a program would get shorter by moving into a string.
func (t token) costOfRunning() int {
	if t.kind != quoted || t.free {
		return 0
	}
	return max(0, len(t.value)-literalCost(t.value))
}

func (t token) paid() bool {
	return !t.free && t.kind != opener && t.kind != closer && !punctuation[t.text]
}

// shapeCosts charges for brackets that are themselves the data, as in [[], [[]]]
// or f()()(). Without it a table could be spelled in brackets alone.
func (p *program) shapeCosts() []int {
	filled := make([]bool, len(p.tokens)) // by opening bracket: it holds more than brackets and punctuation
	for i, t := range p.tokens {
		grouping := t.text == "(" && !p.is(t.parent, "[") && !p.is(p.next(i), ",")
		if t.parent >= 0 && (grouping || t.kind == word || t.paid()) {
			filled[t.parent] = true
		}
	}
	costs := make([]int, len(p.tokens))
	for i, t := range p.tokens {
		switch {
		case t.free:
		case t.text == "," && p.is(i-1, ",", "[") && !p.at(i-1).free: // an array's hole
			costs[i]++
		case t.kind == opener && !filled[i] && p.opensValue(i):
			costs[i]++
		}
	}
	return costs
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
