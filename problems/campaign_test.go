package problems_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"

	"quarry/internal/problem"
	"quarry/problems"
)

func load(t *testing.T, slug string) *problem.Package {
	t.Helper()
	files, _ := problems.Open(slug)
	pkg, err := problem.Load(files)
	if err != nil || len(pkg.Warnings) > 0 {
		t.Fatalf("%s: error %v, package %+v", slug, err, pkg)
	}
	return pkg
}

func slugsOf(sectors []problems.Sector) (slugs []string) {
	for _, sector := range sectors {
		slugs = append(slugs, sector.Slugs...)
	}
	return slugs
}

func TestEveryPuzzleHasOnePlaceInTheCampaignAndAUUIDOfItsOwn(t *testing.T) {
	var puzzles []string
	owners := map[string]string{}
	for _, slug := range problems.Slugs() {
		pkg := load(t, slug)
		if pkg.Kind == problem.Puzzle {
			puzzles = append(puzzles, slug)
		}
		if other, isTaken := owners[pkg.UUID]; isTaken {
			t.Errorf("%s has the uuid of %s", slug, other)
		}
		owners[pkg.UUID] = slug
	}
	for name, slugs := range map[string][]string{
		"Sectors":                       slugsOf(problems.Sectors),
		"Campaign":                      slugsOf(problems.Campaign()),
		"Demonstration and CourseSlugs": append(slugsOf(problems.Demonstration()), problems.CourseSlugs()...),
	} {
		if slices.Sort(slugs); !slices.Equal(slugs, puzzles) {
			t.Errorf("%s has %q, want %q", name, slugs, puzzles)
		}
	}
}

func TestReleasedSectorsKeepTheirIndexes(t *testing.T) {
	for i, want := range []string{"Tutorial", "00 TAIHU", "01 POYANG"} {
		if got := problems.Sectors[i].Name; got != want {
			t.Errorf("sector %d is %q, want %q", i, got, want)
		}
	}
}

func isBilingual(text map[string]string) bool {
	isChinese := func(s string) bool {
		return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	}
	return text["en"] != "" && !isChinese(text["en"]) && isChinese(text["zh"])
}

func TestEveryPuzzleHasAClueAndHintsInBothLanguages(t *testing.T) {
	for _, slug := range slugsOf(problems.Sectors) {
		pkg := load(t, slug)
		if !isBilingual(pkg.Puzzle.Clues) {
			t.Errorf("%s has the clue %q", slug, pkg.Puzzle.Clues)
		}
		if n := len(pkg.Hints); n < 2 || n > 3 {
			t.Errorf("%s has %d hints, want 2 or 3", slug, n)
		}
		for _, hint := range pkg.Hints {
			if !isBilingual(hint) {
				t.Errorf("%s has the hint %q", slug, hint)
			}
		}
	}
}

func TestRepairsAloneBeginFromAProgramInEveryLanguage(t *testing.T) {
	for _, slug := range slugsOf(problems.Sectors) {
		var want []string
		if strings.HasPrefix(slug, "repairs") {
			want = []string{"cpp", "csharp", "go", "java", "javascript", "python"}
		}
		if got := slices.Sorted(maps.Keys(load(t, slug).Starters)); !slices.Equal(got, want) {
			t.Errorf("%s has starters in %q, want %q", slug, got, want)
		}
	}
}

// The course's secrets are run by `make test-campaign`. This much needs no sandbox.
func TestEverySecretCompiles(t *testing.T) {
	positions := token.NewFileSet()
	config := types.Config{Importer: importer.Default()}
	for _, slug := range slugsOf(problems.Sectors) {
		file, err := parser.ParseFile(positions, slug, read(t, slug, "submissions/accepted/reference.go"), 0)
		if err != nil {
			t.Fatal(err)
		}
		checked, err := config.Check("main", positions, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		secret, found := checked.Scope().Lookup("Puzzle").(*types.Func)
		if want := len(load(t, slug).Puzzle.Params); !found || secret.Signature().Params().Len() != want {
			t.Errorf("%s: got the secret %v, want a function Puzzle of %d parameters", slug, secret, want)
		}
	}
}
