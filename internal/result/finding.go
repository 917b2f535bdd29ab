package result

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
)

// Finding is a remark on one file of a package.
type Finding struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

func (n Finding) String() string { return n.File + ": " + n.Message }

// Findings collects remarks.
type Findings []Finding

// Add appends a remark.
func (n *Findings) Add(file, format string, args ...any) {
	*n = append(*n, Finding{file, fmt.Sprintf(format, args...)})
}

// FaultError is what is wrong with a package. Unlike other errors, trying again cannot help.
type FaultError struct{ Faults Findings }

func (e *FaultError) Error() string {
	lines := make([]string, len(e.Faults))
	for i, fault := range e.Faults {
		lines[i] = fault.String()
	}
	return strings.Join(lines, "\n")
}

// AsError returns a *FaultError with the notes, or nil if there are none.
func (n Findings) AsError() error {
	if len(n) == 0 {
		return nil
	}
	return &FaultError{n}
}

// Fault returns a *FaultError with one note.
func Fault(file, format string, args ...any) error {
	return Findings{{file, fmt.Sprintf(format, args...)}}.AsError()
}

// Absorb adds the notes of a *FaultError, once each, so that work can go on to find more. It returns
// any other error.
func (n *Findings) Absorb(err error) error {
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

// In words the finding in a locale, without its file.
func (n Finding) In(locale i18n.Locale) string { return locale.Reword(n.Message) }
