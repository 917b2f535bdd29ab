//go:build ignore

// Given INPUT, ANSWER and FEEDBACK, plays the well on standard input and output.
package main

import (
	"bufio"
	"fmt"
	"math/bits"
	"os"
	"strconv"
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
	var n, depth int
	must(fmt.Fscan(must(os.Open(os.Args[1])), &n, &depth))
	words := bufio.NewScanner(os.Stdin)
	words.Split(bufio.ScanWords)
	next := func() string {
		if !words.Scan() {
			refuse("the output ends before the depth is given")
		}
		return words.Text()
	}
	fmt.Println(n)
	for left := bits.Len(uint(n - 1)); ; left-- {
		sign := next()
		x, err := strconv.Atoi(next())
		switch {
		case err != nil || x < 1 || x > n || sign != "?" && sign != "!":
			refuse("want ? or !, and a depth from 1 to %d", n)
		case sign == "!" && x != depth:
			refuse("the depth is %d, not %d", depth, x)
		case sign == "!" && words.Scan():
			refuse("there is output after the depth")
		case sign == "!":
			os.Exit(42)
		case left == 0:
			refuse("the line is lowered too often")
		case x >= depth:
			fmt.Println("wet")
		default:
			fmt.Println("dry")
		}
	}
}
