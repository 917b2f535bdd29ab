package result

import (
	"errors"
	"slices"

	"quarry/internal/base/i18n"
)

// Finding is a message about one file of a package.
type Finding struct {
	File    string
	Message i18n.Message
}

// In words the finding in a locale, without its file.
func (f Finding) In(locale i18n.Locale) string { return f.Message.In(locale) }

// String words the finding in English, after its file.
func (f Finding) String() string { return f.File + ": " + f.Message.String() }

// Findings is a list of faults or of warnings.
type Findings []Finding

// Add appends a finding.
func (f *Findings) Add(file string, message i18n.Message) {
	*f = append(*f, Finding{File: file, Message: message})
}

// AddOnce appends a finding unless the list has it already.
func (f *Findings) AddOnce(file string, message i18n.Message) {
	if !slices.Contains(*f, Finding{File: file, Message: message}) {
		f.Add(file, message)
	}
}

// HasFile reports whether some finding is about a file.
func (f Findings) HasFile(file string) bool {
	return slices.ContainsFunc(f, func(finding Finding) bool { return finding.File == file })
}

// Absorb adds the findings of a *FaultError, once each, so that work can go on to find more. It returns
// any other error.
func (f *Findings) Absorb(err error) error {
	fault, ok := errors.AsType[*FaultError](err)
	if !ok {
		return err
	}
	for _, finding := range fault.Faults {
		f.AddOnce(finding.File, finding.Message)
	}
	return nil
}

// Message has a line for each finding, which begins with its file.
func (f Findings) Message() i18n.Message {
	lines := make([]i18n.Message, len(f))
	for i, finding := range f {
		lines[i] = i18n.Say("result.on_file", "file", finding.File, "message", finding.Message)
	}
	return i18n.Join("\n", lines...)
}

// AsError returns a *FaultError with the findings, or nil if there are none.
func (f Findings) AsError() error {
	if len(f) == 0 {
		return nil
	}
	return &FaultError{Faults: f}
}

// FaultError is what is wrong with a package. Unlike other errors, trying again cannot help.
type FaultError struct{ Faults Findings }

// Fault returns a *FaultError with one finding.
func Fault(file string, message i18n.Message) error {
	return Findings{{File: file, Message: message}}.AsError()
}

// Message has a line for each fault.
func (e *FaultError) Message() i18n.Message { return e.Faults.Message() }

func (e *FaultError) Error() string { return e.Message().String() }
