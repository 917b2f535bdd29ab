package main

import (
	"errors"
	"fmt"

	"quarry/internal/testenv"
)

var listedPaths = []struct{ name, path string }{
	{"one's own", "/submissions?"},
	{"everyone's", "/submissions?user=*"},
	{"of a problem", "/submissions?user=*&problem=p1"},
	{"of a contest", "/submissions?user=*&contest=round&cursor=500"},
	{"by verdict", "/submissions?user=*&verdict=accepted&problem=p1"},
	{"of no language", "/submissions?user=*&language=rust"},
	{"pending", "/submissions?user=*&verdict=pending"},
	{"problems", "/problems?own=true"},
}

// lists times what is read of submissions in a large round, beside the same in a small one. The
// readers become admins, who have every filter.
func (b *bench) lists(large, small *round) error {
	for _, r := range []*round{large, small} {
		if err := makeReaderAdmin(r); err != nil {
			return err
		}
	}
	turns := schedule{rounds: 11, batch: 10}
	for _, list := range listedPaths {
		path := list.path + "&limit=3"
		measure := "list at a million: " + list.name
		if err := b.atMost(3, measure, "at a thousand", turns, getter(large, path), getter(small, path)); err != nil {
			return err
		}
	}
	// The overview counts the last hour's submissions, a third of all, and so has no target.
	times, err := b.medians(schedule{rounds: 11, batch: 3}, getter(large, "/overview"), getter(small, "/overview"))
	if err != nil {
		return err
	}
	printRow("admin's overview at a million", ms(times[0]), "at a thousand", ms(times[1]), "", "")
	return nil
}

func makeReaderAdmin(r *round) error {
	statement := fmt.Sprint(`UPDATE users SET role = 'admin' WHERE id = `, r.entrants/2)
	if complaint, err := testenv.SQL(r.services.Site.DatabaseURL, statement); err != nil {
		return errors.New(complaint)
	}
	return nil
}

func getter(r *round, path string) contender {
	return func() error { return r.reader.Call("GET", path, nil, 200, nil) }
}
