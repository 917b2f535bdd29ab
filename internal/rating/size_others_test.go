package rating

import "testing"

func TestSizesInPascalKotlinAndAnyOtherLanguage(t *testing.T) {
	for _, c := range []struct {
		syntax, source string
		want           int
	}{
		{"pascal", "PROGRAM Sum(input); USES math; VAR a, b: Int64; BEGIN Read(a, b) END.", 5},
		{"pascal", "type Row = array[1..9] of char; var r: Row; begin end.", 3},
		{"pascal", "begin { a { b } c } write('it''s {', #10, $FF) (* d *) end. // e", 5},
		{"pascal", "{$mode objfpc}{$I-} var text: word; begin text := 1 end.", 4},
		{"pascal", "begin assign(input, 'sum.in') end.", 4},
		{"kotlin", "import java.util.*\nfun main(args: Array<String>) {" +
			" val m: Map<Int, List<Int>>? = HashMap<Int, List<Int>>() }", 3},
		{"kotlin", `/* a /* b */ c */ println("x$y${z + 1}")`, 6},
		{"kotlin", `f("""a"b"""", '"') // "`, 3},
		{"kotlin", "private data class P(val data: Int)\nval v = a < b && c > (d)", 10},
		{Generic, "#!/bin/sh\n# it's a sum\nread a b # two\necho $((a + b))", 8},
		{Generic, "-- sum\nlocal n = #list --[[ all\nof it ]] print(n//2)", 8},
		{Generic, "import Data.List\n{- a -} f x' = foldr (*) 1 x'", 9},
		{Generic, "; a comment\n(print 'a \"b ; c\")", 5},
	} {
		if got := mustSize(t, c.syntax, c.source); got != c.want {
			t.Errorf("%s: %q has size %d, want %d", c.syntax, c.source, got, c.want)
		}
	}
}
