package puzzle

import (
	"encoding/binary"
	"errors"
	"math"
)

// Value is a bool, an int64, a float64, a Rune, a string or a []Value. What a player returns may
// also be nil or Foreign, and need not be of the type that was asked for.
type Value = any

// Rune is a char.
type Rune rune

// Foreign is the player's own language's text for a value of no puzzle type.
type Foreign string

// Values cross into and out of containers as a tag and then eight little-endian bytes. For a string,
// a foreign value and an array those are a count, of the UTF-8 bytes or the values that follow.
// Stored puzzles hold this form, so it never changes.
const (
	tagBool    = 'b'
	tagInt     = 'i'
	tagLong    = 'l' // in arguments only, for a language that holds it differently
	tagDouble  = 'd'
	tagChar    = 'c'
	tagString  = 's'
	tagArray   = 'a'
	tagNull    = 'n'
	tagForeign = 'x'

	headSize = 9
	maxDepth = 8
)

// Encode gives arguments their wire form.
func (s *Spec) Encode(args []Value) string {
	out := make([]byte, 0, 256) // which most inputs fit
	for i, arg := range args {
		out = appendValue(out, arg, s.Params[i].Type.Scalar() == Long)
	}
	return string(out)
}

func appendHead(out []byte, tag byte, n uint64) []byte {
	return binary.LittleEndian.AppendUint64(append(out, tag), n)
}

func appendValue(out []byte, v Value, long bool) []byte {
	switch v := v.(type) {
	case bool:
		if v {
			return appendHead(out, tagBool, 1)
		}
		return appendHead(out, tagBool, 0)
	case int64:
		if long {
			return appendHead(out, tagLong, uint64(v))
		}
		return appendHead(out, tagInt, uint64(v))
	case float64:
		return appendHead(out, tagDouble, math.Float64bits(v))
	case Rune:
		return appendHead(out, tagChar, uint64(v))
	case string:
		return append(appendHead(out, tagString, uint64(len(v))), v...)
	case []Value:
		out = appendHead(out, tagArray, uint64(len(v)))
		for _, item := range v {
			out = appendValue(out, item, long)
		}
		return out
	}
	return appendHead(out, tagNull, 0)
}

var errGarbled = errors.New("garbled value")

// Decode reads values until the data ends. The data need not be trusted.
func Decode(data string) (values []Value, err error) {
	for len(data) > 0 {
		var v Value
		v, data, err = decode(data, 0)
		if err != nil {
			return nil, err
		}
		values = append(values, v)
	}
	return values, nil
}

func decode(data string, depth int) (v Value, rest string, err error) {
	if len(data) < headSize || depth > maxDepth {
		return nil, "", errGarbled
	}
	tag := data[0]
	n := binary.LittleEndian.Uint64([]byte(data[1:headSize]))
	rest = data[headSize:]
	switch tag {
	case tagBool:
		return n != 0, rest, nil
	case tagInt, tagLong:
		return int64(n), rest, nil
	case tagDouble:
		return math.Float64frombits(n), rest, nil
	case tagChar:
		return Rune(n), rest, nil
	case tagNull:
		return nil, rest, nil
	case tagString, tagForeign:
		if n > uint64(len(rest)) {
			return nil, "", errGarbled
		}
		if tag == tagForeign {
			return Foreign(rest[:n]), rest[n:], nil
		}
		return rest[:n], rest[n:], nil
	case tagArray:
		return decodeArray(rest, n, depth)
	}
	return nil, "", errGarbled
}

func decodeArray(data string, count uint64, depth int) (v Value, rest string, err error) {
	// Every item has a head, so a false count is caught before memory is spent on it.
	if count > uint64(len(data)/headSize) {
		return nil, "", errGarbled
	}
	items := make([]Value, count)
	for i := range items {
		items[i], data, err = decode(data, depth+1)
		if err != nil {
			return nil, "", err
		}
	}
	return items, data, nil
}
