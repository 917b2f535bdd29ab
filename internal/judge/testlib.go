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

	"quarry/internal/base/unit"
)

// testlibKept is enough of standard error for the longest message that testlib prints.
const testlibKept = 40 << 10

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

// plainResults has each first words of a result line with the statuses that go with them: the usual one,
// and then those of builds for ejudge, Contester and DOMjudge.
var plainResults = map[string]struct {
	kind     resultKind
	statuses []int
}{
	"ok":                  {saysOK, []int{0, 0xAC, 42}},
	"wrong answer":        {saysWrong, []int{1, 5, 0xAB, 43}},
	"wrong output format": {saysWrong, []int{2, 4, 0xAA, 43}},
	"unexpected eof":      {saysWrong, []int{8, 43}},
	"FAIL":                {saysFail, []int{3, 6, 0xA3}},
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
	crashSigns = regexp.MustCompile(
		`(?m)^(Traceback \(most recent call last\)|Exception in thread|Unhandled [Ee]xception|goroutine \d+ \[|Node\.js v\d)`)
)

// parseResult reads a match of resultWords, and reports whether it explains the exit status.
func parseResult(match []string, status int) (result testlibResult, explains bool) {
	words, partial, points := match[1], match[2], match[3]
	switch {
	case partial != "":
		n, _ := strconv.Atoi(partial) // it has at most nine digits
		return testlibResult{saysPartial, big.NewRat(int64(n), 1)}, status == n%256 || status == (n+testsysBase)%256
	case strings.HasPrefix(points, "points_info="):
		return testlibResult{kind: saysPoints}, status == pointsStatus
	case points != "":
		number, ok := unit.ParseDecimal(points)
		return testlibResult{saysPoints, number}, ok && number.Sign() >= 0 && status == pointsStatus
	}
	plain := plainResults[words]
	return testlibResult{kind: plain.kind}, slices.Contains(plain.statuses, status)
}

// explanations lists the results in standard error that go with the exit status.
func explanations(pattern *regexp.Regexp, stderr string, status int) (results []testlibResult) {
	for _, match := range pattern.FindAllStringSubmatch(stderr, -1) {
		if result, explains := parseResult(match, status); explains {
			results = append(results, result)
		}
	}
	return results
}

// readTestlib works out how a testlib program ended. If that was with no result, the complaint
// follows the program's outcome in a sentence.
func readTestlib(status int, stderr string) (result testlibResult, complaint string) {
	lines := explanations(resultLine, stderr, status)
	glued := explanations(gluedResult, stderr, status)
	switch {
	case len(lines) > 0:
		result = lines[len(lines)-1]
	case len(glued) > 0:
		result = glued[0]
		if slices.ContainsFunc(glued, func(other testlibResult) bool { return !other.equals(result) }) {
			return result, ", and its result cannot be told from what it printed before that; end such lines with a newline"
		}
	case strings.Contains(stderr, "See file to check exit message"):
		return result, ", and took one of its output_validator_args for a report file; testlib knows only --group and --testset"
	case resultLine.MatchString(stderr):
		return result, ", which does not go with the result that it printed"
	case crashSigns.MatchString(stderr):
		return result, ", after a crash"
	default:
		result.kind = kindByStatusAlone(status)
	}
	if result.kind == saysFail {
		return result, ", which is how testlib reports a failure of its own"
	}
	return result, ""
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
