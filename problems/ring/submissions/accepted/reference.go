//go:build ignore

// Breadth-first search, one second at a time. The grid lies in a flat array of
// side 32, so a border of blocked cells takes the place of bounds checks.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
)

var steps = []int{1, -1, 32, -32, 1024, -1024, 32768, -32768}

func search(grid []byte) any {
	frontier := []int{bytes.IndexByte(grid, 'S')}
	for seconds := 1; len(frontier) > 0; seconds++ {
		var next []int
		for _, cell := range frontier {
			for _, step := range steps {
				switch to := cell + step; grid[to] {
				case 'E':
					return seconds
				case '.':
					grid[to] = '#'
					next = append(next, to)
				}
			}
		}
		frontier = next
	}
	return "WTF"
}

func main() {
	in := bufio.NewScanner(os.Stdin)
	for in.Scan() {
		var x, y, z int
		fmt.Sscan(in.Text(), &x, &y, &z)
		grid := make([]byte, 1<<20)
		for a := 1; a <= x; a++ {
			for b := 1; b <= y; b++ {
				for c := 1; c <= z; c++ {
					in.Scan()
					copy(grid[a<<15+b<<10+c<<5+1:], in.Bytes())
				}
			}
		}
		fmt.Println(search(grid))
	}
}
