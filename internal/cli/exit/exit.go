// Package exit has the statuses with which a command ends.
package exit

import "fmt"

// StatusError ends a command with a status. Nothing more is printed, as the command has said all that it had to.
type StatusError int

func (e StatusError) Error() string { return fmt.Sprint("exit status ", int(e)) }

const (
	// ErrFaulty means that the command did its job, and found fault with a program, a package or a host.
	ErrFaulty StatusError = 1
	// ErrUnable means that the command could not do its job. Any other error ends with this status too.
	ErrUnable StatusError = 2
)

// FaultyIf returns ErrFaulty, or nil if nothing was at fault.
func FaultyIf(faulty bool) error {
	if faulty {
		return ErrFaulty
	}
	return nil
}
