// Package problems holds the problem packages that are bundled with Quarry.
//
// Each folder here is an ICPC 2025-09 package named for its slug. To bundle
// another, add its folder to the embed patterns below, and start each of its Go
// files with an "ignore" build constraint to keep them out of this module. A
// puzzle also needs its place in a sector, in campaign.go.
package problems

import (
	"embed"
	"io/fs"
	"slices"
)

//go:embed ring robbery cairn haul plumb bop* poyang* tutorial*
//go:embed arithmetic* conditions* loops* strings* arrays* grids* recursion* repairs*
var bundled embed.FS

// Slugs returns the slug of every bundled problem, in alphabetical order.
func Slugs() []string {
	entries, _ := bundled.ReadDir(".") // An embed.FS always has a root.
	slugs := make([]string, len(entries))
	for i, entry := range entries {
		slugs[i] = entry.Name()
	}
	return slugs
}

// Open returns the files of a bundled problem, with problem.yaml at the root.
// It reports false if no bundled problem has that slug.
func Open(slug string) (fs.FS, bool) {
	if !slices.Contains(Slugs(), slug) {
		return nil, false
	}
	files, err := fs.Sub(bundled, slug)
	return files, err == nil
}
