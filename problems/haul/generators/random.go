//go:build ignore

// Given N, K, HEAVIEST and SEED, prints N blocks for K trips.
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

func main() {
	var n, k, heaviest int
	var seed uint64
	fmt.Sscan(strings.Join(os.Args[1:], " "), &n, &k, &heaviest, &seed)
	r := rand.New(rand.NewPCG(seed, 0))
	weights := make([]string, n)
	for i := range weights {
		weights[i] = strconv.Itoa(1 + r.IntN(heaviest))
	}
	fmt.Printf("%d %d\n%s\n", n, k, strings.Join(weights, " "))
}
