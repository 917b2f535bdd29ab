package main

import (
	"errors"
	"fmt"

	"quarry/internal/testenv"
)

// lists times what is read of submissions in a large round, beside the same in a small one. The
// readers become admins, who have every filter.
func (b *bench) lists(large, small *round) (err error) {
	for _, r := range []*round{large, small} {
		if out, err := testenv.SQL(r.services.Site.DatabaseURL, fmt.Sprint(`UPDATE users SET role = 'admin' WHERE id = `, r.entrants/2)); err != nil {
			return errors.New(out)
		}
	}
	for _, list := range [][2]string{
		{"one's own", "/submissions?"}, {"everyone's", "/submissions?user=*"}, {"of a problem", "/submissions?user=*&problem=p1"},
		{"of a contest", "/submissions?user=*&contest=round&cursor=500"}, {"by verdict", "/submissions?user=*&verdict=accepted&problem=p1"},
		{"of no language", "/submissions?user=*&language=rust"}, {"pending", "/submissions?user=*&verdict=pending"}, {"problems", "/problems?own=true"},
	} {
		read := func(r *round) contender {
			return func() error { return r.reader.Call("GET", list[1]+"&limit=3", nil, 200, nil) }
		}
		err = errors.Join(err, b.atMost(3, "list at a million: "+list[0], "at a thousand", schedule{rounds: 11, batch: 10}, read(large), read(small)))
	}
	// It counts the last hour's submissions, a third of all, and so has no target.
	times, overviewErr := b.medians(schedule{rounds: 11, batch: 3},
		func() error { return large.reader.Call("GET", "/overview", nil, 200, nil) }, func() error { return small.reader.Call("GET", "/overview", nil, 200, nil) })
	if overviewErr == nil {
		printRow("admin's overview at a million", ms(times[0]), "at a thousand", ms(times[1]), "", "")
	}
	return errors.Join(err, overviewErr)
}
