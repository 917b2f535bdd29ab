package verify_test

import (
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

func quietly(int, int, i18n.Message) {}

// equivalent lists the mutants of the bundled secrets that differ on no input.
var equivalent = map[string][]string{
	"bop0002": {"9: 100 becomes 101"},                     // no product reaches a power of 101
	"bop0003": {"11: 12 becomes 13", "11: 12 becomes 13"}, // a larger array
	"poyang3": {"6: 0 becomes -1"},                        // every height is above both
	"poyang4": {"9: 1 becomes 2"},                         // any negative number is a mark
	"poyang6": {"8: <= becomes <"},                        // taking the 1 from a power of ten leaves 0
}

func TestBundledPackagesAreSoundAndCatchEveryMutantThatDiffers(t *testing.T) {
	engine := testenv.Engine(t, "")
	slugs := problems.Slugs()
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
			}
			p.Limits.Time /= 4 // some mutants never end
			mutants := testenv.Must(verify.Mutate(t.Context(), slot, pkg, p, quietly))(t)
			var survivors []string
			for _, m := range mutants.Survivors {
				survivors = append(survivors, fmt.Sprintf("%d: %s", m.Line, m.Change))
			}
			if mutants.Caught < 5 || !slices.Equal(survivors, equivalent[slug]) {
				t.Errorf("caught %d of %d mutants, leaving %q; want only %q left", mutants.Caught, mutants.Tried, survivors, equivalent[slug])
			}
		})
	}
}
