//go:build ignore

// A sweep forwards in time keeps the cells the robber can have reached, and a
// sweep backwards keeps those from which he can go on to the end. What is left
// is exactly the cells that lie on a fitting walk.
package main

import (
	"bufio"
	"fmt"
	"os"
)

// A city marks where the robber may be at one time. Its border stays false.
type city [102][102]bool

func main() {
	in := bufio.NewReader(os.Stdin)
	for k := 1; ; k++ {
		var w, h, t, n int
		fmt.Fscan(in, &w, &h, &t, &n)
		if w == 0 {
			return
		}
		possible := make([]city, t+1)
		fill := func(i, left, top, right, bottom int, value bool) {
			for x := left; x <= right; x++ {
				for y := top; y <= bottom; y++ {
					possible[i][x][y] = value
				}
			}
		}
		narrow := func(now, other *city) {
			for x := 1; x <= w; x++ {
				for y := 1; y <= h; y++ {
					now[x][y] = now[x][y] && (other[x][y] || other[x-1][y] || other[x+1][y] || other[x][y-1] || other[x][y+1])
				}
			}
		}

		for i := 1; i <= t; i++ {
			fill(i, 1, 1, w, h, true)
		}
		for range n {
			var i, left, top, right, bottom int
			fmt.Fscan(in, &i, &left, &top, &right, &bottom)
			fill(i, left, top, right, bottom, false)
		}
		for i := 2; i <= t; i++ {
			narrow(&possible[i], &possible[i-1])
		}
		for i := t - 1; i > 0; i-- {
			narrow(&possible[i], &possible[i+1])
		}

		answer := ""
		for i := 1; i <= t; i++ {
			var count, column, row int
			for x := 1; x <= w; x++ {
				for y := 1; y <= h; y++ {
					if possible[i][x][y] {
						count, column, row = count+1, x, y
					}
				}
			}
			switch count {
			case 0:
				answer = "The robber has escaped.\n"
			case 1:
				answer += fmt.Sprintf("Time step %d: The robber has been at %d,%d.\n", i, column, row)
			}
		}
		if answer == "" {
			answer = "Nothing known.\n"
		}
		fmt.Printf("Robbery #%d:\n%s\n", k, answer)
	}
}
