//go:build ignore

// Given N and SEED, prints an input with N numbers.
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
	numbers := make([]string, n)
	for i := range numbers {
		numbers[i] = strconv.Itoa(r.IntN(1e9 + 1))
	}
	fmt.Printf("%d\n%s\n", n, strings.Join(numbers, " "))
}
