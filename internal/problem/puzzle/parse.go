package puzzle

import (
	"bytes"
	"encoding/json"

	"quarry/internal/base/i18n"
)

// ParseArgs reads one JSON value per parameter. If one is not of its type or within its bounds, the
// error is an *OutsideError.
func (s *Spec) ParseArgs(texts []json.RawMessage) ([]Value, error) {
	if len(texts) != len(s.Params) {
		return nil, i18n.Say("puzzle.wrong_argument_count", "count", len(texts), "wanted", len(s.Params)).AsError()
	}
	args := make([]Value, len(texts))
	for i, p := range s.Params {
		arg, ok := parseArg(p.Type, texts[i])
		if !ok {
			return nil, p.outside("type", string(p.Type))
		}
		args[i] = arg
	}
	if err := s.Check(args); err != nil {
		return nil, err
	}
	return args, nil
}

func parseArg(t Type, text json.RawMessage) (Value, bool) {
	parsed, ok := parseJSON(text)
	if !ok {
		return nil, false
	}
	return fromJSON(t, parsed)
}

// parseJSON leaves numbers as json.Number, since a float64 cannot hold every long.
func parseJSON(text []byte) (any, bool) {
	// A decoder alone would not mind text after the value.
	if !json.Valid(text) {
		return nil, false
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var parsed any
	if err := decoder.Decode(&parsed); err != nil {
		return nil, false
	}
	return parsed, true
}

func fromJSON(t Type, parsed any) (Value, bool) {
	switch parsed := parsed.(type) {
	case []any:
		return arrayFromJSON(t, parsed)
	case json.Number:
		return numberFromJSON(t, parsed)
	case string:
		if t == Long {
			return numberFromJSON(t, json.Number(parsed))
		}
	}
	return Conform(t, parsed)
}

func arrayFromJSON(t Type, parsed []any) (Value, bool) {
	element, isArray := t.Element()
	if !isArray {
		return nil, false
	}
	items := make([]Value, len(parsed))
	for i := range parsed {
		item, ok := fromJSON(element, parsed[i])
		if !ok {
			return nil, false
		}
		items[i] = item
	}
	return items, true
}

func numberFromJSON(t Type, number json.Number) (Value, bool) {
	switch t {
	case Int, Long:
		n, err := number.Int64()
		return n, err == nil
	case Double:
		x, err := number.Float64()
		// Negative zero equals zero, and is to become it, since no domain has it.
		if x == 0 {
			x = 0
		}
		return x, err == nil
	}
	return nil, false
}
