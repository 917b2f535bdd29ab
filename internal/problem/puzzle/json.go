package puzzle

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"quarry/internal/base/textenc"
)

const (
	// shownSize is the room for showing one argument or result. A byte of a string takes 1.
	shownSize = 400
	// valueSize is the room that every value takes besides.
	valueSize = 4
)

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
	w.room -= valueSize
	switch v := v.(type) {
	case []Value:
		w.writeArray(t, v)
	case string:
		w.writeString(v)
	case Foreign:
		w.write(t, string(v))
	case Rune:
		w.write(t, string(v))
	case int64:
		w.writeInteger(t, v)
	case float64:
		w.writeDouble(v)
	default:
		w.encode(v)
	}
}

func (w *jsonWriter) writeArray(t Type, items []Value) {
	w.out = append(w.out, '[')
	for i, item := range items {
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
}

func (w *jsonWriter) writeString(text string) {
	// A short string is written whole, even if the array that it is in has little room left.
	if len(text) > shownSize && len(text) > w.room {
		text = strings.ToValidUTF8(text[:shownSize], "")
		w.cut = true
	}
	w.room -= len(text)
	w.encode(textenc.Printable(text))
}

// writeInteger quotes what a reader that holds numbers as doubles might round.
func (w *jsonWriter) writeInteger(t Type, n int64) {
	if t.Scalar() == Long || n > maxExactInteger || n < -maxExactInteger {
		w.encode(strconv.FormatInt(n, 10))
	} else {
		w.encode(n)
	}
}

func (w *jsonWriter) writeDouble(x float64) {
	switch {
	case math.IsNaN(x):
		w.encode("NaN")
	case math.IsInf(x, 1):
		w.encode("Infinity")
	case math.IsInf(x, -1):
		w.encode("-Infinity")
	default:
		w.encode(x)
	}
}

func (w *jsonWriter) encode(v any) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // Only finite scalars come here, and they cannot fail.
	w.out = append(w.out, bytes.TrimSpace(text.Bytes())...)
}

// Format lays a value's JSON out for people: a long has no quotes, and ParseArgs reads it back.
func Format(t Type, text json.RawMessage) string {
	v, _ := parseJSON(text) // What is not JSON is shown as null.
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
		// Postgres writes 1e300 out in full, and encoding it afresh makes it short again.
		if x, err := v.Float64(); err == nil {
			w.encode(x)
			return
		}
	case string:
		if isQuotedNumber(scalar, v) {
			w.out = append(w.out, v...)
			return
		}
	}
	w.encode(v)
}

func isQuotedNumber(scalar Type, text string) bool {
	if scalar != Int && scalar != Long && scalar != Double {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}
