package main

import (
	"fmt"
	"math/big"
	"slices"
)

var kept, garbage []byte

func main() {
	kept = slices.Repeat([]byte{1}, 150<<20)
	for range 100 {
		garbage = slices.Repeat([]byte{2}, 4<<20)
	}
	fmt.Println(big.NewInt(int64(min(42, len(kept)))))
}
