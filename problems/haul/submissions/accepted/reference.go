//go:build ignore

// A larger cart never needs more trips, so search on the capacity, and fill each trip greedily.
package main

import (
	"bufio"
	"fmt"
	"os"
	"sort"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, k int
	fmt.Fscan(in, &n, &k)
	weights := make([]int, n)
	for i := range weights {
		fmt.Fscan(in, &weights[i])
	}
	fmt.Println(sort.Search(1<<50, func(capacity int) bool {
		trips, load := 1, 0
		for _, weight := range weights {
			if weight > capacity {
				return false
			} else if load += weight; load > capacity {
				trips, load = trips+1, weight
			}
		}
		return trips <= k
	}))
}
