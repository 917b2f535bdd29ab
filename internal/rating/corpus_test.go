package rating

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fitted names the bundled puzzles on whose tight solutions the factors are fitted. Their versions in
// the languages that no puzzle takes are in testdata/corpus with the algorithms that check the fit.
var fitted = map[string]string{"rank": "bop0001", "mean": "bop0002", "maze": "bop0003", "brackets": "bop0004"}

// corpus returns sources by algorithm and then by syntax.
func corpus(t testing.TB) map[string]map[string]string {
	t.Helper()
	paths, err := filepath.Glob("testdata/corpus/*/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("corpus: %d files, error %v", len(paths), err)
	}
	sources := map[string]map[string]string{}
	for _, path := range paths {
		algorithm := filepath.Base(filepath.Dir(path))
		if sources[algorithm] == nil {
			sources[algorithm] = map[string]string{}
		}
		syntax, _, _ := strings.Cut(filepath.Base(path), ".")
		sources[algorithm][syntax] = readFile(t, path)
	}
	for algorithm, slug := range fitted {
		dir := "../../problems/" + slug + "/submissions/accepted/"
		sources[algorithm]["go"] = copyOf(t, "go", readFile(t, dir+"reference.go"), InPuzzle)
		for ext, syntax := range map[string]string{"go": "go", "cpp": "cpp", "java": "java", "cs": "csharp", "py": "python", "js": "javascript"} {
			if source, err := os.ReadFile(dir + "tight." + ext); err == nil {
				sources[algorithm][syntax] = string(source)
			}
		}
	}
	for algorithm, bySyntax := range sources {
		if len(bySyntax) != len(languages) {
			t.Fatalf("%s is in %d syntaxes, want %d", algorithm, len(bySyntax), len(languages))
		}
	}
	return sources
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

type fataler interface {
	Helper()
	Fatal(...any)
}

// mustSize counts every declaration.
func mustSize(t fataler, syntax, source string) int {
	t.Helper()
	return mustMeasure(t, syntax, source, InDriver).Size()
}

func mustMeasure(t fataler, syntax, source string, start Start) *Measurement {
	t.Helper()
	m, err := Measure(syntax, source, start)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// The fit is the geometric mean of the ratios to Go, to the nearest 5 percent.
func TestFactorsMatchTheCorpus(t *testing.T) {
	sources := corpus(t)
	for _, syntax := range Syntaxes() {
		sum, sizes := 0.0, map[string]int{}
		for algorithm, bySyntax := range sources {
			sizes[algorithm] = mustSize(t, syntax, bySyntax[syntax])
			if fitted[algorithm] != "" {
				sum += math.Log(float64(sizes[algorithm]) / float64(mustSize(t, "go", bySyntax["go"])))
			}
		}
		fit := 100 * math.Exp(sum/float64(len(fitted)))
		t.Logf("%-10s %5.1f%% %v", syntax, fit, sizes)
		if got, want := Factor(syntax), 5*int(math.Round(fit/5)); got != want {
			t.Errorf("Factor(%q) = %d, want %d", syntax, got, want)
		}
	}
}

func TestSameAlgorithmEarnsSameStars(t *testing.T) {
	for algorithm, bySyntax := range corpus(t) {
		pars, err := Pars(0, []Solution{{"go", bySyntax["go"], InDriver, true}})
		if err != nil {
			t.Fatal(err)
		}
		for syntax, source := range bySyntax {
			if size := mustSize(t, syntax, source); Stars(size, pars[syntax].Size) != 3 {
				t.Errorf("%s in %s: size %d against par %d, want three stars", algorithm, syntax, size, pars[syntax].Size)
			}
		}
	}
}

// Each syntax stands in for a language that has no rules of its own.
func TestGenericMeasureIsFairToTheCorpus(t *testing.T) {
	sum, count, stars := 0.0, 0.0, map[int]int{}
	for algorithm, bySyntax := range corpus(t) {
		reference := mustSize(t, "go", bySyntax["go"])
		par := ParFor(map[string]Par{"go": {reference, OriginMeasured}}, Generic)
		for syntax, source := range bySyntax {
			size := mustSize(t, Generic, source)
			sum += math.Log(float64(size) / float64(reference))
			count++
			stars[Stars(size, par.Size)]++
			if Stars(size, par.Size) == 1 {
				t.Errorf("%s in %s: size %d against par %d earns one star", algorithm, syntax, size, par.Size)
			}
		}
	}
	fit := 100 * math.Exp(sum/count)
	t.Logf("%-10s %5.1f%%, programs by stars: %v", Generic, fit, stars)
	if got, want := Factor(Generic), 5*int(math.Round(fit/5)); got != want {
		t.Errorf("Factor(%q) = %d, want %d", Generic, got, want)
	}
}

func TestLongWindedAnswerEarnsOneStar(t *testing.T) {
	pars, err := Pars(0, []Solution{{"go", corpus(t)["brackets"]["go"], InDriver, true}})
	if err != nil {
		t.Fatal(err)
	}
	size := mustSize(t, "csharp", readFile(t, "../../problems/bop0004/submissions/accepted/long.cs"))
	if got := Stars(size, pars["csharp"].Size); got != 1 {
		t.Errorf("size %d against par %d earns %d stars, want 1", size, pars["csharp"].Size, got)
	}
}

func TestProgramInsideEvalLosesStars(t *testing.T) {
	wrappers := map[string][2]string{"python": {"exec('''", "''')"}, "javascript": {"eval(`", "`)"}}
	for algorithm, bySyntax := range corpus(t) {
		for syntax, w := range wrappers {
			par := mustSize(t, syntax, bySyntax[syntax])
			squeezed := strings.Join(strings.Fields(bySyntax[syntax]), "")
			if size := mustSize(t, syntax, w[0]+squeezed+w[1]); Stars(size, par) == 3 {
				t.Errorf("%s in %s: size %d inside eval earns three stars against par %d", algorithm, syntax, size, par)
			}
		}
	}
}
