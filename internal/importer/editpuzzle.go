package importer

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
	"quarry/internal/base/safeyaml"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
)

// PuzzleForm is the key puzzle of quarry.yaml, as the texts of a form's fields. What is empty has its default.
type PuzzleForm struct {
	// Params and Returns follow the secret's signature.
	Params  []ParamForm
	Returns string
	Clues   map[string]string // by language
	// Examples have a call's arguments each, such as: [3, 9, 4], "ab"
	Examples  []string
	Probes    bool
	Tolerance string
	Budget    string
	Starters  map[string]string // sources by syntax
	Hints     []problem.Hint
	// HintsFit is false if Hints is empty because a form cannot hold those that are written.
	HintsFit bool
}

// PuzzleEdit leaves what is nil as it is.
type PuzzleEdit struct {
	Params    []ParamForm // each replaces the bounds of the parameter that has its name
	Clues     map[string]string
	Examples  []string
	Probes    *bool
	Tolerance *string
	Budget    *string
	Starters  map[string]string // sources by syntax; a blank one is removed
	Hints     []problem.Hint    // all that there are to be
}

// ParamForm has the least and the most of each of a parameter's bounds.
type ParamForm struct {
	Name        string
	Type        string
	Range       [2]string
	Length      [2]string
	InnerLength [2]string
	Alphabet    string
}

// HasLength is true of strings and arrays.
func (p ParamForm) HasLength() bool { return puzzle.Type(p.Type).Depth() > 0 }

// HasInnerLength is true of arrays of those.
func (p ParamForm) HasInnerLength() bool { return puzzle.Type(p.Type).Depth() > 1 }

// HasAlphabet is true of characters and strings.
func (p ParamForm) HasAlphabet() bool {
	scalar := puzzle.Type(p.Type).Scalar()
	return scalar == puzzle.Char || scalar == puzzle.String
}

// HasRange is true of numbers.
func (p ParamForm) HasRange() bool {
	return !p.HasAlphabet() && puzzle.Type(p.Type).Scalar() != puzzle.Bool
}

type puzzleInYAML struct {
	Params    []paramInYAML `yaml:"params"`
	Returns   string        `yaml:"returns"`
	Clue      yaml.Node     `yaml:"clue"`
	Examples  []yaml.Node   `yaml:"examples"`
	Probes    bool          `yaml:"probes"`
	Tolerance string        `yaml:"tolerance"`
	Budget    string        `yaml:"budget"`
	Hints     []yaml.Node   `yaml:"hints"`
}

type paramInYAML struct {
	Name        string      `yaml:"name"`
	Type        string      `yaml:"type"`
	Range       []asWritten `yaml:"range,flow,omitempty"`
	Length      []asWritten `yaml:"length,flow,omitempty"`
	InnerLength []asWritten `yaml:"inner_length,flow,omitempty"`
	Alphabet    string      `yaml:"alphabet,omitempty"`
}

func (d *Draft) readPuzzle(pkg *problem.Package) (*PuzzleForm, error) {
	var settings struct {
		Puzzle puzzleInYAML `yaml:"puzzle"`
	}
	if err := d.decodeYAML(quarryFile, &settings); err != nil {
		return nil, err
	}
	starters, err := readStarters(pkg)
	if err != nil {
		return nil, err
	}
	written := settings.Puzzle
	form := &PuzzleForm{
		Returns:   written.Returns,
		Clues:     pkg.Puzzle.Clues,
		Probes:    written.Probes,
		Tolerance: written.Tolerance,
		Budget:    written.Budget,
		Starters:  starters,
	}
	form.Hints, form.HintsFit = readHints(written.Hints)
	for _, p := range written.Params {
		form.Params = append(form.Params, ParamForm{
			Name:        p.Name,
			Type:        strings.ReplaceAll(p.Type, " ", ""),
			Range:       endsOf(p.Range),
			Length:      endsOf(p.Length),
			InnerLength: endsOf(p.InnerLength),
			Alphabet:    p.Alphabet,
		})
	}
	for _, example := range written.Examples {
		form.Examples = append(form.Examples, exampleText(&example))
	}
	return form, nil
}

func endsOf(bounds []asWritten) (ends [2]string) {
	for i := range min(len(bounds), len(ends)) {
		ends[i] = string(bounds[i])
	}
	return ends
}

// exampleText puts a list's items on one line.
func exampleText(list *yaml.Node) string {
	items := make([]string, len(list.Content))
	for i, item := range list.Content {
		switch {
		case item.Kind == yaml.SequenceNode:
			items[i] = "[" + exampleText(item) + "]"
		case item.Kind == yaml.AliasNode:
			items[i] = "*" + item.Value
		case item.Tag == "!!str":
			items[i] = strconv.Quote(item.Value)
		default:
			items[i] = item.Value
		}
	}
	return strings.Join(items, ", ")
}

// editPuzzle touches only the keys that are to have other values. Whether bounds and examples suit the signature
// is for loading to say, since they are often mended one after the other.
func (d *Draft) editPuzzle(edit PuzzleEdit) error {
	pkg, _, err := d.inspect()
	if err != nil {
		return err
	}
	if pkg.Kind != problem.Puzzle {
		return result.Fault("puzzle", i18n.Say("editing.no_such_setting"))
	}
	old, err := d.readPuzzle(pkg)
	if err != nil {
		return err
	}
	params, err := withBounds(old.Params, edit.Params)
	if err != nil {
		return err
	}
	examples, err := parseExamples(edit.Examples)
	if err != nil {
		return err
	}
	clues := map[string]string{}
	maps.Copy(clues, old.Clues)
	maps.Copy(clues, edit.Clues)
	maps.DeleteFunc(clues, func(_, clue string) bool { return strings.TrimSpace(clue) == "" })

	var settings []setting
	change := func(isSame bool, key string, value any, isGiven bool) {
		if !isSame {
			settings = append(settings, setting{key: "puzzle." + key, value: orNil(value, isGiven)})
		}
	}
	change(slices.Equal(params, old.Params), "params", paramsInYAML(params), true)
	change(maps.Equal(clues, old.Clues), "clue", clues, len(clues) > 0)
	change(edit.Examples == nil || sameExamples(examples, old.Examples), "examples", examples, len(examples) > 0)
	probes := *cmp.Or(edit.Probes, &old.Probes)
	change(probes == old.Probes, "probes", true, probes)
	tolerance, budget := *cmp.Or(edit.Tolerance, &old.Tolerance), *cmp.Or(edit.Budget, &old.Budget)
	change(tolerance == old.Tolerance, "tolerance", asWritten(halfWidth(tolerance)), tolerance != "")
	change(budget == old.Budget, "budget", asWritten(halfWidth(budget)), budget != "")
	if err := d.setAll(quarryFile, settings); err != nil {
		return err
	}
	if err := d.editStarters(pkg, edit.Starters, old.Starters); err != nil {
		return err
	}
	if edit.Hints == nil {
		return nil
	}
	return d.editHints(edit.Hints, old)
}

func withBounds(params, given []ParamForm) ([]ParamForm, error) {
	params = slices.Clone(params)
	for _, param := range given {
		i := slices.IndexFunc(params, func(p ParamForm) bool { return p.Name == param.Name })
		if i < 0 {
			return nil, result.Fault("puzzle", i18n.Say("editing.no_such_param", "name", param.Name))
		}
		param.Type = params[i].Type
		params[i] = param
	}
	return params, nil
}

func paramsInYAML(params []ParamForm) []paramInYAML {
	bounds := func(ends [2]string) []asWritten {
		if ends == [2]string{} {
			return nil
		}
		return []asWritten{asWritten(halfWidth(ends[0])), asWritten(halfWidth(ends[1]))}
	}
	written := make([]paramInYAML, len(params))
	for i, p := range params {
		written[i] = paramInYAML{
			Name:        p.Name,
			Type:        p.Type,
			Range:       bounds(p.Range),
			Length:      bounds(p.Length),
			InnerLength: bounds(p.InnerLength),
			Alphabet:    p.Alphabet,
		}
	}
	return written
}

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "【", "[", "】", "]")

// parseExamples can put right what a Chinese keyboard types, since a puzzle's texts are ASCII.
func parseExamples(lines []string) (examples []*yaml.Node, err error) {
	for _, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var document yaml.Node
		err := safeyaml.Unmarshal([]byte("["+straightQuotes.Replace(halfWidth(line))+"]"), &document)
		if err != nil || document.Content[0].Kind != yaml.SequenceNode {
			return nil, result.Fault("examples", i18n.Say("editing.bad_example", "value", line))
		}
		examples = append(examples, document.Content[0])
	}
	return examples, nil
}

func sameExamples(examples []*yaml.Node, texts []string) bool {
	return slices.EqualFunc(examples, texts, func(example *yaml.Node, text string) bool {
		return exampleText(example) == text
	})
}

// readSignature returns the signature of a puzzle's secret. If that cannot be read, the error is a fault.
func readSignature(pkg *problem.Package) (*puzzle.Spec, error) {
	source, err := pkg.ReadText(pkg.Reference)
	if err != nil {
		return nil, err
	}
	spec, err := puzzle.ReadSignature(source)
	if err != nil {
		return nil, result.Fault(pkg.Reference, i18n.MessageOf(err))
	}
	return spec, nil
}

// followSignature gives a puzzle the parameters that its secret has, if that has changed and can be read.
func (d *Draft) followSignature(before *Draft) error {
	pkg, _, err := d.inspect()
	if err != nil || pkg.Kind != problem.Puzzle || d.Files[pkg.Reference] == before.Files[pkg.Reference] {
		return err
	}
	spec, err := readSignature(pkg)
	if err != nil {
		var shownByOutline result.Findings
		return shownByOutline.Absorb(err)
	}
	old, err := d.readPuzzle(pkg)
	if err != nil {
		return err
	}
	params := make([]ParamForm, len(spec.Params))
	for i := range spec.Params {
		params[i] = carryBounds(spec.Params, i, old.Params)
	}
	if reflect.DeepEqual(params, old.Params) && string(spec.Returns) == old.Returns {
		return nil
	}
	return d.setAll(quarryFile, []setting{
		{key: "puzzle.params", value: paramsInYAML(params)},
		{key: "puzzle.returns", value: spec.Returns},
	})
}

// carryBounds gives a parameter the bounds that it had under its name, or else in its position under a name that
// has gone. A new one gets bounds within which most secrets do not overflow.
func carryBounds(params []puzzle.Param, position int, old []ParamForm) ParamForm {
	param := ParamForm{Name: params[position].Name, Type: string(params[position].Type)}
	i := slices.IndexFunc(old, func(p ParamForm) bool { return p.Name == param.Name })
	if i < 0 && position < len(old) {
		isKept := func(p puzzle.Param) bool { return p.Name == old[position].Name }
		if !slices.ContainsFunc(params, isKept) {
			i = position
		}
	}
	if i >= 0 && old[i].Type == param.Type {
		kept := old[i]
		kept.Name = param.Name
		return kept
	}
	if param.HasRange() {
		param.Range = [2]string{"-10000", "10000"}
	}
	if param.HasAlphabet() {
		param.Alphabet = "abcdefghijklmnopqrstuvwxyz"
	}
	if param.HasLength() {
		param.Length = [2]string{"1", "10"}
	}
	if param.HasInnerLength() {
		param.InnerLength = [2]string{"1", "5"}
	}
	return param
}
