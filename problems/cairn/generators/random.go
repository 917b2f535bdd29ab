//go:build ignore

// Given N and SEED, prints N stones.
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	seed, _ := strconv.ParseUint(os.Args[2], 10, 64)
	r := rand.New(rand.NewPCG(seed, 0))
	weights := make([]string, n)
	for i := range weights {
		weights[i] = strconv.Itoa(1 + r.IntN(1e9))
	}
	fmt.Printf("%d\n%s\n", n, strings.Join(weights, " "))
}
