package api_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
)

func state(name string) object { return object{"state": name} }

const balloonQueue = "/contests/r/balloons"

func TestBalloonsFollowThePublicBoard(t *testing.T) {
	s := newSite(t, "a")
	problems := []object{{"problems": []object{{"slug": "sum", "colour": "#ff0000"}, {"slug": "a"}}}}
	s.contest("r", "icpc", object{"sectors": problems, "freeze_at": s.minute(60), "board": "staff"})
	path, owls := s.team("r", "Owls", "ann bob")
	s.admin.do("PATCH "+path, object{"seat": "A1"})
	cat, runner := s.entrant("cat", "r"), s.staff("ray", "runner", "r")
	first := s.play(owls[0], "r", "sum", 10, right)
	second := s.play(owls[1], "r", "sum", 11, right)
	s.play(cat, "r", "sum", 20, right)
	s.play(cat, "r", "a", 30, wrong)
	s.play(owls[0], "r", "a", 60, right) // in the freeze
	s.Query(t, `UPDATE submissions SET after_end = true WHERE id = `+s.submitAt(cat, "r", "a", 40))
	s.claimAll()
	check(t, s.finish(0, right))

	const fields = "items: entrant seat label colour minute first state revoked"
	for _, reader := range []user{runner, s.admin} {
		reader.get(balloonQueue).has(fields, "Owls A1 A #ff0000 10 true waiting false; cat - A #ff0000 20 false waiting false")
	}
	owlsBalloon := balloonQueue + "/" + runner.get(balloonQueue).pick("items.0.id")
	frozen := strings.Split(owlsBalloon, "-")[0] + "-" + s.Query(t, `SELECT id FROM problems WHERE slug = 'a'`)
	runner.refused("404 no_balloon", "PATCH "+frozen, state("taken"))
	runner.do("PATCH "+owlsBalloon, state("delivered"))

	rejudge := func(id string) {
		s.admin.do("POST /submissions/"+id+"/rejudge", nil)
		s.judge(id, wrong)
	}
	rejudge(first)
	runner.get(balloonQueue).has("items: entrant minute state revoked", "Owls 11 delivered false; cat 20 waiting false")
	rejudge(second)
	runner.get(balloonQueue).has("items: entrant first state revoked", "Owls false delivered true; cat true waiting false")
	runner.do("PATCH "+owlsBalloon, state("waiting"))
	s.admin.do("PUT /contests/r/entries/cat", object{"disqualified": true})
	runner.get(balloonQueue).has("items: entrant", "")
	s.admin.do("POST /contests/r/unfreeze", nil)
	runner.get(balloonQueue+"?state=waiting").has("items: entrant label", "Owls B")
}

func TestASealedContestHasNoBalloonsUntilItIsOver(t *testing.T) {
	s := newSite(t)
	s.contest("r", "oi", nil, "sum")
	s.play(s.entrant("ann", "r"), "r", "sum", 10, scored("100"))
	s.admin.get(balloonQueue).has("items: entrant", "")
	s.end("r")
	s.admin.get(balloonQueue).has("items: entrant", "ann")
}

func TestOnlyOneRunnerCarriesAnErrand(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", object{"printing": true}, "sum")
	ann := s.entrant("ann", "r")
	s.play(ann, "r", "sum", 10, right)
	runners := []user{s.staff("r0", "runner", "r"), s.staff("r1", "runner", "r"), s.staff("r2", "runner", "r")}
	for _, path := range []string{
		balloonQueue + "/" + s.admin.get(balloonQueue).pick("items.0.id"),
		"/contests/r/printouts/" + ann.do("POST /contests/r/printouts", object{"source": "x"}).pick("id"),
	} {
		var group sync.WaitGroup
		statuses := make([]int, len(runners))
		for i, runner := range runners {
			group.Go(func() { statuses[i] = runner.send("PATCH "+path, state("taken")).Status })
		}
		group.Wait()
		if sorted := slices.Sorted(slices.Values(statuses)); !slices.Equal(sorted, []int{200, 409, 409}) {
			t.Fatalf("%s: got the statuses %v", path, statuses)
		}
		winner, loser := runners[slices.Index(statuses, 200)], runners[slices.Index(statuses, 409)]
		winner.do("PATCH "+path, state("taken"))
		loser.refused("409 errand_taken", "PATCH "+path, state("delivered")).mentions(winner.name + " has taken")
		loser.refused("409 errand_taken", "PATCH "+path, state("waiting"))
		s.admin.refused("409 errand_taken", "PATCH "+path, state("taken"))
		ann.refused("403 runners_only", "PATCH "+path, state("delivered"))
		winner.do("PATCH "+path, state("delivered")).has("state runner", "delivered "+winner.name)
		winner.refused("409 already_delivered", "PATCH "+path, state("taken"))
		s.admin.do("PATCH "+path, state("waiting")).has("state runner", "waiting -")
		loser.do("PATCH "+path, state("taken"))
	}
}

func TestPrintingIsOffByDefaultAndHasItsLimits(t *testing.T) {
	const queue = "/contests/r/printouts"
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum").has("printing", "false")
	path, owls := s.team("r", "Owls", "ann bob")
	ann, bob, cat, runner := owls[0], owls[1], s.entrant("cat", "r"), s.staff("ray", "runner", "r")
	text := func(source string) object { return object{"source": source} }
	ann.refused("403 no_printing", "POST "+queue, text("x"))
	s.admin.do("PATCH /contests/r", object{"printing": true})
	s.admin.do("PATCH "+path, object{"seat": "A1"})

	sent := object{"submission": ann.submit("r", "sum")}
	id := bob.do("POST "+queue, sent).has("entrant seat user name pages state", "Owls A1 bob sum-1.c 1 waiting").pick("id")
	ann.do("POST "+queue, sent).has("id", id)
	runner.get(queue+"/"+id).has("source", "int main() {}")
	ann.get(queue).has("items: id", id)
	cat.get(queue).has("items: id", "")
	cat.refused("404 no_printout", "GET "+queue+"/"+id, nil)
	cat.refused("404 no_submission", "POST "+queue, sent)
	ann.refused("404 no_submission", "POST "+queue, object{"submission": ann.submit("", "sum")})

	for want, source := range map[string]string{
		"422 nothing_to_print":   " \n",
		"422 not_printable":      "%PDF-1.7",
		"413 printout_too_large": strings.Repeat("x", 64<<10+1),
		"413 too_many_pages":     strings.Repeat("x\n", 20*58+1),
	} {
		ann.refused(want, "POST "+queue, text(source))
	}
	twentyPages := func(n int) object { return text(strings.Repeat(fmt.Sprintln(n), 20*58)) }
	for n := range 9 {
		runner.do("PATCH "+queue+"/"+ann.do("POST "+queue, twentyPages(n)).pick("id"), state("delivered"))
	}
	bob.refused("409 out_of_paper", "POST "+queue, twentyPages(9))
	for n := range 4 {
		ann.do("POST "+queue, text(fmt.Sprint(n)))
	}
	bob.refused("429 too_many_printouts", "POST "+queue, text("one more"))

	s.admin.do("PUT /contests/r/entries/ann", object{"disqualified": true})
	runner.get(queue+"?state=waiting").has("items: id", "")
	runner.do("POST /contests/r/entries", nil) // Whoever competes must not read their rivals' sources.
	runner.refused("404 no_printout", "GET "+queue+"/"+id, nil)
	s.end("r")
	cat.refused("403 ended", "POST "+queue, text("x"))
}
