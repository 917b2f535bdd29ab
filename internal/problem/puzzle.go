package problem

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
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
	Params    []paramSettings   `yaml:"params"`
	Returns   string            `yaml:"returns"`
	Clue      names             `yaml:"clue"`
	Examples  [][]yaml.Node     `yaml:"examples"`
	Tolerance *float64          `yaml:"tolerance"`
	Budget    *float64          `yaml:"budget"`
	Probes    bool              `yaml:"probes"`
	Starters  map[string]string `yaml:"starters"`
	Hints     []*names          `yaml:"hints"`
}

func (l *loader) readPuzzle(s *puzzleSettings) {
	faultsBefore := len(l.faults)
	l.Kind = Puzzle
	l.Puzzle = &puzzle.Spec{Clues: s.Clue, Probes: s.Probes, HintCount: len(s.Hints)}
	l.Limits.Time = cmp.Or(l.Limits.Time, time.Second)

	l.readReturnType(s.Returns)
	l.readTolerance(s.Tolerance)
	l.readBudget(s.Budget)
	l.readStarters(s.Starters)
	l.readHints(s.Hints)
	for _, clue := range s.Clue {
		if !isTextWithin(clue, maxClue) {
			l.puzzleFault(i18n.Say("problem.bad_puzzle_clue", "limit", maxClue))
		}
	}
	if len(s.Params) < 1 || len(s.Params) > maxParams {
		l.puzzleFault(i18n.Say("problem.bad_param_count", "limit", maxParams, "count", len(s.Params)))
		return
	}
	l.readParams(s.Params)
	if len(s.Examples) > maxExamples {
		l.puzzleFault(i18n.Say("problem.too_many_examples", "limit", maxExamples))
	}
	if len(l.faults) == faultsBefore { // Examples can be parsed only by a sound definition.
		l.readExamples(s.Examples)
	}
	if l.Reference == "" {
		l.faults.Add(defaultReference, i18n.Say("problem.no_secret"))
	}
}

// puzzleFault takes a message that begins with the name of a key beneath puzzle.
func (l *loader) puzzleFault(message i18n.Message) {
	l.faults.Add(settingsFile, i18n.Say("problem.in_puzzle", "message", message))
}

func (l *loader) readReturnType(name string) {
	returns, err := puzzle.ParseType(name)
	if err != nil {
		l.puzzleFault(i18n.Say("problem.in_returns", "cause", err))
		return
	}
	l.Puzzle.Returns = returns
}

func (l *loader) readTolerance(given *float64) {
	tolerance := valueOr(given, 1e-6)
	if !isBetween(tolerance, 0, 1) {
		l.puzzleFault(i18n.Say("problem.bad_puzzle_tolerance", "value", tolerance))
		return
	}
	l.Puzzle.Tolerance = tolerance
}

func (l *loader) readBudget(given *float64) {
	seconds := valueOr(given, 60)
	if !isBetween(seconds, 1, maxBudget.Seconds()) {
		l.puzzleFault(i18n.Say("problem.bad_puzzle_budget", "limit", maxBudget.Seconds(), "value", seconds))
		return
	}
	l.Puzzle.Budget = time.Duration(seconds * float64(time.Second))
}

func (l *loader) readParams(params []paramSettings) {
	elements := 0.0
	for i, given := range params {
		param, err := given.read()
		sameName := func(earlier puzzle.Param) bool { return earlier.Name == param.Name }
		var cause i18n.Message
		if err != nil {
			cause = i18n.MessageOf(err)
		} else if slices.ContainsFunc(l.Puzzle.Params, sameName) {
			cause = i18n.Say("problem.duplicate_param")
		}
		if !cause.IsZero() {
			l.puzzleFault(i18n.Say("problem.in_param", "index", i, "name", given.Name, "cause", cause))
		}
		l.Puzzle.Params = append(l.Puzzle.Params, param)
		elements += param.MaxElements()
	}
	if elements > maxElements {
		l.puzzleFault(i18n.Say("problem.input_too_large", "count", elements, "limit", maxElements))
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
			l.faults.Add(settingsFile, i18n.Say("problem.in_example", "index", i, "cause", err))
		}
		l.Examples = append(l.Examples, args)
	}
}

// exampleJSON goes by the type and not by YAML's guess, to which the string 007 is a number.
func exampleJSON(node *yaml.Node, t puzzle.Type) json.RawMessage {
	text, err := json.Marshal(exampleValue(node, t))
	if err != nil {
		return nil // A value such as .nan has no JSON, and is refused for that.
	}
	return text
}

// exampleValue gives what cannot be of the type as an object or as nil, which parsing then refuses.
func exampleValue(node *yaml.Node, t puzzle.Type) any {
	if node.Alias != nil {
		node = node.Alias
	}
	element, isArray := t.Element()
	switch {
	case node.Kind == yaml.SequenceNode && isArray:
		return exampleItems(node, element)
	case node.Kind != yaml.ScalarNode:
		return struct{}{}
	case t == puzzle.String || t == puzzle.Char:
		return node.Value
	}
	var value any
	if err := node.Decode(&value); err != nil {
		return nil
	}
	return value
}

// exampleItems stops once the array is far too large, since aliases can multiply a small file.
func exampleItems(sequence *yaml.Node, element puzzle.Type) []json.RawMessage {
	items := []json.RawMessage{}
	size := 0
	for _, node := range sequence.Content {
		item := exampleJSON(node, element)
		items = append(items, item)
		if size > 32*maxElements {
			break
		}
		size += len(item)
	}
	return items
}
