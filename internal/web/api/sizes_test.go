package api_test

import (
	"strings"
	"testing"
)

func sized(source string) object { return object{"problem": "sum", "language": "c", "source": source} }

func TestASizeIsGivenAsIfTheProgramWereAccepted(t *testing.T) {
	s := newSite(t)
	s.Query(t, `UPDATE problem_versions SET facts = facts || '{"pars": {"c": {"size": 20, "origin": "measured"}}}'`)
	ann := s.entrant("ann")

	const figures = "size par rating next_star full_size lines"
	ann.do("POST /sizes", sized("int unused;\r\n// a remark\r\nint main() {\r\n  return 1 + 2;\r\n}")).
		has(figures, "4 20 3 - 8 [0 0 0 4 0]")
	ann.do("POST /sizes", sized("int main() {"+strings.Repeat("x;", 40))).has("size rating next_star", "40 2 32")
	ann.do("POST /sizes", sized("")).has("size rating lines", "0 3 [0]")

	ann.refused("413 source_too_large", "POST /sizes", sized(strings.Repeat("x", 1025)))
	ann.refused("422 unknown_language", "POST /sizes", object{"problem": "sum", "language": "cobol", "source": "x"})
	ann.refused("422 missing_field", "POST /sizes", object{"problem": "sum", "source": "x"})
	ann.refused("400 bad_json", "POST /sizes", object{"problem": "sum", "language": "c", "source": "x", "contset": "r"})
	if stored := s.Query(t, `SELECT count(*) FROM submissions`); stored != "0" {
		t.Errorf("got %s submissions, want none", stored)
	}
}
