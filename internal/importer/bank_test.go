package importer

import (
	"fmt"
	"strings"
	"testing"
)

func (b bench) bank(upload files, options BankOptions) (contest string, problems []Converted) {
	b.Helper()
	bank, err := OpenBank(b.Context(), b.cache, b.tree(upload), options)
	if err != nil {
		b.Fatal(err)
	}
	for converted, err := range bank.Convert() {
		if err != nil {
			b.Fatal(err)
		}
		problems = append(problems, converted)
	}
	return bank.Contest, problems
}

func packagesIn(dirs string) files {
	all := files{}
	for dir := range strings.FieldsSeq(dirs) {
		all = with(all, files{dir + "/problem.yaml": "", dir + "/data/secret/1.in": dir, dir + "/data/secret/1.ans": "1"})
	}
	return all
}

func TestABankIsInItsContestsOrderOrElseByItsPaths(t *testing.T) {
	const index = `<contest><names><name value="Final"/></names><problems><problem url="https://example.org/p/c"/>
		<problem url="https://example.org/p/gone"/><problem url="https://example.org/p/a"/></problems></contest>`
	task := lemon(`"comparisonMode": 1`, lemonCase(5, `"1.in"`, `"1.out"`))
	// A problem of the contest has a *, and one that is refused a !.
	for want, upload := range map[string]files{
		": 1 2 10":              packagesIn("10 2 1"),
		"Final: c* gone*! a* b": with(packagesIn("x/problems/a x/problems/b x/problems/c"), files{"x/contest.xml": index}),
		": a b contest!":        with(packagesIn("problems/a problems/b"), files{"contest.xml": index[:50]}),
		": p":                   {"p-7$linux.zip": zipped(t, polygon("<test/>", "", polygonChecker))},
		": a b":                 with(packagesIn("a b"), files{"contest.xml": "a log of some contest"}),
		"决赛: b* a* skel":        with(packagesIn("a b skel"), files{"problems.yaml": "- {id: b, label: A}\n- {id: a}", "contest.yaml": "name: 决赛"}),
		"sent.zip: b* b-2*! a":  with(packagesIn("a b"), files{"problems.yaml": "- id: b\n- id: b"}),
		"Mock: sum*":            with(pairs("data/", "1"), files{"a.cdf": strings.Replace(task, "{", `{"contestTitle": "Mock",`, 1)}),
	} {
		got, problems := newBench(t).bank(upload, BankOptions{Name: "sent.zip"})
		got += ":"
		for _, p := range problems {
			got += " " + p.Slug
			if p.InContest {
				got += "*"
			}
			if len(p.Errors) > 0 {
				got += "!"
			}
		}
		if got != want {
			t.Errorf("got %q, want %q: %v", got, want, problems)
		}
	}
}

func TestAFingerprintFollowsTheProblemAndNotItsName(t *testing.T) {
	b := newBench(t)
	item := func(input string) string {
		return fpsLimits + "<test_input>" + input + "</test_input><test_output>o</test_output>"
	}
	_, first := b.bank(files{"a.xml": fps(item("1"), item("1"), item("2"))}, BankOptions{})
	_, again := b.bank(files{"a (1).xml": fps(item("2"), item("1"))}, BankOptions{})
	_, prefixed := b.bank(files{"a.xml": fps(item("1"))}, BankOptions{Prefix: "old-"})
	numbers := map[string]int{}
	var got []string
	for _, p := range append(append(first, again...), prefixed...) {
		if numbers[p.Fingerprint] == 0 {
			numbers[p.Fingerprint] = len(numbers) + 1
		}
		got = append(got, fmt.Sprint(p.Slug, "=", numbers[p.Fingerprint]))
	}
	if want := "a-1=1 a-2=2 a-3=3 a-1-1=3 a-1-2=1 old-a-1=4"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
