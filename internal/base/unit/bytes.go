// Package unit holds the byte size that limits are stated in, and the exact score.
package unit

import "strconv"

// Bytes is an amount of memory or data.
type Bytes int64

// Binary multiples of a byte.
const (
	KiB Bytes = 1 << (10 * (iota + 1))
	MiB
	GiB
)

// String uses the largest unit that leaves a whole number, so that a limit is never misquoted.
func (b Bytes) String() string {
	size, name := Bytes(1), "bytes"
	switch {
	case b == 0:
	case b%GiB == 0:
		size, name = GiB, "GiB"
	case b%MiB == 0:
		size, name = MiB, "MiB"
	case b%KiB == 0:
		size, name = KiB, "KiB"
	}
	return strconv.FormatInt(int64(b/size), 10) + " " + name
}
