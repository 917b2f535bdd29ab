package main

import "fmt"

func main() {
	var n, count int
	fmt.Scan(&n)
	crossed := make([]bool, n)
	for i := 2; i < n; i++ {
		if !crossed[i] {
			count++
			for j := i; j < n; j += i {
				crossed[j] = true
			}
		}
	}
	fmt.Println(count)
}
