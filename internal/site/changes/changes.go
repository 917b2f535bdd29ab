// Package changes compares two states of a thing field by field, merges two people's edits of it, and puts the
// differences into words. A thing is a struct, whose fields go by their names in JSON.
package changes

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"time"
)

// Change is that of one field. Its values are JSON. The audit log stores it as it is.
type Change struct {
	Field string          `json:"field"`
	Old   json.RawMessage `json:"old,omitempty"` // absent if there was none, or it is not known
	New   json.RawMessage `json:"new"`
}

// Set is a change whose old value is not known.
func Set(field string, value any) Change { return Change{Field: field, New: encode(value)} }

// Of is a change from one value to another.
func Of(field string, before, after any) Change {
	return Change{Field: field, Old: encode(before), New: encode(after)}
}

// Between lists the fields that differ. It is never nil.
func Between[T any](before, after T) []Change {
	differences := []Change{}
	for _, f := range fieldsOf[T]() {
		if change := Of(f.name, f.in(&before).Interface(), f.in(&after).Interface()); change.differs() {
			differences = append(differences, change)
		}
	}
	return differences
}

func (c Change) differs() bool { return !bytes.Equal(c.Old, c.New) }

// Merged is an edit that began from an earlier state, on top of what others have done since.
type Merged[T any] struct {
	Value T
	// Kept are the others' changes to fields that the edit left alone.
	Kept []Change
	// Conflicts are the others' changes to fields that the edit gave another value. Value has the edit's.
	Conflicts []Change
	// Informed is the earlier state with the conflicts applied. An edit from that one overrules them knowingly.
	Informed T
}

// Merge takes the state that the editor saw, what they made of it, and the state as it is now.
func Merge[T any](seen, edited, current T) Merged[T] {
	merged := Merged[T]{Value: edited, Informed: seen}
	for _, f := range fieldsOf[T]() {
		theirs := Of(f.name, f.in(&seen).Interface(), f.in(&current).Interface())
		mine := encode(f.in(&edited).Interface())
		switch {
		case !theirs.differs() || bytes.Equal(mine, theirs.New):
		case bytes.Equal(mine, theirs.Old):
			f.in(&merged.Value).Set(f.in(&current))
			merged.Kept = append(merged.Kept, theirs)
		default:
			f.in(&merged.Informed).Set(f.in(&current))
			merged.Conflicts = append(merged.Conflicts, theirs)
		}
	}
	return merged
}

type field struct {
	name  string
	index []int
}

func (f field) in(thing any) reflect.Value {
	return reflect.ValueOf(thing).Elem().FieldByIndex(f.index)
}

func fieldsOf[T any]() []field {
	var fields []field
	for _, f := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			fields = append(fields, field{name: name, index: f.Index})
		}
	}
	return fields
}

// encode gives equal values the same text: a moment has no zone, and an empty list is none.
func encode(value any) json.RawMessage {
	if moment, ok := value.(*time.Time); ok && moment != nil {
		value = *moment
	}
	if moment, ok := value.(time.Time); ok {
		value = moment.UTC()
	}
	encoded, _ := json.Marshal(value) // callers pass plain data
	if string(encoded) == "[]" {
		return json.RawMessage("null")
	}
	return encoded
}
