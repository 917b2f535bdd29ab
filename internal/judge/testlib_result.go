package judge

// A testlib program ends by printing a result line on standard error, such as "points 0.5 close", and
// exiting. Neither is enough alone. _pc(n) exits with n, so that _pc(0) passes for _ok and _pc(3) for a
// failure, and builds for other judges renumber the statuses. And standard error also has whatever the
// program prints for its author, before the line, and a message of any number of lines after its first words.

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

// testlibResult is one way in which a testlib program can end.
type testlibResult struct {
	kind   resultKind
	number *big.Rat // of partial and points, if there is one
}

type resultKind int

const (
	saysOK resultKind = iota + 1
	saysWrong
	saysFail
	saysPartial
	saysPoints
)

// plainResults maps the first words of a result line to the exit statuses that go with them: the usual
// one, and then those of builds for ejudge, Contester and DOMjudge.
var plainResults = map[string]struct {
	kind     resultKind
	statuses []int
}{
	"ok":                  {kind: saysOK, statuses: []int{0, 0xAC, 42}},
	"wrong answer":        {kind: saysWrong, statuses: []int{1, 5, 0xAB, 43}},
	"wrong output format": {kind: saysWrong, statuses: []int{2, 4, 0xAA, 43}},
	"unexpected eof":      {kind: saysWrong, statuses: []int{8, 43}},
	"FAIL":                {kind: saysFail, statuses: []int{3, 6, 0xA3}},
}

const (
	pointsStatus = 7
	// testsysBase is added to the number of _pc by builds for TestSys.
	testsysBase = 50

	resultWords = `(ok|wrong answer|wrong output format|unexpected eof|FAIL|partially correct \((\d{1,9})\)|` +
		`points (?:message length exceeds \d+, the message is truncated: )?(points_info=\S*|[-+.\deE]+))(?:\s|$)`
)

var (
	resultLine = regexp.MustCompile(`(?m)^` + resultWords)
	// gluedResult follows something that the program printed with no newline.
	gluedResult = regexp.MustCompile(resultWords)
	// crashSigns tell the 1 or 2 with which a runtime ends a crashed program from testlib's own.
	crashSigns = regexp.MustCompile(`(?m)^(Traceback \(most recent call last\)|Exception in thread|` +
		`Unhandled [Ee]xception|goroutine \d+ \[|Node\.js v\d)`)
)

// parseResult reads a match of resultWords, and reports whether it explains the exit status.
func parseResult(match []string, status int) (said testlibResult, explains bool) {
	words, partial, points := match[1], match[2], match[3]
	switch {
	case partial != "":
		n, _ := strconv.Atoi(partial) // It has at most nine digits.
		said = testlibResult{kind: saysPartial, number: big.NewRat(int64(n), 1)}
		return said, status == n%256 || status == (n+testsysBase)%256
	case strings.HasPrefix(points, "points_info="):
		return testlibResult{kind: saysPoints}, status == pointsStatus
	case points != "":
		number, ok := unit.ParseDecimal(points)
		return testlibResult{kind: saysPoints, number: number}, ok && number.Sign() >= 0 && status == pointsStatus
	}
	plain := plainResults[words]
	return testlibResult{kind: plain.kind}, slices.Contains(plain.statuses, status)
}

// resultsExplaining lists the results in standard error that go with the exit status.
func resultsExplaining(status int, pattern *regexp.Regexp, stderr string) []testlibResult {
	var results []testlibResult
	for _, match := range pattern.FindAllStringSubmatch(stderr, -1) {
		if said, explains := parseResult(match, status); explains {
			results = append(results, said)
		}
	}
	return results
}

// readTestlib works out what a testlib program said as it ended. An error says why that cannot be told.
func readTestlib(usage sandbox.Usage, stderr string) (testlibResult, error) {
	if lines := resultsExplaining(usage.ExitCode, resultLine, stderr); len(lines) > 0 {
		return lines[len(lines)-1], nil
	}
	glued := resultsExplaining(usage.ExitCode, gluedResult, stderr)
	var complaint i18n.Message
	switch {
	case len(glued) > 0 && allAgree(glued):
		return glued[0], nil
	case len(glued) > 0:
		complaint = i18n.Say("judge.testlib_result_run_on", "outcome", usage.Outcome())
	case strings.Contains(stderr, "See file to check exit message"):
		complaint = i18n.Say("judge.testlib_took_argument_for_report", "outcome", usage.Outcome())
	case resultLine.MatchString(stderr):
		complaint = i18n.Say("judge.testlib_result_contradicts", "outcome", usage.Outcome())
	case crashSigns.MatchString(stderr):
		complaint = i18n.Say("judge.testlib_crashed", "outcome", usage.Outcome())
	default:
		return testlibResult{kind: kindByStatusAlone(usage.ExitCode)}, nil
	}
	return testlibResult{}, complaint.AsError()
}

func allAgree(results []testlibResult) bool {
	return !slices.ContainsFunc(results, func(other testlibResult) bool { return !other.equals(results[0]) })
}

func (r testlibResult) equals(other testlibResult) bool {
	if r.number == nil || other.number == nil {
		return r == other
	}
	return r.kind == other.kind && r.number.Cmp(other.number) == 0
}

// kindByStatusAlone is for an interactor that returns from main, or a program that only imitates testlib.
func kindByStatusAlone(status int) resultKind {
	switch status {
	case 0:
		return saysOK
	case 1, 2, 4, 8:
		return saysWrong
	}
	return saysFail
}
