package draw

import (
	"fmt"
	"math"
	"math/big"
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
	text    string
	quoted  bool
	integer bool
	n       int64
	x       float64
}

func integer(n int64) constant { return constant{integer: true, n: n, x: float64(n)} }

func number(x float64) constant {
	if x == math.Trunc(x) && math.Abs(x) < 1<<63 {
		return integer(int64(x))
	}
	return constant{x: x}
}

// String names the constant in a seed, and is how a number reads inside a string.
func (c constant) String() string {
	switch {
	case c.quoted:
		return c.text
	case c.integer:
		return fmt.Sprint(c.n)
	}
	return fmt.Sprint(c.x)
}

// dull constants are in the small inputs already, in every place.
func (c constant) dull() bool { return c.integer && c.n >= -1 && c.n <= 2 || c.quoted && c.text == "" }

// readConstants keeps both ends of a program that has too many.
func readConstants(literals []rating.Literal) (constants []constant) {
	if len(literals) > maxConstants {
		literals = append(literals[:maxConstants/2:maxConstants/2], literals[len(literals)-maxConstants/2:]...)
	}
	for _, l := range literals {
		text := l.Text[:min(len(l.Text), maxText)]
		if l.Quoted {
			constants = append(constants, constant{text: unescape(text), quoted: true})
		} else if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			constants = append(constants, integer(n))
		} else if x, err := strconv.ParseFloat(text, 64); err == nil {
			constants = append(constants, number(x))
		}
	}
	return constants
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

// neighbours includes the constant itself, first.
func (c constant) neighbours() []constant {
	text := func(s string) constant { return constant{text: s, quoted: true} }
	switch n := len(c.text); {
	case c.integer:
		return []constant{c, integer(c.n - 1), integer(c.n + 1), integer(-c.n), number(c.x - 0.5), number(c.x + 0.5)}
	case !c.quoted:
		return []constant{c, number(math.Floor(c.x)), number(math.Ceil(c.x)), number(-c.x), number(c.x * (1 - 1e-9)), number(c.x * (1 + 1e-9))}
	case n == 0:
		return nil
	case n == 1:
		return []constant{c, text(string(rune(c.text[0]) - 1)), text(string(rune(c.text[0]) + 1)), text(c.text + c.text), integer(int64(c.text[0]))}
	}
	all := []constant{c, text(c.text[1:]), text(c.text[:len(c.text)-1]), text(c.text + c.text), text(strings.ToUpper(c.text))}
	if n, err := strconv.ParseInt(c.text, 10, 64); err == nil {
		all = append(all, integer(n))
	}
	return all
}

// folded is what integers that stand together may spell, as in 1e9+7 and 1<<20, or be solved for,
// as in x*3+1 == 700.
func folded(run []constant) (results []constant) {
	var v []*big.Int
	for _, c := range run {
		if !c.integer {
			return nil
		}
		v = append(v, big.NewInt(c.n))
	}
	z := func() *big.Int { return new(big.Int) }
	over := func(a, b *big.Int) *big.Int {
		if b.Sign() == 0 {
			return a
		}
		return z().Quo(a, b)
	}
	a, b := v[0], v[1]
	all := []*big.Int{z().Add(a, b), z().Sub(a, b), z().Sub(b, a), z().Mul(a, b), over(b, a), z().Xor(a, b)}
	if shift := run[1].n; shift > 0 && shift < 64 {
		all = append(all, z().Lsh(a, uint(shift)), z().Exp(a, b, nil))
	}
	if len(v) == 3 {
		c := v[2]
		all = []*big.Int{over(z().Sub(c, b), a), over(z().Add(c, b), a), z().Mul(z().Mul(a, b), c), z().Add(z().Mul(a, b), c)}
	}
	for _, n := range all {
		if n.IsInt64() {
			results = append(results, integer(n.Int64()))
		}
	}
	return results
}
