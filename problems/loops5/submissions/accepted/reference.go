//go:build ignore

package main

func Puzzle(a, b int) int {
	count, carry := 0, 0
	for a+b > 0 {
		carry = (a%10 + b%10 + carry) / 10
		count += carry
		a /= 10
		b /= 10
	}
	return count
}
