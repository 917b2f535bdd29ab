package result

import (
	"errors"
	"testing"

	"quarry/internal/base/i18n"
)

func TestAbsorbKeepsEachFaultOnceAndReturnsOtherErrors(t *testing.T) {
	var faults Findings
	for _, limit := range []int{1, 2, 1} {
		if err := faults.Absorb(Fault("data", i18n.Say("problem.too_many_tests", "limit", limit))); err != nil {
			t.Error(err)
		}
	}
	ours := errors.New("the disk is full")
	if err := faults.Absorb(ours); !errors.Is(err, ours) || len(faults) != 2 {
		t.Errorf("got %v and %v, want our error and two faults", err, faults)
	}
}

func TestAVerificationIsBoundedAndStorable(t *testing.T) {
	var faults Findings
	for range maxFindings + 5 {
		faults.Add("a\x00", i18n.Say("problem.no_tests"))
	}
	v := NewVerification(faults, nil)
	if v.Sound || v.Warnings == nil || len(v.Errors) != maxFindings+1 {
		t.Fatalf("got sound %t, warnings %#v and %d errors", v.Sound, v.Warnings, len(v.Errors))
	}
	if first, last := v.Errors[0].File, v.Errors[maxFindings].String(); first != "a\ufffd" || last != ".: and 5 more" {
		t.Errorf("got the first file %q, and last %q", first, last)
	}
}
