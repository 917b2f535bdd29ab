//go:build ignore

// Of the n+1 prefix sums two leave the same remainder, and the stones between them are a cairn.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, weight, sum int
	fmt.Fscan(in, &n)
	seen := map[int]int{0: 0}
	for last := 1; ; last++ {
		fmt.Fscan(in, &weight)
		sum = (sum + weight) % n
		if before, ok := seen[sum]; ok {
			fmt.Println(last - before)
			for stone := before + 1; stone <= last; stone++ {
				fmt.Println(stone)
			}
			return
		}
		seen[sum] = last
	}
}
