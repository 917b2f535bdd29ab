package sandbox

import "syscall"

// WithoutForks keeps this process from starting another while write runs. Whoever writes a file that a
// container may execute does so inside it: a child holds its parent's open files for a moment, and the
// kernel refuses to execute a file that anyone has open for writing.
func WithoutForks(write func() error) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return write()
}
