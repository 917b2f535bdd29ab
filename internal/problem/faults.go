package problem

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Note is a remark on one file of a package.
type Note struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

func (n Note) String() string { return n.File + ": " + n.Message }

// Notes collects remarks.
type Notes []Note

// Add appends a remark.
func (n *Notes) Add(file, format string, args ...any) {
	*n = append(*n, Note{file, fmt.Sprintf(format, args...)})
}

// FaultError is what is wrong with a package. Unlike other errors, trying again cannot help.
type FaultError struct{ Faults Notes }

func (e *FaultError) Error() string {
	lines := make([]string, len(e.Faults))
	for i, fault := range e.Faults {
		lines[i] = fault.String()
	}
	return strings.Join(lines, "\n")
}

// AsError returns a *FaultError with the notes, or nil if there are none.
func (n Notes) AsError() error {
	if len(n) == 0 {
		return nil
	}
	return &FaultError{n}
}

// Fault returns a *FaultError with one note.
func Fault(file, format string, args ...any) error {
	return Notes{{file, fmt.Sprintf(format, args...)}}.AsError()
}

// Absorb adds the notes of a *FaultError, once each, so that work can go on to find more. It returns
// any other error.
func (n *Notes) Absorb(err error) error {
	fault, ok := errors.AsType[*FaultError](err)
	if !ok {
		return err
	}
	for _, note := range fault.Faults {
		if !slices.Contains(*n, note) {
			*n = append(*n, note)
		}
	}
	return nil
}
