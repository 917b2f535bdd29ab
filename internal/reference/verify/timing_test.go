package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"quarry/internal/testenv"
)

// burning takes some CPU time on test 2, however fast the host is, and then prints an expression of n.
func burning(seconds float64, prints string) string {
	return fmt.Sprintf("#include <stdio.h>\n#include <time.h>\n"+
		"int main(void) { int n; scanf(\"%%d\", &n); while (n == 2 && clock() < %v * CLOCKS_PER_SEC); printf(\"%%d\", %s); }", seconds, prints)
}

func TestEverySolutionThatMustNotTimeOutBoundsADerivedLimit(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	base := files{"problem.yaml": currentFormat + "limits: {time_resolution: 0.25}", "submissions/accepted/fast.c": burning(0, "2 * n")}
	const wrong, rules = "submissions/wrong_answer/slow.c", "submissions/submissions.yaml"
	for name, c := range map[string]struct {
		layer files
		want  int64
	}{
		"a wrong one":           {files{wrong: burning(0.15, "0")}, 500},
		"unless it opts out":    {files{wrong: burning(0.15, "0"), rules: "wrong_answer/slow.c: {use_for_time_limit: false}"}, 250},
		"one that may time out": {files{"submissions/rejected/slow.c": burning(0.15, "0")}, 250},
		"unless it opts in":     {files{"submissions/rejected/slow.c": burning(0.15, "0"), rules: "rejected: {use_for_time_limit: lower}"}, 500},
		"on the tests named":    {files{"submissions/rejected/slow.c": burning(0.15, "0"), rules: "rejected: {secret/2: {permitted: [WA]}}"}, 500},
		"and on no others":      {files{"submissions/rejected/slow.c": burning(0.15, "0"), rules: "rejected: {secret/3: {permitted: [WA]}}"}, 250},
		"but not in the legacy": {files{wrong: burning(0.15, "0"), "problem.yaml": "limits: {time_resolution: 0.25}"}, 250},
	} {
		if _, report := check(t, slot, base, c.layer); !report.Sound || report.TimeLimitMS != c.want {
			t.Errorf("%s: got %d ms, want %d; faults %v", name, report.TimeLimitMS, c.want, report.Errors)
		}
	}
}

func TestALimitMustBeClearOfTheSolutionsOnBothSides(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	const slow, fast = "submissions/time_limit_exceeded/slow.c", "submissions/accepted/fast.c"
	barely := files{fast: burning(0, "2 * n"), slow: burning(0.3, "2 * n")}
	stated := files{"problem.yaml": currentFormat + "limits: {time_limit: 0.25}"}
	derived := files{"problem.yaml": currentFormat + "limits: {time_resolution: 0.25}"}

	_, report := check(t, slot, barely, derived)
	wantNotes(t, report.Errors, slow+": takes only 3")
	_, report = check(t, slot, barely, stated)
	wantWarning(t, report, slow+": takes only 3")
	_, report = check(t, slot, barely, files{"problem.yaml": "name: x", ".timelimit": "0.25", slow: burning(0.4, "2 * n")})
	wantWarning(t, report, slow+": takes only 4")
	_, report = check(t, slot, stated, files{fast: burning(0.14, "2 * n")})
	wantWarning(t, report, fast+": takes 1")

	for name, layer := range map[string]files{
		"far past the limit": {slow: burning(0.5, "2 * n")},
		"asleep":             {slow: "#include <unistd.h>\nint main(void) { sleep(2); }", "problem.yaml": currentFormat + "limits: {time_resolution: 0.25, time_multipliers: {time_limit_to_tle: 7}}"},
		"opted out":          {"submissions/submissions.yaml": "time_limit_exceeded: {use_for_time_limit: false}"},
		"a narrower margin":  {"problem.yaml": currentFormat + "limits: {time_resolution: 0.25, time_multipliers: {time_limit_to_tle: 1.1}}"},
	} {
		if _, report := check(t, slot, barely, derived, layer); !report.Sound || strings.Contains(fmt.Sprint(report.Warnings), "takes") {
			t.Errorf("%s: got faults %v, warnings %v", name, report.Errors, report.Warnings)
		}
	}
}

func TestALegacyWrongSolutionMayAlsoPassADerivedLimit(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	const wrong = "submissions/wrong_answer/slow.c"
	legacy := files{"problem.yaml": "limits: {time_resolution: 0.25}", "submissions/accepted/fast.c": burning(0, "2 * n")}
	_, report := check(t, slot, legacy, files{wrong: burning(0.5, "2")})
	wantWarning(t, report, wrong+": is wrong as promised, but also passes the time limit of 250ms")
	_, report = check(t, slot, legacy, files{wrong: burning(0.5, "2 * n")})
	wantNotes(t, report.Errors, wrong+": is filed under wrong_answer, but gets time_limit")
}
