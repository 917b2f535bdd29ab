package unit

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// Score is an exact decimal, in millionths of a point. In JSON it is a plain number.
type Score int64

// Point is a whole one.
const Point Score = 1_000_000

// MaxScore keeps any sum of scores within 64 bits.
const MaxScore = 1_000_000_000 * Point

var decimal = regexp.MustCompile(`^[-+]?(\d{1,40}\.?\d{0,400}|\.\d{1,400})([eE][-+]?\d{1,3})?$`)

// ParseDecimal reads a decimal number exactly.
func ParseDecimal(text string) (*big.Rat, bool) {
	if text = strings.TrimSpace(text); !decimal.MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}

// ParseScore rounds a decimal number.
func ParseScore(text string) (Score, error) {
	r, ok := ParseDecimal(text)
	if !ok || new(big.Rat).Abs(r).Cmp(MaxScore.Rat()) > 0 {
		return 0, fmt.Errorf("%.40q is not a number within ±%v", text, MaxScore)
	}
	return Round(r), nil
}

// Round takes halves away from zero, and stops at ±MaxScore.
func Round(r *big.Rat) Score {
	if new(big.Rat).Abs(r).Cmp(MaxScore.Rat()) > 0 {
		return Score(r.Sign()) * MaxScore
	}
	n, _ := new(big.Int).SetString(strings.Replace(r.FloatString(6), ".", "", 1), 10)
	return Score(n.Int64())
}

// Rat is the score in points.
func (s Score) Rat() *big.Rat { return big.NewRat(int64(s), int64(Point)) }

func (s Score) String() string {
	return strings.TrimSuffix(strings.TrimRight(s.Rat().FloatString(6), "0"), ".")
}

// MarshalJSON writes a number.
func (s Score) MarshalJSON() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalJSON reads a number. A sum of scores may be past MaxScore, and stops there.
func (s *Score) UnmarshalJSON(text []byte) error {
	r, ok := ParseDecimal(string(text))
	if !ok {
		return fmt.Errorf("%.40q is not a score", text)
	}
	*s = Round(r)
	return nil
}
