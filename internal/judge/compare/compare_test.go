package compare

import (
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
)

func mustParse(t testing.TB, flags string) Options {
	t.Helper()
	options, err := ParseFlags(strings.Fields(flags), false)
	if err != nil {
		t.Fatal(err)
	}
	return options
}

// same compares twice, whole and a byte at a time, since a pipe may cut the output anywhere.
func same(t testing.TB, output, answer string, options Options) bool {
	t.Helper()
	whole, err := Streams(strings.NewReader(output), strings.NewReader(answer), options)
	if err != nil {
		t.Fatal(err)
	}
	cut, err := Streams(iotest.OneByteReader(strings.NewReader(output)), iotest.HalfReader(strings.NewReader(answer)), options)
	if err != nil || cut != whole {
		t.Fatalf("%.40q against %.40q: %v whole, but %v, %v in pieces", output, answer, whole, cut, err)
	}
	return whole
}

func TestRules(t *testing.T) {
	long := strings.Repeat("7", 3*chunkSize)
	for _, c := range []struct {
		flags, output, answer string
		want                  bool
	}{
		{"", "", "\n", true},
		{"", " 1\t2\r\n\v\f3", "1 2 3\n", true},
		{"", "12", "1 2", false},
		{"", "1", "1 2", false},
		{"", "1 2", "1", false},
		{"", "1", "12", false},
		{"", "1.0", "1", false},
		{"", "1\x00", "1", false},
		{"", "wtf", "WTF", true},
		{"", "É", "é", false},
		{"", long + " a", long + "\nA\n", true},
		{"case_sensitive", "wtf", "WTF", false},
		{"space_change_sensitive", "a b\n", "A b\n", true},
		{"space_change_sensitive", "a b", "a b\n", false},
		{"space_change_sensitive", " a", "a", false},
		{"space_change_sensitive float_tolerance 0.1", "1 2\n", "1.01 2.0\n", true},
		{"space_change_sensitive float_tolerance 0.1", "1 2\n", "1\n2\n", false},
		{"float_absolute_tolerance 0.01", "x 100.005 .5 5. 1E2", "X 100 0.5 +5 100", true},
		{"float_absolute_tolerance 0.01", "100.5", "100", false},
		{"float_relative_tolerance 0.01", "100.5", "100", true},
		{"float_relative_tolerance 0.01", "0.001", "0", false},
		{"float_tolerance 1e9", "nan", "1", false},
		{"float_tolerance 1e9", "0", "inf", false},
		{"float_tolerance 1e9", "0x1", "1", false},
		{"float_tolerance 1e9", "1e999", "1", false},
		{"float_tolerance 1e9", "", "1", false},
		{"float_tolerance 1e9", "inf", "inf", true},
		{"float_tolerance 1e9", "0." + long + "1", "0." + long + "2", false},
	} {
		if got := same(t, c.output, c.answer, mustParse(t, c.flags)); got != c.want {
			t.Errorf("%.40q against %.40q with %q: got %v, want %v", c.output, c.answer, c.flags, got, c.want)
		}
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for flags, want := range map[string]string{
		"case_insensitive":                             `"case_insensitive"`,
		"float_tolerance":                              "needs a number",
		"float_tolerance nan":                          `"nan"`,
		"float_tolerance -1":                           `"-1"`,
		"float_tolerance 1 float_relative_tolerance 1": "already set",
	} {
		if _, err := ParseFlags(strings.Fields(flags), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %s", flags, err, want)
		}
	}
}

func TestUnreadableAnswerIsAnErrorNotAMismatch(t *testing.T) {
	broken := errors.New("disk fault")
	for _, output := range []string{"1", "1 2"} {
		answer := io.MultiReader(strings.NewReader("1 "), iotest.ErrReader(broken))
		if _, err := Streams(strings.NewReader(output), answer, Options{}); !errors.Is(err, broken) {
			t.Errorf("output %q: got %v, want %v", output, err, broken)
		}
	}
}

var pieces = regexp.MustCompile(`[ \t-\r]+|[^ \t-\r]+`)

// naive holds both texts in memory and follows the rules word for word.
func naive(output, answer string, o Options) bool {
	split := func(text string) (parts [][]byte) {
		for _, part := range pieces.FindAll([]byte(text), -1) {
			for i, c := range part {
				if !o.CaseSensitive && 'A' <= c && c <= 'Z' {
					part[i] += 'a' - 'A'
				}
			}
			if o.SpaceSensitive || !isSpace(part[0]) {
				parts = append(parts, part)
			}
		}
		return parts
	}
	got, want := split(output), split(answer)
	if len(got) != len(want) {
		return false
	}
	for i := range got {
		if string(got[i]) != string(want[i]) && (max(len(got[i]), len(want[i])) > maxNumber || !o.near(got[i], want[i])) {
			return false
		}
	}
	return true
}

func optionsFrom(bits uint8) Options {
	o, half := Options{CaseSensitive: bits&1 != 0, SpaceSensitive: bits&2 != 0}, 0.5
	if bits&4 != 0 {
		o.Absolute = &half
	}
	return o
}

func TestAgreesWithNaiveComparison(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	alphabet := []string{" ", "\n", "  ", "1", "1.", "0", ".2", "e", "E", "-", "\x89", "\xa0"}
	matches := 0
	const rounds = 5000
	for range rounds {
		var output, answer strings.Builder
		for range r.IntN(60) {
			piece := alphabet[r.IntN(len(alphabet))]
			answer.WriteString(piece)
			if r.IntN(25) == 0 {
				piece = alphabet[r.IntN(len(alphabet))]
			}
			output.WriteString(piece)
		}
		o := optionsFrom(uint8(r.IntN(8)))
		want := naive(output.String(), answer.String(), o)
		if got := same(t, output.String(), answer.String(), o); got != want {
			t.Fatalf("%q against %q with %+v: got %v, want %v", &output, &answer, o, got, want)
		}
		if want {
			matches++
		}
	}
	if matches < rounds/10 || matches > rounds*9/10 {
		t.Errorf("%d of %d pairs matched; the test needs both kinds", matches, rounds)
	}
}

func FuzzAgreesWithNaiveComparison(f *testing.F) {
	f.Add("1.25  a\n", "1 A", uint8(4))
	f.Fuzz(func(t *testing.T, output, answer string, bits uint8) {
		o := optionsFrom(bits)
		if got, want := same(t, output, answer, o), naive(output, answer, o); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
