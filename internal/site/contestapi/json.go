package contestapi

import (
	"encoding/json"
	"io"
)

func writeJSON(out io.Writer, value any) error { return json.NewEncoder(out).Encode(value) }

// list writes an array, item by item.
type list struct {
	out       io.Writer
	encoder   *json.Encoder
	separator string
}

func newList(out io.Writer) *list {
	return &list{out: out, encoder: json.NewEncoder(out), separator: "["}
}

func (l *list) add(item any) error {
	if _, err := io.WriteString(l.out, l.separator); err != nil {
		return err
	}
	l.separator = ","
	return l.encoder.Encode(item)
}

func (l *list) close() error {
	end := "]\n"
	if l.separator == "[" {
		end = "[]\n"
	}
	_, err := io.WriteString(l.out, end)
	return err
}
