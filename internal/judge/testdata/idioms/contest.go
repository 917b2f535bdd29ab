package main

import (
	"bufio"
	. "fmt"
	"math"
	"math/big"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

func init() { debug.SetGCPercent(-1) }

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var a, b int
	Fscanln(in, &a, &b)
	line, _ := in.ReadString('\n')
	sums := make(chan int)
	go func() { sums <- slices.Max([]int{a + b, min(a, b), time.Now().Year() / 9999}) }()
	modulus := new(big.Int).Exp(big.NewInt(10), big.NewInt(9), nil)
	for range 7 {
		modulus.Add(modulus, big.NewInt(1))
	}
	Fprintf(out, "%d\n%s 再见\n%.2f %v\n", <-sums, strings.TrimSpace(line), math.Pi, modulus)
}
