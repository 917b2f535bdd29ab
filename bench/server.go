package main

import (
	"fmt"
	"io/fs"
	"time"

	"quarry/problems"
)

// server times a submission through a real `quarry up`, beside the engine alone. Either way it is
// judged on one core; Postgres, Redis, the site and the polling client may use the others.
func (b *bench) server() error {
	const (
		slug    = "robbery"
		allowed = 50 * time.Millisecond
	)
	files, _ := problems.Open(slug)
	source, err := fs.ReadFile(files, "submissions/accepted/sweep.c")
	if err != nil {
		return err
	}
	built, err := b.build(files)
	if err != nil {
		return err
	}
	if err := setCores(b.allCores); err != nil {
		return err
	}
	var quarry processes
	defer quarry.stop()
	stranger, err := quarry.startSite(nil, b.path("data"), 1)
	if err != nil {
		return err
	}
	client, err := stranger.As("bench")
	if err != nil {
		return err
	}
	throughSite := func() error {
		id, err := client.Submit(slug, "c", string(source))
		if err != nil {
			return err
		}
		return awaitAccepted(client, id)
	}
	engineAlone := func() error {
		slot, err := b.engine.Acquire(b.ctx)
		if err != nil {
			return err
		}
		defer slot.Release()
		return b.judgeRight(slot, built, "c", string(source))
	}
	for _, row := range []struct {
		measure string
		schedule
	}{
		{"POST to verdict, idle server", schedule{rounds: 41, batch: 1, idle: 100 * time.Millisecond}},
		// By then the worker has stopped polling, and must be woken.
		{"the same after a rest", schedule{rounds: 11, batch: 1, idle: 1200 * time.Millisecond}},
	} {
		times, err := b.medians(row.schedule, throughSite, engineAlone)
		if err != nil {
			return err
		}
		extra := times[0] - times[1]
		printRow(row.measure, ms(times[0]), "the engine alone", ms(times[1]),
			fmt.Sprintf("%+d ms", extra.Milliseconds()), judged(extra <= allowed, "at most %v more", allowed))
	}
	return nil
}
