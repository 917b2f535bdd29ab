package verify_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/hunt"
	"quarry/internal/problem"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/problems"
)

var wholeCampaign = flag.Bool("campaign", false, "also verify the course's puzzles, as `make test-campaign` does")

func quietly(int, int, i18n.Message) {}

// equivalent lists the mutants of the bundled secrets that differ on no input.
var equivalent = map[string][]string{
	"bop0002": {"9: 100 becomes 101"},                     // no product reaches a power of 101
	"bop0003": {"11: 12 becomes 13", "11: 12 becomes 13"}, // a larger array
	"poyang3": {"6: 0 becomes -1"},                        // every height is above both
	"poyang4": {"9: 1 becomes 2"},                         // any negative number is a mark
	"poyang6": {"8: <= becomes <"},                        // taking the 1 from a power of ten leaves 0

	"arithmetic5": {"6: 100 becomes 99", "6: 100 becomes 99"},                                  // the same quotient, for valid inputs
	"arrays2":     {"6: 0 becomes -1"},                                                         // the first step raises it to 0
	"arrays4":     {"9: 0 becomes -1", "16: 0 becomes -1"},                                     // equals no number either
	"conditions2": {"6: > becomes >=", "6: 10 becomes 9", "9: > becomes >=", "9: 3 becomes 2"}, // the pieces meet
	"conditions5": {"13: + becomes -", "13: + becomes -", "13: + becomes -"},                   // the same parity
	"loops3":      {"7: 0 becomes 1"},                                                          // a last factor of 1
	"loops5":      {"7: 0 becomes 1"},                                                          // a last step that counts nothing
	"repairs1":    {"7: 1 becomes 2"},                                                          // the first step repeats the start
	"strings2":    {"6: ' ' becomes '!'"},                                                      // neither is a letter
}

func TestBundledPackagesAreSoundAndCatchEveryMutantThatDiffers(t *testing.T) {
	engine := testenv.Engine(t, "")
	slugs := problems.CoreSlugs()
	if *wholeCampaign {
		slugs = problems.Slugs()
	}
	slices.Reverse(slugs) // the slowest first
	for _, slug := range slugs {
		t.Run(slug, func(t *testing.T) {
			t.Parallel()
			slot := testenv.Slot(t, engine)
			files, _ := problems.Open(slug)
			pkg := testenv.Must(problem.Load(files))(t)
			p, report, err := verify.Package(t.Context(), slot, pkg, quietly)
			if tabulable := slug == "bop0004"; err != nil || !report.Sound || len(report.Solutions) != len(pkg.Solutions) ||
				tabulable != strings.Contains(fmt.Sprint(report.Warnings), "only 9 inputs") || !tabulable && len(report.Warnings) > 0 {
				t.Fatalf("error %v, faults %v, warnings %v", err, report.Errors, report.Warnings)
			}
			if p.Kind != problem.Puzzle {
				return
			}
			for _, s := range report.Solutions {
				if s.Verdict == result.Accepted && s.InputsTried < hunt.MinInputs && slug != "bop0004" {
					t.Errorf("%s was accepted after %d inputs", s.Path, s.InputsTried)
				}
				if strings.Contains(s.Path, "/tight.") && s.Rating != 3 || strings.Contains(s.Path, "/long.") && s.Rating != 1 {
					t.Errorf("%s has %d stars", s.Path, s.Rating)
				}
				if strings.Contains(s.Path, "/plain.") && s.Rating < 2 {
					t.Errorf("%s, a beginner's fair solution, has %d stars", s.Path, s.Rating)
				}
			}
			p.Limits.Time /= 4 // some mutants never end
			mutants := testenv.Must(verify.Mutate(t.Context(), slot, pkg, p, quietly))(t)
			var survivors []string
			for _, m := range mutants.Survivors {
				survivors = append(survivors, fmt.Sprintf("%d: %s", m.Line, m.Change))
			}
			enough := 5
			if slices.Contains(problems.CourseSlugs(), slug) {
				enough = 1 // some of its secrets have hardly an operator to change
			}
			if mutants.Caught < enough || !slices.Equal(survivors, equivalent[slug]) {
				t.Errorf("caught %d of %d mutants, leaving %q; want only %q left", mutants.Caught, mutants.Tried, survivors, equivalent[slug])
			}
		})
	}
}
