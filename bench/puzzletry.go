package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/problems"
)

// triesPerTurn are sent together, each by another player, so that the slot is never idle.
const triesPerTurn = 8

// puzzleTries times wrong tries at a C++ puzzle on a site of one slot, beside a site that runs the release.
func (b *bench) puzzleTries() error {
	files, _ := problems.Open("bop0002")
	right, err := fs.ReadFile(files, "submissions/accepted/tight.cpp")
	if err != nil {
		return err
	}
	wrong := strings.Replace(string(right), "long long p", "int p", 1)
	if err := setCores(b.allCores); err != nil {
		return err
	}
	var ours, released puzzleSite
	defer ours.stop()
	defer released.stop()
	if err := ours.open("quarry", b.path("ours")); err != nil {
		return err
	}
	if err := released.open("release/quarry", b.path("released")); err != nil {
		return fmt.Errorf("the release, which `make bench` builds: %w", err)
	}
	times, err := b.medians(schedule{rounds: 7, batch: 1},
		func() error { return ours.refute(wrong) }, func() error { return released.refute(wrong) })
	if err != nil {
		return err
	}
	printTimes(0.5, "a wrong try at bop0002, C++", "release 0.1", times[0]/triesPerTurn, times[1]/triesPerTurn)
	return nil
}

// puzzleSite is `quarry up` with one slot.
type puzzleSite struct {
	processes
	players []testenv.Client
}

func (s *puzzleSite) open(program, data string) error {
	address, err := s.start(nil, `Ready for submissions at (\S+)`,
		program, "up", "--data", data, "--addr", "127.0.0.1:0", "--workers", "1")
	if err != nil {
		return err
	}
	for i := range triesPerTurn {
		player, err := testenv.Client{Site: address}.As(fmt.Sprint("player", i))
		if err != nil {
			return err
		}
		s.players = append(s.players, player)
	}
	return nil
}

// refute fails unless every try is a wrong answer with a table.
func (s *puzzleSite) refute(source string) error {
	ids := make([]string, len(s.players))
	for i, player := range s.players {
		id, err := player.Submit("bop0002", "cpp", unique(source))
		if err != nil {
			return err
		}
		ids[i] = id
	}
	for i, player := range s.players {
		// The stream of events ends with the verdict.
		if _, err := player.Do("GET", "/submissions/"+ids[i]+"/events", nil); err != nil {
			return err
		}
		done, err := player.Await(ids[i], "done")
		if err != nil {
			return err
		}
		if done.Verdict != result.WrongAnswer {
			return fmt.Errorf("got %s, want a wrong answer", done.Verdict)
		}
		if len(done.Cases) == 0 {
			return errors.New("a wrong try has no table")
		}
	}
	return nil
}
