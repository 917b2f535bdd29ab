// Package main is not unused.
package main

import (
	"bufio"
	f "fmt"
	m "math"
	"os"
	"sort"
)
import "strings"

const debug = false
const (
	none = iota
	one
)

var (
	in          = bufio.NewReader(os.Stdin)
	unusedLimit = m.Sqrt(2)
)

type unusedHeap []int

func (h unusedHeap) Len() int { return len(h) }

type total int

func (t total) String() string { return f.Sprint(int(t)) }
func (t total) unusedHalf()    { sort.Ints(nil) }

func unusedJoin[T any](a []string) string { return strings.Join(a, "unused") }

var a, b int

func init() {
	f.Fscan(in, &a, &b) /* unused
	 */
}

func main() {
	if debug {
		f.Println("unused")
	}
	f.Println(total(a+b) * one) // unused
}
