package unit

import (
	"bytes"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
)

// Score is an exact decimal, in millionths of a point. In JSON it is a plain number.
type Score int64

// Point is a score of one.
const Point Score = 1_000_000

// decimalPlaces is how many a Score has.
const decimalPlaces = 6

// MaxScore keeps any sum of scores within 64 bits.
const MaxScore = 1_000_000_000 * Point

var decimal = regexp.MustCompile(`^[-+]?(\d{1,40}\.?\d{0,400}|\.\d{1,400})([eE][-+]?\d{1,3})?$`)

// ParseDecimal reads a decimal number exactly.
func ParseDecimal(text string) (*big.Rat, bool) {
	text = strings.TrimSpace(text)
	if !decimal.MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}

// ParseScore rounds a decimal number.
func ParseScore(text string) (Score, error) {
	r, ok := ParseDecimal(text)
	if !ok || beyondMax(r) {
		return 0, i18n.Say("unit.bad_number", "value", text, "limit", MaxScore).AsError()
	}
	return Round(r), nil
}

func beyondMax(r *big.Rat) bool {
	return new(big.Rat).Abs(r).Cmp(MaxScore.Rat()) > 0
}

// Round takes halves away from zero, and stops at ±MaxScore.
func Round(r *big.Rat) Score {
	if beyondMax(r) {
		return Score(r.Sign()) * MaxScore
	}
	// FloatString does the rounding, and its digits without the point are the millionths.
	digits := strings.Replace(r.FloatString(decimalPlaces), ".", "", 1)
	millionths, _ := strconv.ParseInt(digits, 10, 64) // Within MaxScore, they fit.
	return Score(millionths)
}

// Rat is the score in points.
func (s Score) Rat() *big.Rat { return big.NewRat(int64(s), int64(Point)) }

func (s Score) String() string { return string(s.appendTo(make([]byte, 0, 24))) }

// appendTo leaves out the zeros at the end of a fraction.
func (s Score) appendTo(text []byte) []byte {
	millionths := uint64(s)
	if s < 0 {
		text = append(text, '-')
		millionths = -millionths
	}
	text = strconv.AppendUint(text, millionths/uint64(Point), 10)
	fraction := millionths % uint64(Point)
	if fraction == 0 {
		return text
	}
	// A leading 1 keeps the fraction's zeros, and then gives its place to the point.
	point := len(text)
	text = strconv.AppendUint(text, uint64(Point)+fraction, 10)
	text[point] = '.'
	return bytes.TrimRight(text, "0")
}

// zeroJSON is most of a scoreboard.
var zeroJSON = []byte{'0'}

// MarshalJSON writes a number. The caller must not change it.
func (s Score) MarshalJSON() ([]byte, error) {
	if s == 0 {
		return zeroJSON, nil
	}
	return s.appendTo(nil), nil
}

// UnmarshalJSON reads a number. A sum of scores may be past MaxScore, and stops there.
func (s *Score) UnmarshalJSON(text []byte) error {
	r, ok := ParseDecimal(string(text))
	if !ok {
		return i18n.Say("unit.bad_score", "value", text).AsError()
	}
	*s = Round(r)
	return nil
}
