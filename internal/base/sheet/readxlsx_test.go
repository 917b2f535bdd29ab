package sheet

import "testing"

func TestOnlyANumberThatIsWhollyStoredIsWrittenOut(t *testing.T) {
	for _, c := range []struct{ shown, stored, want string }{
		{"2.02E+11", "202401020304", "202401020304"},
		{"2.02E+17", "2.02401020304050E+17", "2.02E+17"},
		{"2.02E+11", "2.02E+11", "2.02E+11"},
		{"007", "7", "007"},
		{"E+Nan", "Nan", "E+Nan"},
	} {
		if got := withAllDigits(c.shown, c.stored); got != c.want {
			t.Errorf("%q shown as %q: got %q, want %q", c.stored, c.shown, got, c.want)
		}
	}
}
