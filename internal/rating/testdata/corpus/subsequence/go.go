package main

func Puzzle(a, b string) int {
	var t [99][99]int
	for i, x := range a {
		for j, y := range b {
			t[i+1][j+1] = max(t[i][j+1], t[i+1][j])
			if x == y {
				t[i+1][j+1] = t[i][j] + 1
			}
		}
	}
	return t[len(a)][len(b)]
}
