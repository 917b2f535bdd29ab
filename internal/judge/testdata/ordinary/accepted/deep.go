//go:build ignore

package main

import "fmt"

func down(n int) int {
	if n == 0 {
		return 42
	}
	return down(n-1) ^ n>>40
}

func main() { fmt.Println(down(4000000)) }
