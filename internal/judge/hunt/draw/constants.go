package draw

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/rating"
)

const (
	maxConstants = 400
	maxText      = 1000
)

// constant is a literal of a program: text, an integer or a real.
type constant struct {
	isText    bool
	text      string
	isInteger bool
	n         int64
	x         float64 // of an integer too
}

func textConstant(text string) constant { return constant{isText: true, text: text} }

func integerConstant(n int64) constant { return constant{isInteger: true, n: n, x: float64(n)} }

// numberConstant is an integer if it can be.
func numberConstant(x float64) constant {
	if x == math.Trunc(x) && math.Abs(x) < 1<<63 {
		return integerConstant(int64(x))
	}
	return constant{x: x}
}

// String names the constant in a seed, and is how a number reads inside a string.
func (c constant) String() string {
	switch {
	case c.isText:
		return c.text
	case c.isInteger:
		return fmt.Sprint(c.n)
	}
	return fmt.Sprint(c.x)
}

// isWorthPlanting is false for the constants that the small inputs have already, in every place.
func (c constant) isWorthPlanting() bool {
	if c.isText {
		return c.text != ""
	}
	return !c.isInteger || c.n < -1 || c.n > 2
}

// readConstants keeps both ends of a program that has too many.
func readConstants(literals []rating.Literal) []constant {
	if len(literals) > maxConstants {
		literals = slices.Concat(literals[:maxConstants/2], literals[len(literals)-maxConstants/2:])
	}
	var constants []constant
	for _, literal := range literals {
		if c, ok := parseConstant(literal); ok {
			constants = append(constants, c)
		}
	}
	return constants
}

func parseConstant(literal rating.Literal) (constant, bool) {
	text := literal.Text[:min(len(literal.Text), maxText)]
	if literal.Quoted {
		return textConstant(unescape(text)), true
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return integerConstant(n), true
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return numberConstant(x), true
	}
	return constant{}, false
}

// unescape knows the escapes that the languages share, and otherwise drops the backslash.
func unescape(text string) string {
	var out strings.Builder
	for text != "" {
		r, _, rest, err := strconv.UnquoteChar(text, 0)
		if err != nil && len(text) > 1 {
			r, rest = rune(text[1]), text[2:]
		}
		out.WriteRune(r)
		text = rest
	}
	return out.String()
}

// neighbours are the values on either side of a comparison with the constant, which itself comes first.
func (c constant) neighbours() []constant {
	switch {
	case c.isText:
		return c.textNeighbours()
	case c.isInteger:
		return []constant{
			c,
			integerConstant(c.n - 1), integerConstant(c.n + 1),
			integerConstant(-c.n),
			numberConstant(c.x - 0.5), numberConstant(c.x + 0.5),
		}
	}
	return []constant{
		c,
		numberConstant(math.Floor(c.x)), numberConstant(math.Ceil(c.x)),
		numberConstant(-c.x),
		numberConstant(c.x * (1 - 1e-9)), numberConstant(c.x * (1 + 1e-9)),
	}
}

func (c constant) textNeighbours() []constant {
	if c.text == "" {
		return nil
	}
	doubled := textConstant(c.text + c.text)
	if len(c.text) == 1 {
		char := rune(c.text[0])
		return []constant{
			c,
			textConstant(string(char - 1)), textConstant(string(char + 1)),
			doubled,
			integerConstant(int64(char)),
		}
	}
	all := []constant{
		c,
		textConstant(c.text[1:]), textConstant(c.text[:len(c.text)-1]),
		doubled,
		textConstant(strings.ToUpper(c.text)),
	}
	if n, err := strconv.ParseInt(c.text, 10, 64); err == nil {
		all = append(all, integerConstant(n))
	}
	return all
}

// fold returns what two or three integers that stand together may spell, as in 1e9+7 and 1<<20, or be
// solved for, as in x*3+1 == 700.
func fold(run []constant) []constant {
	var operands []*big.Int
	for _, c := range run {
		if !c.isInteger {
			return nil
		}
		operands = append(operands, big.NewInt(c.n))
	}
	var values []*big.Int
	if len(operands) == 2 {
		values = foldTwo(operands[0], operands[1])
	} else {
		values = foldThree(operands[0], operands[1], operands[2])
	}
	var constants []constant
	for _, value := range values {
		if value.IsInt64() {
			constants = append(constants, integerConstant(value.Int64()))
		}
	}
	return constants
}

func foldTwo(a, b *big.Int) []*big.Int {
	values := []*big.Int{
		add(a, b), subtract(a, b), subtract(b, a),
		multiply(a, b), divide(b, a),
		new(big.Int).Xor(a, b),
	}
	if exponent := b.Int64(); exponent > 0 && exponent < 64 {
		values = append(values, new(big.Int).Lsh(a, uint(exponent)), new(big.Int).Exp(a, b, nil))
	}
	return values
}

func foldThree(a, b, c *big.Int) []*big.Int {
	return []*big.Int{
		divide(subtract(c, b), a), // solves x*a + b == c
		divide(add(c, b), a),      // solves x*a - b == c
		multiply(multiply(a, b), c),
		add(multiply(a, b), c),
	}
}

func add(a, b *big.Int) *big.Int      { return new(big.Int).Add(a, b) }
func subtract(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func multiply(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

// divide takes a divisor of 0 for 1.
func divide(a, b *big.Int) *big.Int {
	if b.Sign() == 0 {
		return a
	}
	return new(big.Int).Quo(a, b)
}
