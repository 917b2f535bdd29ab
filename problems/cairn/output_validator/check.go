//go:build ignore

// Given INPUT, ANSWER and FEEDBACK, accepts any lucky cairn on standard input. It has no use for the answer.
package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func refuse(format string, args ...any) {
	fmt.Fprintf(must(os.Create(os.Args[3]+"judgemessage.txt")), format+"\n", args...)
	os.Exit(43)
}

func main() {
	weights := strings.Fields(string(must(os.ReadFile(os.Args[1]))))[1:]
	output := strings.Fields(string(must(io.ReadAll(os.Stdin))))
	if len(output) < 2 || output[0] != strconv.Itoa(len(output)-1) {
		refuse("want a positive count, and then that many stones")
	}
	taken, total := map[int]bool{}, 0
	for _, word := range output[1:] {
		stone, err := strconv.Atoi(word)
		if err != nil || stone < 1 || stone > len(weights) {
			refuse("there is no stone %.20q", word)
		} else if taken[stone] {
			refuse("stone %d is taken twice", stone)
		}
		taken[stone] = true
		total += must(strconv.Atoi(weights[stone-1]))
	}
	if total%len(weights) != 0 {
		refuse("the weight %d is not a multiple of %d", total, len(weights))
	}
	os.Exit(42)
}
