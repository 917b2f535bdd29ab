package problem

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/problem/puzzle"
)

// Limits on a puzzle's definition.
const (
	maxParams   = 20
	maxElements = 200_000 // in one input
	maxExamples = 20
	maxBudget   = 10 * time.Minute
	maxClue     = 4096
)

// puzzleSettings is the key puzzle of quarry.yaml.
type puzzleSettings struct {
	Params    []paramSettings `yaml:"params"`
	Returns   string          `yaml:"returns"`
	Clue      names           `yaml:"clue"`
	Examples  [][]yaml.Node   `yaml:"examples"`
	Tolerance *float64        `yaml:"tolerance"`
	Budget    *float64        `yaml:"budget"`
	Probes    bool            `yaml:"probes"`
}

type paramSettings struct {
	Name        string   `yaml:"name"`
	Type        string   `yaml:"type"`
	Range       []string `yaml:"range"` // as written, since a long does not fit in a float64
	Alphabet    *string  `yaml:"alphabet"`
	Length      []int    `yaml:"length"`
	InnerLength []int    `yaml:"inner_length"`
}

func (l *loader) readPuzzle(s *puzzleSettings) {
	faultsBefore := len(l.faults)
	fault := func(format string, args ...any) { l.faults.AddTempProse(settingsFile, "puzzle."+format, args...) }
	spec := &puzzle.Spec{Clues: s.Clue, Probes: s.Probes, Tolerance: *cmp.Or(s.Tolerance, new(1e-6))}
	l.Kind, l.Puzzle, l.Limits.Time = Puzzle, spec, cmp.Or(l.Limits.Time, time.Second)
	var err error
	if spec.Returns, err = puzzle.ParseType(s.Returns); err != nil {
		fault("returns: %v", err)
	}
	if !(spec.Tolerance >= 0 && spec.Tolerance <= 1) {
		fault("tolerance must be from 0 to 1, got %v", spec.Tolerance)
	}
	budget := *cmp.Or(s.Budget, new(60.0))
	if spec.Budget = time.Duration(budget * float64(time.Second)); !(budget >= 1 && budget <= maxBudget.Seconds()) {
		fault("budget must be from 1 to %v seconds, got %v", maxBudget.Seconds(), budget)
	}
	for _, clue := range s.Clue {
		if len(clue) > maxClue || strings.Contains(clue, "\x00") {
			fault("clue must be text of at most %d bytes", maxClue)
		}
	}
	if len(s.Params) < 1 || len(s.Params) > maxParams {
		fault("params must list 1 to %d parameters, got %d", maxParams, len(s.Params))
		return
	}
	elements := 0.0
	for i, given := range s.Params {
		p, err := given.read()
		if err == nil && slices.ContainsFunc(spec.Params, func(q puzzle.Param) bool { return q.Name == p.Name }) {
			err = errors.New("an earlier parameter has that name")
		}
		if err != nil {
			fault("params[%d] (%.40s): %v", i, given.Name, err)
		}
		spec.Params, elements = append(spec.Params, p), elements+p.MaxElements()
	}
	if elements > maxElements {
		fault("params: the largest input has %.0f elements, and the limit is %d", elements, maxElements)
	}
	if len(s.Examples) > maxExamples {
		fault("examples: there are more than %d", maxExamples)
	}
	if len(l.faults) == faultsBefore {
		l.readExamples(s.Examples)
	}
	if l.Reference == "" {
		l.faults.AddTempProse(defaultReference, "missing: a puzzle's secret is a Go file with a function Puzzle")
	}
}

func (l *loader) readExamples(examples [][]yaml.Node) {
	for i, example := range examples {
		texts := make([]json.RawMessage, len(example))
		for k := range min(len(example), len(l.Puzzle.Params)) {
			texts[k] = exampleJSON(&example[k], l.Puzzle.Params[k].Type)
		}
		args, err := l.Puzzle.ParseArgs(texts)
		if err != nil {
			l.faults.AddTempProse(settingsFile, "puzzle.examples[%d]: %v", i, err)
		}
		l.Examples = append(l.Examples, args)
	}
}

// exampleJSON goes by the type and not by YAML's guess, to which the string 007 is a number.
func exampleJSON(node *yaml.Node, t puzzle.Type) json.RawMessage {
	if node.Alias != nil {
		node = node.Alias
	}
	element, isArray := t.Element()
	var value any // null, which no scalar can be
	switch {
	case node.Kind == yaml.SequenceNode && isArray:
		items, size := []json.RawMessage{}, 0
		for _, item := range node.Content {
			if items = append(items, exampleJSON(item, element)); size > 32*maxElements {
				break // aliases can multiply a small file
			}
			size += len(items[len(items)-1])
		}
		value = items
	case node.Kind != yaml.ScalarNode:
		value = struct{}{}
	case t == puzzle.String || t == puzzle.Char:
		value = node.Value
	case node.Decode(&value) != nil:
	}
	text, _ := json.Marshal(value) // what fails, such as .nan, leaves no JSON and is refused
	return text
}

var paramName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,31}$`)

// reserved would break the starter code in some language, or names a column of the table.
var reserved = strings.Fields(`Puzzle expected actual False None True abstract and arguments as assert async auto await base bool
	boolean break byte case catch chan char checked class const continue debugger decimal def default defer del delegate delete do double elif
	else enum eval event except explicit export extends extern fallthrough false final finally fixed float for foreach friend from func function
	global go goto if implements implicit import in inline instanceof int interface internal is lambda let lock long map mutable namespace
	native new nil nonlocal not null object operator or out override package params pass private protected public raise range readonly ref
	register return sbyte sealed select short signed sizeof static string struct super switch synchronized template this throw throws
	transient true try type typedef typename typeof uint ulong union unsafe unsigned ushort using var virtual void volatile while with xor yield`)

func (s paramSettings) read() (p puzzle.Param, err error) {
	if !paramName.MatchString(s.Name) {
		return p, errors.New("name must be 1 to 32 ASCII letters, digits or _, starting with a letter")
	} else if slices.Contains(reserved, s.Name) {
		return p, errors.New("that name is a reserved word in one of the languages")
	}
	if p.Type, err = puzzle.ParseType(s.Type); err != nil {
		return p, err
	}
	p.Name = s.Name
	scalar := p.Type.Scalar()
	isText := scalar == puzzle.Char || scalar == puzzle.String
	for _, key := range []struct {
		name         string
		given, apply bool
	}{
		{"range", s.Range != nil, !isText && scalar != puzzle.Bool}, {"alphabet", s.Alphabet != nil, isText},
		{"length", s.Length != nil, p.Type.Depth() > 0}, {"inner_length", s.InnerLength != nil, p.Type.Depth() > 1},
	} {
		if key.given && !key.apply {
			return p, fmt.Errorf("a %s has no %s", p.Type, key.name)
		}
	}
	switch scalar {
	case puzzle.Int:
		p.Integers, err = readRange(s.Range, [2]int64{math.MinInt32, math.MaxInt32}, [2]int64{math.MinInt32, math.MaxInt32}, parseInteger)
	case puzzle.Long:
		p.Integers, err = readRange(s.Range, [2]int64{math.MinInt64, math.MaxInt64}, [2]int64{math.MinInt64, math.MaxInt64}, parseInteger)
	case puzzle.Double:
		p.Reals, err = readRange(s.Range, [2]float64{-1e6, 1e6}, [2]float64{-1e300, 1e300}, parseReal)
	case puzzle.Char, puzzle.String:
		p.Alphabet, err = readAlphabet(*cmp.Or(s.Alphabet, new(puzzle.Printable)))
	}
	if err == nil && p.Type.Depth() > 0 {
		p.Length, err = readLength("length", s.Length, 20)
	}
	if err == nil && p.Type.Depth() > 1 {
		p.InnerLength, err = readLength("inner_length", s.InnerLength, 10)
	}
	return p, err
}

// parseInteger takes 1e9 too.
func parseInteger(text string) (int64, error) {
	n, err := strconv.ParseInt(text, 0, 64)
	if x, realErr := parseReal(text); err != nil && realErr == nil && x == math.Trunc(x) && math.Abs(x) < 1<<63 {
		return int64(x), nil
	}
	return n, err
}

func parseReal(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if x == 0 {
		return 0, err // and not -0
	}
	return x, err
}

func readRange[T int64 | float64](texts []string, usual, widest [2]T, parse func(string) (T, error)) (bounds [2]T, err error) {
	if texts == nil {
		return usual, nil
	} else if len(texts) != 2 {
		return bounds, errors.New("range must be [LEAST, GREATEST]")
	}
	for i, text := range texts {
		bounds[i], err = parse(text)
		if within := bounds[i] >= widest[0] && bounds[i] <= widest[1]; err != nil || !within { // NaN is not
			return bounds, fmt.Errorf("range: %.40q is not a number of that type from %v to %v", text, widest[0], widest[1])
		}
	}
	if bounds[0] > bounds[1] {
		err = fmt.Errorf("the domain is empty: range runs from %v down to %v", bounds[0], bounds[1])
	}
	return bounds, err
}

func readLength(key string, given []int, usual int) ([2]int, error) {
	switch {
	case given == nil:
		return [2]int{0, usual}, nil
	case len(given) != 2 || given[0] < 0 || given[1] > maxElements:
		return [2]int{}, fmt.Errorf("%s must be [LEAST, GREATEST], from 0 to %d", key, maxElements)
	case given[0] > given[1]:
		return [2]int{}, fmt.Errorf("the domain is empty: %s runs from %d down to %d", key, given[0], given[1])
	}
	return [2]int(given), nil
}

// readAlphabet drops repeats.
func readAlphabet(given string) (alphabet string, err error) {
	for _, c := range given {
		if c < ' ' || c > '~' {
			return "", fmt.Errorf("alphabet must be printable ASCII, and has %q", c)
		} else if !strings.ContainsRune(alphabet, c) {
			alphabet += string(c)
		}
	}
	if alphabet == "" {
		err = errors.New("the domain is empty: alphabet has no characters")
	}
	return alphabet, err
}
