//go:build ignore

package main

import "fmt"

func main() {
	low, high := 1, 0
	fmt.Scan(&high)
	for low < high {
		middle, reply := (low+high)/2, ""
		fmt.Println("?", middle)
		if fmt.Scan(&reply); reply == "wet" {
			high = middle
		} else {
			low = middle + 1
		}
	}
	fmt.Println("!", low)
}
