package access

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/contest"
	"quarry/internal/result"
)

var disclosureNames = map[Disclosure]string{
	Nothing: "nothing", Compilation: "compilation", Samples: "samples", TestFigures: "figures", Everything: "everything",
}

func (p person) sees(authorID int64, entry *EntryFacts) string {
	return disclosureNames[DisclosureOf(p.Actor, SubmissionFacts{UserID: authorID, Role: p.staffRole, Entry: entry})]
}

func TestAPracticeSubmissionIsForItsAuthorAndItsProblemsSetters(t *testing.T) {
	checkEveryone(t, "the entrant's", func(p person) string { return p.sees(entrant.ID, nil) },
		answers{"everything": editors, "figures": "entrant", "nothing": others})
	checkEveryone(t, "their own", func(p person) string { return p.sees(p.ID, nil) },
		answers{"everything": editors, "nothing": "stranger", "figures": others})
}

func TestAContestSubmissionIsForAdminsAndItsAuthorWhoWaitsForTheFigures(t *testing.T) {
	for _, format := range contest.Formats() {
		for _, c := range []struct {
			now      time.Time
			full     bool
			toAuthor string
		}{
			{tooSoon, false, "samples"},
			{lastMoment, false, "samples"},
			{lastMoment, true, "figures"},
			{end, false, "figures"},
		} {
			if format == contest.OI && c.now != end {
				c.toAuthor = "compilation"
			}
			rule := fmt.Sprintf("%s at %v, full feedback %t", format, c.now, c.full)
			entry := &EntryFacts{Format: format, FullFeedback: c.full, Window: roundAt(c.now).Window, Now: c.now}
			checkEveryone(t, rule+", the entrant's", func(p person) string { return p.sees(entrant.ID, entry) },
				answers{"everything": "admin", c.toAuthor: "entrant", "nothing": others})
			checkEveryone(t, rule+", their own", func(p person) string { return p.sees(p.ID, entry) },
				answers{"everything": "admin", "nothing": "stranger", c.toAuthor: others})
		}
	}
}

// fill gives a value to every field of a struct, so that a field that is added is tested too.
func fill(t *testing.T, value reflect.Value) {
	t.Helper()
	switch {
	case value.Type() == reflect.TypeFor[i18n.Message]():
		value.Set(reflect.ValueOf(i18n.Prose("text")))
	case value.Kind() == reflect.String:
		value.SetString("text")
	case value.Kind() == reflect.Bool:
		value.SetBool(true)
	case value.CanInt():
		value.SetInt(7)
	case value.CanUint():
		value.SetUint(7)
	case value.CanFloat():
		value.SetFloat(7)
	case value.Kind() == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
	case value.Kind() == reflect.Map:
		value.Set(reflect.MakeMap(value.Type()))
	case value.Kind() == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
	case value.Kind() == reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() {
				fill(t, inner)
			}
		}
	}
	if value.IsZero() {
		t.Fatalf("cannot fill a %s", value.Type())
	}
}

// fullReport has a secret test, a sample and another secret test, with no field left empty.
func fullReport(t *testing.T) result.Report {
	t.Helper()
	var report result.Report
	var sample result.TestResult
	fill(t, reflect.ValueOf(&report).Elem())
	fill(t, reflect.ValueOf(&sample).Elem())
	secret := sample
	secret.Sample = false
	report.Tests = []result.TestResult{secret, sample, secret}
	return report
}

// checkKept wants exactly the named fields of a struct to have come through, and all others to be empty.
func checkKept(t *testing.T, what string, got, whole any, kept string) {
	t.Helper()
	for field, value := range reflect.ValueOf(got).Fields() {
		want := reflect.Zero(field.Type)
		if slices.Contains(strings.Fields(kept), field.Name) {
			want = reflect.ValueOf(whole).FieldByName(field.Name)
		}
		if !reflect.DeepEqual(value.Interface(), want.Interface()) {
			t.Errorf("%s, %s: got %v, want %v", what, field.Name, value, want)
		}
	}
}

// These list what an author may see. A new field fails the tests until it is redacted or is listed here.
const (
	keptOfSecretTest = "File Verdict TimeMS MemoryKB TeamMessage"
	keptOfSample     = "Name File Sample Verdict TimeMS MemoryKB Runs Outcome Output Stderr TeamMessage Advice Wall"
	keptOfReport     = `Verdict CompileLog Advice TestCount Score Size Par Rating Points NextStar SizeNote Toolchain
		MaxScore Groups InputsTried Cases`
)

func TestAnAuthorSeesOnlyTheFiguresOfASecretTest(t *testing.T) {
	whole := fullReport(t).Tests
	got := TestFigures.Redact(fullReport(t)).Tests
	if len(got) != 3 {
		t.Fatalf("got %d tests, want 3", len(got))
	}
	checkKept(t, "the first secret test", got[0], whole[0], keptOfSecretTest)
	checkKept(t, "the sample", got[1], whole[1], keptOfSample)
	checkKept(t, "the last secret test", got[2], whole[2], keptOfSecretTest)
}

func TestWithoutFiguresAnAuthorSeesNoSecretTestAtAll(t *testing.T) {
	got := Samples.Redact(fullReport(t)).Tests
	if len(got) != 1 {
		t.Fatalf("got %+v, want the sample alone", got)
	}
	checkKept(t, "the sample", got[0], fullReport(t).Tests[1], keptOfSample)
	// The API promises a list, and never null.
	if got := Samples.Redact(result.Report{Tests: []result.TestResult{{}}}).Tests; got == nil || len(got) > 0 {
		t.Errorf("with no samples: got %#v, want an empty list", got)
	}
}

func TestAnAuthorSeesNothingOfAReportThatIsForStaff(t *testing.T) {
	for _, disclosure := range []Disclosure{Samples, TestFigures} {
		got := disclosure.Redact(fullReport(t))
		got.Tests = nil
		checkKept(t, disclosureNames[disclosure], got, fullReport(t), keptOfReport)
	}
}

func TestStaffSeeAWholeReportAndOutsidersNoneOfIt(t *testing.T) {
	for disclosure, want := range map[Disclosure]result.Report{Everything: fullReport(t), Nothing: {}} {
		if got := disclosure.Redact(fullReport(t)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", disclosureNames[disclosure], got, want)
		}
	}
}

func TestRedactingLeavesTheOriginalWhole(t *testing.T) {
	for disclosure, name := range disclosureNames {
		got := fullReport(t)
		disclosure.Redact(got)
		if want := fullReport(t); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
}

func TestProgressThroughSecretTestsIsShownOnlyWithTheirFigures(t *testing.T) {
	for disclosure, want := range map[Disclosure]bool{
		Nothing: false, Samples: false, TestFigures: true, Everything: true,
	} {
		if got := disclosure.ShowsSecretTests(); got != want {
			t.Errorf("%s: got %t, want %t", disclosureNames[disclosure], got, want)
		}
	}
}

func TestOnlyAdminsListTheSubmissionsOfOthers(t *testing.T) {
	checkEveryone(t, "their own", func(p person) error { return CheckListSubmissions(p.Actor, p.Username) },
		answers{signIn: "stranger", allowed: others})
	for username, readers := range map[string]string{"ＥＮＴＲＡＮＴ": "entrant admin", "*": "admin"} {
		checkEveryone(t, username, func(p person) error { return CheckListSubmissions(p.Actor, username) },
			answers{allowed: readers, signIn: "stranger", "forbidden admins_only": others})
	}
}

func TestATrialIsForItsAuthorAloneAndTheCauseOfItsFailureForAdmins(t *testing.T) {
	checkEveryone(t, "the entrant's", func(p person) bool { return MayReadTrial(p.Actor, entrant.ID) },
		only("entrant"))
	checkEveryone(t, "nobody's", func(p person) bool { return MayReadTrial(p.Actor, 0) }, all("false"))
	checkEveryone(t, "the cause", func(p person) bool { return SeesWhyTrialFailed(p.Actor) }, only("admin"))
}
