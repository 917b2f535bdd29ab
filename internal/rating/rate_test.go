package rating

import (
	"errors"
	"strconv"
	"strings"
	"testing"
)

func TestACopyIsJudgedOnlyWhenStarsDependOnIt(t *testing.T) {
	const par = 10 // for three stars up to 16, and two up to 48
	const plain = "int main() { return 1; }\n"
	comment := "// " + strings.Repeat("remark ", 50) + "\n"
	helper := func(size int) string { return "int helper() { " + strings.Repeat("x; ", size-1) + "}\n" }
	long := "int main() { " + strings.Repeat("x; ", 60) + "}\n"
	name := strings.Repeat("name", 60)
	for _, c := range []struct {
		name, source string
		needs        string // what a copy must have to be accepted
		judgings     int
		size         int
		charge       Charge
	}{
		{"a plain program", plain, "", 0, 2, NoCharge},
		{"a little of each", "// remark\n" + helper(5) + plain, "helper", 0, 2, NoCharge},
		{"one star in any case", comment + helper(30) + long, "remark", 0, 60, NoCharge},
		{"much of each", comment + helper(30) + plain, "", 1, 2, NoCharge},
		{"unused code that earns no star is left in", comment + helper(5) + plain, "helper", 1, 2, NoCharge},
		{"code that is used after all", comment + helper(30) + plain, "helper", 2, 32, ForUnused},
		{"the same, at one star either way", comment + helper(60) + plain, "helper", 1, 62, ForUnused},
		{"a name that is read", comment + "int main() { " + name + "; }", name, 1, 61, ForAllCode},
		{"a comment that is read", comment + plain, "remark", 1, 91, ForAllText},
		{"the same, with unused code", comment + helper(30) + plain, "remark", 2, 121, ForAllText},
	} {
		judgings := 0
		size, charge, err := mustMeasure(t, "c", c.source, InMain).Rate(par, func(written Copy) (bool, error) {
			judgings++
			return strings.Contains(written.Source, c.needs), nil
		})
		if err != nil || judgings != c.judgings || size != c.size || charge != c.charge {
			t.Errorf("%s: got %d judgings, size %d, charge %d and error %v, want %d, %d and %d",
				c.name, judgings, size, charge, err, c.judgings, c.size, c.charge)
		}
	}
}

func TestAFailureToJudgeACopyIsNoRating(t *testing.T) {
	broken := errors.New("broken")
	m := mustMeasure(t, "python", "1 # "+strings.Repeat("remark ", 50), InMain)
	if _, _, err := m.Rate(10, func(Copy) (bool, error) { return false, broken }); !errors.Is(err, broken) {
		t.Errorf("got error %v, want %v", err, broken)
	}
}

func TestAGuessedCommentThatIsCodeDoesNotCostTheRealOnes(t *testing.T) {
	m := mustMeasure(t, Generic, "-- "+strings.Repeat("remark ", 50)+"\nprint(a // b)", InMain)
	size, _, err := m.Rate(10, func(written Copy) (bool, error) { return strings.Contains(written.Source, "b)"), nil })
	if err != nil || Stars(size, 10) != 3 {
		t.Errorf("got size %d and error %v, want three stars", size, err)
	}
}

func TestStringsThatArePlainlyRunCostOneAByte(t *testing.T) {
	text := strconv.Quote(strings.Repeat("x+1;", 100))
	for _, c := range []struct {
		syntax, source string
		runs           bool
	}{
		{"python", "exec(TEXT)", true},
		{"python", "def eval(s): 1\neval(TEXT)", false},
		{"python", "tree.eval(TEXT)", false},
		{"javascript", "Function(TEXT)()", true},
		{"javascript", "import vm from 'vm'; f(TEXT)", true},
		{"c", "int main() { asm(TEXT); }", true},
		{"c", "int main() { system(TEXT); }", true},
		{"c", `int main() { system("pause"); f(TEXT); }`, false},
		{"c", "void unused() { asm(1); } int main() { f(TEXT); }", false},
		{"go", `package main; import "os/exec"; func main() { exec.Command(TEXT) }`, true},
		{"java", "new ProcessBuilder(TEXT);", true},
		{"csharp", "Process.Start(TEXT);", true},
		{"rust", "asm!(TEXT)", true},
		{Generic, "eval TEXT", true},
	} {
		size := mustMeasure(t, c.syntax, strings.ReplaceAll(c.source, "TEXT", text), InMain).Size()
		if runs := size >= 400; runs != c.runs {
			t.Errorf("%s: %q has size %d", c.syntax, c.source, size)
		}
	}
}

// Stored pars were measured by measure 2. The file has the size that it gave to each of these programs.
func TestNoProgramEarnsLessThanUnderMeasure2(t *testing.T) {
	oldStars := func(size, par int) int {
		switch {
		case size <= max(par*8/5, par+4):
			return 3
		case size <= max(par*12/5, par+10):
			return 2
		}
		return 1
	}
	for line := range strings.Lines(readFile(t, "testdata/measure2.txt")) {
		fields := strings.Fields(line)
		syntax, path := fields[1], fields[2]
		oldSize, err := strconv.Atoi(fields[0])
		if err != nil {
			t.Fatal(err)
		}
		// Even if all that seems unused turns out to be needed.
		m := mustMeasure(t, syntax, readFile(t, path), InMain)
		size := m.price(concessions{prose: true, names: true, strings: true})
		for par := 1; par <= oldSize; par++ {
			if got, had := Stars(size, par), oldStars(oldSize, par); got < had {
				t.Fatalf("%s at par %d: size %d earns %d stars, and size %d earned %d", path, par, size, got, oldSize, had)
			}
		}
	}
}
