package puzzle

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func wire(v Value) string { return string(appendValue(nil, v, false)) }

func TestResultsMatchAcrossWhatLanguagesDifferIn(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, c := range []struct {
		t         Type
		want, got Value
		match     bool
	}{
		{Int, int64(7), 7.0, true}, {Int, int64(7), 7.5, false}, {Int, int64(1), true, false}, {Int, int64(7), "7", false},
		{Int, int64(0), int64(1 << 32), false}, {Int, int64(0), nil, false}, {Long, int64(1 << 60), float64(1 << 60), false},
		{Double, 2.0, int64(2), true}, {Double, 1e9, 1e9 + 100, true}, {Double, 0.0, 1e-7, true}, {Double, 1.0, 1.00001, false},
		{Double, 1.0, nan, false}, {Double, nan, nan, true}, {Double, nan, 0.0, false}, {Double, inf, 0.0, false}, {Double, inf, -inf, false},
		{Char, Rune('名'), "名", true}, {Char, Rune('a'), "ab", false}, {String, "", nil, false}, {String, "a", "A", false},
		{"int[]", []Value{}, nil, true}, {"int[][]", []Value{[]Value{}}, []Value{nil}, true}, {"int[]", []Value{}, []Value{nil}, false},
		{"int[]", []Value{int64(1)}, []Value{[]Value{int64(1)}}, false}, {"int[]", []Value{int64(1)}, int64(1), false},
		{"double[]", []Value{1.0, 2.0}, []Value{1.0}, false},
	} {
		spec := &Spec{Returns: c.t, Tolerance: 1e-6}
		if got := spec.NewCase("", wire(c.want), wire(c.got)); got.Match != c.match || !json.Valid(got.Actual) {
			t.Errorf("%s: %v against %v gives %+v", c.t, c.got, c.want, got)
		}
	}
}

func TestAHugeResultIsCutAndItsDifferenceStillShown(t *testing.T) {
	spec, long := &Spec{Returns: "string[]"}, strings.Repeat("x", 5000)
	c := spec.NewCase("", wire([]Value{long, long + "a"}), wire([]Value{long, long + "b"}))
	text, _ := json.Marshal(c)
	if len(text) > 2000 || !c.IsCut("actual") || c.First.Place() != "[1][5000]" || string(c.First.Expected) != `"a"` || string(c.First.Actual) != `"b"` {
		t.Errorf("got %s", text)
	}
}

func TestArgumentsAreHeldToTheirTypesAndBounds(t *testing.T) {
	spec := &Spec{Params: []Param{
		{Name: "n", Type: Long, Integers: [2]int64{0, math.MaxInt64}},
		{Name: "g", Type: "string[]", Alphabet: "ab", Length: [2]int{1, 2}, InnerLength: [2]int{0, 3}},
	}}
	for _, c := range [][3]string{
		{`"9223372036854775807"`, `["ab", ""]`, ""}, {`9007199254740993`, `["a"]`, ""},
		{`-1`, `["a"]`, "n must have the range [0, 9223372036854775807]"}, {`1.5`, `["a"]`, "type long"}, {`1 2`, `["a"]`, "type long"}, {``, `["a"]`, "type long"},
		{`1`, `[]`, "length [1, 2]"}, {`1`, `["aaaa"]`, "length [0, 3]"}, {`1`, `["aca"]`, "alphabet"}, {`1`, `"a"`, "type string[]"}, {`1`, `[null]`, "type string[]"},
	} {
		args, err := spec.ParseArgs([]json.RawMessage{[]byte(c[0]), []byte(c[1])})
		if c[2] == "" && (err != nil || Format(Long, JSON(Long, args[0])) != strings.Trim(c[0], `"`)) || c[2] != "" && (err == nil || !strings.Contains(err.Error(), c[2])) {
			t.Errorf("%s, %s: got %v and %v, want %q", c[0], c[1], args, err, c[2])
		}
	}
}

func FuzzAnyReplyMakesACaseThatCanBeStored(f *testing.F) {
	for _, v := range []Value{"a\x00\xff", []Value{[]Value{math.NaN()}, nil, Rune(-5)}, int64(math.MinInt64)} {
		f.Add(wire(v))
	}
	f.Add("a\xff\xff\xff\xff\xff\xff\xff\x7f")
	f.Fuzz(func(t *testing.T, reply string) {
		text, err := json.Marshal((&Spec{Returns: "string[][]"}).NewCase("", wire([]Value{}), reply))
		if err != nil || len(text) > 16<<10 || strings.Contains(strings.ReplaceAll(string(text), `\\`, ""), `\u0000`) {
			t.Errorf("got %s and %v", text, err)
		}
	})
}
