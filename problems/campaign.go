package problems

import "slices"

// Sector is a group of puzzles, in the order in which they are meant to be played.
type Sector struct {
	Name  string
	Slugs []string
}

var (
	tutorial = []Sector{
		{"Tutorial", []string{"tutorial1", "tutorial2"}},
	}
	course = []Sector{
		{"Arithmetic", []string{"arithmetic1", "arithmetic2", "arithmetic3", "arithmetic4", "arithmetic5"}},
		{"Conditions", []string{"conditions1", "conditions2", "conditions3", "conditions4", "conditions5"}},
		{"Loops", []string{"loops1", "loops2", "loops3", "loops4", "loops5"}},
		{"Strings", []string{"strings1", "strings2", "strings3", "strings4", "strings5"}},
		{"Arrays", []string{"arrays1", "arrays2", "arrays3", "arrays4"}},
		{"Grids", []string{"grids1", "grids2", "grids3", "grids4"}},
		{"Recursion", []string{"recursion1", "recursion2", "recursion3", "recursion4"}},
		{"Repairs", []string{"repairs1", "repairs2", "repairs3", "repairs4"}},
	}
	lakes = []Sector{
		{"00 TAIHU", []string{"bop0001", "bop0002", "bop0003", "bop0004"}},
		{"01 POYANG", []string{"poyang1", "poyang2", "poyang3", "poyang4", "poyang5", "poyang6"}},
	}
)

// Sectors lists the bundled puzzles. A sector keeps its index from one release to the next, so new ones
// go last. Campaign has them in the order of play.
var Sectors = slices.Concat(tutorial, lakes, course)

// Campaign returns every sector, in the order in which a newcomer should play them.
func Campaign() []Sector { return slices.Concat(tutorial, course, lakes) }

// Demonstration returns the sectors of the demonstration contest, none of which is in the course.
func Demonstration() []Sector { return slices.Concat(tutorial, lakes) }

// CourseSlugs returns the puzzles of the sectors that follow a first programming course, in the order of
// play. A site is ready without them, and builds them when it has nothing else to do.
func CourseSlugs() []string {
	var slugs []string
	for _, sector := range course {
		slugs = append(slugs, sector.Slugs...)
	}
	return slugs
}

// CoreSlugs returns the rest of Slugs: the problems that a site builds before it is ready.
func CoreSlugs() []string {
	later := CourseSlugs()
	return slices.DeleteFunc(Slugs(), func(slug string) bool { return slices.Contains(later, slug) })
}
