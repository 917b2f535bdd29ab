package api_test

import (
	"strconv"
	"strings"
	"testing"

	"quarry/internal/site/access"
)

// sectionsOf takes the slugs of each, with spaces between.
func sectionsOf(lists ...string) (all []object) {
	for i, list := range lists {
		all = append(all, object{"name": "第" + strconv.Itoa(i+1) + "周", "problems": strings.Fields(list)})
	}
	return all
}

func TestAListShowsEachReaderItsOpenProblemsInOrderAndTheirOwnProgress(t *testing.T) {
	s := newBank(t)
	sam, kim, lee := s.account("sam", access.Setter), s.entrant("kim"), s.entrant("lee")
	list := object{"slug": "basics", "title": "入门", "sections": sectionsOf("d a", "b", "c")}
	sam.do("POST /lists", list)
	sam.do("POST /lists", list).has("revision", "1") // a double click
	kim.solve(s, "a")
	kim.solve(s, "b")
	kim.get("/lists").has("items: title solved total", "入门 2 4")
	lee.get("/lists").has("items: solved total", "0 4")

	s.admin.edit("b", object{"visibility": "private"})
	kim.get("/lists/basics").has("solved total", "1 3").hides("Title of b", "第2周").
		has("sections: name problems.0.slug problems.1.slug problems.1.rating", "第1周 d a 3; 第3周 c - -")
	// Its owner cannot read b now, and yet does not lose it.
	sam.do("PATCH /lists/basics", object{"title": "基础"})
	sam.do("PATCH /lists/basics", object{"sections": sectionsOf("b c")})
	s.admin.edit("b", object{"visibility": "public"})
	kim.get("/lists/basics").has("title sections.0.problems.0.slug solved total", "基础 b 1 2")

	sam.refused("409 list_changed", "PATCH /lists/basics", object{"title": "Stale", "revision": 1})
	sam.refused("422 listed_twice", "PATCH /lists/basics", object{"sections": sectionsOf("a", "a")})
	sam.refused("422 no_problem", "PATCH /lists/basics", object{"sections": sectionsOf("a none\x00")})
	sam.refused("422 too_many_problems", "PATCH /lists/basics", object{"sections": sectionsOf(strings.Repeat("a ", 501))})
	sam.refused("409 slug_taken", "POST /lists", object{"slug": "basics", "title": "Another"})
	sam.do("DELETE /lists/basics", nil)
	kim.get("/problems/b").has("rating", "3")
}
