package puzzle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"quarry/internal/base/textenc"
)

// shownSize is how much of one value is shown: a character takes one unit, and all else four.
const shownSize = 400

// JSON renders a value of type t whole. A long and a non-finite double are strings.
func JSON(t Type, v Value) json.RawMessage {
	w := jsonWriter{room: math.MaxInt}
	w.write(t, v)
	return w.out
}

// excerpt is JSON for the start of a value, and reports whether it left anything out.
func excerpt(t Type, v Value) (text json.RawMessage, cut bool) {
	w := jsonWriter{room: shownSize}
	w.write(t, v)
	return w.out, w.cut
}

type jsonWriter struct {
	out  []byte
	room int
	cut  bool
}

func (w *jsonWriter) write(t Type, v Value) {
	w.room -= 4
	switch v := v.(type) {
	case []Value:
		w.out = append(w.out, '[')
		for i, item := range v {
			if w.room <= 0 {
				w.cut = true
				break
			}
			if i > 0 {
				w.out = append(w.out, ',')
			}
			w.write(t, item)
		}
		w.out = append(w.out, ']')
	case string:
		// What is left of an array's room would cut a short string at its end.
		if len(v) > shownSize && len(v) > w.room {
			v, w.cut = strings.ToValidUTF8(v[:shownSize], ""), true
		}
		w.room -= len(v)
		w.plain(textenc.Printable(v))
	case Foreign:
		w.write(t, string(v))
	case Rune:
		w.write(t, string(v))
	case int64:
		if t.Scalar() == Long || v > 1<<53 || v < -1<<53 {
			w.plain(strconv.FormatInt(v, 10))
		} else {
			w.plain(v)
		}
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			w.plain(strings.NewReplacer("+", "", "Inf", "Infinity").Replace(fmt.Sprint(v)))
		} else {
			w.plain(v)
		}
	default:
		w.plain(v)
	}
}

func (w *jsonWriter) plain(v any) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // only finite scalars come here
	w.out = append(w.out, bytes.TrimSpace(text.Bytes())...)
}

func parseJSON(text []byte) (v any, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	ok = json.Valid(text) && decoder.Decode(&v) == nil
	return v, ok
}

// ParseArgs reads one JSON value per parameter. If one is not of its type or within its bounds, the
// error is an *OutsideError.
func (s *Spec) ParseArgs(texts []json.RawMessage) ([]Value, error) {
	if len(texts) != len(s.Params) {
		return nil, fmt.Errorf("got %d arguments, want %d", len(texts), len(s.Params))
	}
	args := make([]Value, len(texts))
	for i, p := range s.Params {
		v, ok := parseJSON(texts[i])
		if ok {
			args[i], ok = fromJSON(p.Type, v)
		}
		if !ok {
			return nil, &OutsideError{p.Name, "type", string(p.Type)}
		}
	}
	return args, s.Check(args)
}

func fromJSON(t Type, v any) (Value, bool) {
	element, isArray := t.Element()
	switch v := v.(type) {
	case []any:
		items, ok := make([]Value, len(v)), isArray
		for i := 0; ok && i < len(v); i++ {
			items[i], ok = fromJSON(element, v[i])
		}
		return items, ok
	case json.Number:
		if t == Double {
			x, err := v.Float64()
			if x == 0 {
				x = 0 // and not -0
			}
			return x, err == nil
		}
		n, err := v.Int64()
		return n, err == nil && (t == Int || t == Long)
	case string:
		if t == Long {
			return fromJSON(t, json.Number(v))
		}
	}
	return Conform(t, v)
}

// Format lays a value's JSON out for people: a long has no quotes, and ParseArgs reads it back.
func Format(t Type, text json.RawMessage) string {
	v, _ := parseJSON(text) // what is not JSON is shown as null
	var w jsonWriter
	w.format(t.Scalar(), v)
	return string(w.out)
}

func (w *jsonWriter) format(scalar Type, v any) {
	switch v := v.(type) {
	case []any:
		w.out = append(w.out, '[')
		for i, item := range v {
			if i > 0 {
				w.out = append(w.out, ", "...)
			}
			w.format(scalar, item)
		}
		w.out = append(w.out, ']')
		return
	case json.Number:
		// Postgres writes 1e300 out in full.
		if x, err := v.Float64(); err == nil {
			w.plain(x)
			return
		}
	case string:
		if _, err := strconv.ParseFloat(v, 64); err == nil && (scalar == Long || scalar == Int || scalar == Double) {
			w.out = append(w.out, v...)
			return
		}
	}
	w.plain(v)
}
