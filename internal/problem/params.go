package problem

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/problem/puzzle"
)

// paramSettings is an entry of puzzle.params in quarry.yaml.
type paramSettings struct {
	Name        string   `yaml:"name"`
	Type        string   `yaml:"type"`
	Range       []string `yaml:"range"` // as written, since a long does not fit in a float64
	Alphabet    *string  `yaml:"alphabet"`
	Length      []int    `yaml:"length"`
	InnerLength []int    `yaml:"inner_length"`
}

var paramName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,31}$`)

// reservedNames would break the starter code in some language, or name a column of the table.
var reservedNames = strings.Fields(`
	Puzzle expected actual False None True abstract and arguments as assert async auto await base bool boolean
	break byte case catch chan char checked class const continue debugger decimal def default defer del delegate
	delete do double elif else enum eval event except explicit export extends extern fallthrough false final
	finally fixed float for foreach friend from func function global go goto if implements implicit import in
	inline instanceof int interface internal is lambda let lock long map mutable namespace native new nil
	nonlocal not null object operator or out override package params pass private protected public raise range
	readonly ref register return sbyte sealed select short signed sizeof static string struct super switch
	synchronized template this throw throws transient true try type typedef typename typeof uint ulong union
	unsafe unsigned ushort using var virtual void volatile while with xor yield`)

// read returns what it has read so far beside an error, so that the checks across all the parameters
// still see this one's name.
func (s paramSettings) read() (puzzle.Param, error) {
	if !paramName.MatchString(s.Name) {
		return puzzle.Param{}, i18n.Say("problem.bad_param_name").AsError()
	}
	if slices.Contains(reservedNames, s.Name) {
		return puzzle.Param{}, i18n.Say("problem.reserved_param_name").AsError()
	}
	paramType, err := puzzle.ParseType(s.Type)
	if err != nil {
		return puzzle.Param{}, err
	}
	param := puzzle.Param{Name: s.Name, Type: paramType}
	if key := s.keyUnfitFor(paramType); key != "" {
		return param, i18n.Say("problem.type_has_no_key", "type", paramType, "key", key).AsError()
	}
	if err := s.readValues(&param); err != nil {
		return param, err
	}
	if err := s.readLengths(&param); err != nil {
		return param, err
	}
	return param, nil
}

// keyUnfitFor returns the first key that is given and means nothing for a type, or "".
func (s paramSettings) keyUnfitFor(t puzzle.Type) string {
	isText := t.Scalar() == puzzle.Char || t.Scalar() == puzzle.String
	isNumber := !isText && t.Scalar() != puzzle.Bool
	switch {
	case s.Range != nil && !isNumber:
		return "range"
	case s.Alphabet != nil && !isText:
		return "alphabet"
	case s.Length != nil && t.Depth() < 1:
		return "length"
	case s.InnerLength != nil && t.Depth() < 2:
		return "inner_length"
	}
	return ""
}

// The ranges that numbers have by default, and the widest that they may be given.
var (
	intRange          = [2]int64{math.MinInt32, math.MaxInt32}
	longRange         = [2]int64{math.MinInt64, math.MaxInt64}
	usualDoubleRange  = [2]float64{-1e6, 1e6}
	widestDoubleRange = [2]float64{-1e300, 1e300}
)

func (s paramSettings) readValues(param *puzzle.Param) (err error) {
	switch param.Type.Scalar() {
	case puzzle.Int:
		param.Integers, err = readRange(s.Range, intRange, intRange, parseInteger)
	case puzzle.Long:
		param.Integers, err = readRange(s.Range, longRange, longRange, parseInteger)
	case puzzle.Double:
		param.Reals, err = readRange(s.Range, usualDoubleRange, widestDoubleRange, parseReal)
	case puzzle.Char, puzzle.String:
		param.Alphabet, err = readAlphabet(valueOr(s.Alphabet, puzzle.Printable))
	}
	return err
}

func (s paramSettings) readLengths(param *puzzle.Param) (err error) {
	if param.Type.Depth() > 0 {
		param.Length, err = readLength("length", s.Length, 20)
		if err != nil {
			return err
		}
	}
	if param.Type.Depth() > 1 {
		param.InnerLength, err = readLength("inner_length", s.InnerLength, 10)
		if err != nil {
			return err
		}
	}
	return nil
}

// parseInteger takes 1e9 too.
func parseInteger(text string) (int64, error) {
	x, err := parseReal(text)
	isWhole := err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<63

	// An integer's own syntax comes first, since a float64 would round a long.
	n, err := strconv.ParseInt(text, 0, 64)
	if err != nil && isWhole {
		return int64(x), nil
	}
	return n, err
}

// parseReal reads -0 as 0.
func parseReal(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, err
	}
	if x == 0 {
		return 0, nil
	}
	return x, nil
}

func readRange[T int64 | float64](texts []string, usual, widest [2]T, parse func(string) (T, error)) ([2]T, error) {
	if texts == nil {
		return usual, nil
	}
	if len(texts) != 2 {
		return [2]T{}, i18n.Say("problem.bad_puzzle_range").AsError()
	}
	var ends [2]T
	for i, text := range texts {
		end, err := parse(text)
		if err != nil || !isBetween(end, widest[0], widest[1]) {
			message := i18n.Say("problem.bad_range_end", "value", text, "least", widest[0], "most", widest[1])
			return [2]T{}, message.AsError()
		}
		ends[i] = end
	}
	if ends[0] > ends[1] {
		return [2]T{}, i18n.Say("problem.empty_range", "least", ends[0], "most", ends[1]).AsError()
	}
	return ends, nil
}

func readLength(key string, given []int, usual int) ([2]int, error) {
	switch {
	case given == nil:
		return [2]int{0, usual}, nil
	case len(given) != 2 || given[0] < 0 || given[1] > maxElements:
		return [2]int{}, i18n.Say("problem.bad_lengths", "key", key, "limit", maxElements).AsError()
	case given[0] > given[1]:
		return [2]int{}, i18n.Say("problem.empty_lengths", "key", key, "least", given[0], "most", given[1]).AsError()
	}
	return [2]int(given), nil
}

// readAlphabet drops repeats.
func readAlphabet(given string) (string, error) {
	alphabet := ""
	for _, c := range given {
		if c < ' ' || c > '~' {
			return "", i18n.Say("problem.bad_alphabet", "character", c).AsError()
		}
		if !strings.ContainsRune(alphabet, c) {
			alphabet += string(c)
		}
	}
	if alphabet == "" {
		return "", i18n.Say("problem.empty_alphabet").AsError()
	}
	return alphabet, nil
}
