package rating

import (
	"strings"
	"testing"
)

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

func TestTextThatCanBeUsedIsPaidForInPascalKotlinAndAnyOtherLanguage(t *testing.T) {
	table := strings.Repeat("x", 400)
	for _, c := range [][2]string{
		{"pascal", "{$macro on}{$define f := " + table + "} begin f end."},
		{"pascal", "{$mode delphi} begin { { } " + table + " { } end."},
		{"pascal", "begin asm end {" + table + "} end."},
		{"pascal", "type e = (" + table + "); begin write(e(0)) end."},
		{"kotlin", "class " + table + "\nfun main() = print(" + table + "::class)"},
		{Generic, "eval \"" + table + "\" # " + table},
	} {
		if got := mustSize(t, c[0], c[1]); got < len(table)/bytesPerUnit {
			t.Errorf("%s: %.40q has size %d", c[0], c[1], got)
		}
	}
}
