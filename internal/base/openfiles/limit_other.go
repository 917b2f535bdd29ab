//go:build !unix

package openfiles

import "math"

// Limit is more than can be reached, since Windows sets none.
func Limit() int { return math.MaxInt32 }
