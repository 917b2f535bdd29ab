//go:build unix

// Package openfiles says how many files and connections this process may have open.
package openfiles

import (
	"math"
	"syscall"
)

// Limit is the hard one or very nearly, since Go raises the soft limit when a program starts.
func Limit() int {
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // it fails only for an unknown resource
	return int(min(limit.Cur, math.MaxInt32))
}
