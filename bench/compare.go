package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"

	"quarry/internal/judge/compare"
)

const comparedBytes = 100_000_000

// comparing gives Quarry numbers of one to six digits, separated by single spaces in the answer and
// by spaces and CRLF at random in the output. cmp gets two copies of the answer: it counts lines, so
// it is at its fastest on a file that has none.
func (b *bench) comparing() error {
	if err := b.writeTokenFiles(); err != nil {
		return err
	}
	plainly := func() error { return b.command("cmp", "answer", "copy") }
	turns := schedule{rounds: 15, batch: 1}
	err := b.atMost(5, "comparing 100 MB of short tokens", "cmp, identical files", turns, b.compareTokenFiles, plainly)
	if err != nil {
		return err
	}
	allocated, err := allocatedBy(b.compareTokenFiles)
	if err != nil {
		return err
	}
	share := fmt.Sprintf("%.4fx", float64(allocated)/comparedBytes)
	verdict := judged(allocated < comparedBytes/100, "constant")
	printRow("memory allocated to compare them", fmt.Sprint(allocated>>10, " KiB"), "their size", "", share, verdict)
	return nil
}

func (b *bench) writeTokenFiles() error {
	separators := []string{" ", " ", " ", " ", " ", " ", "  ", " \r\n"}
	var answer, output strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for answer.Len() < comparedBytes {
		token := strconv.Itoa(random.IntN(1 << (1 + random.IntN(19))))
		answer.WriteString(token + " ")
		output.WriteString(token + separators[random.IntN(len(separators))])
	}
	if err := b.write("answer", answer.String()); err != nil {
		return err
	}
	if err := b.write("copy", answer.String()); err != nil {
		return err
	}
	return b.write("output", output.String())
}

func (b *bench) compareTokenFiles() error {
	got, err := os.Open(b.path("output"))
	if err != nil {
		return err
	}
	defer got.Close()
	want, err := os.Open(b.path("answer"))
	if err != nil {
		return err
	}
	defer want.Close()
	same, err := compare.Streams(got, want, compare.Options{})
	if err != nil {
		return err
	}
	if !same {
		return errors.New("equal tokens were called different")
	}
	return nil
}

func allocatedBy(run contender) (bytes uint64, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if err := run(); err != nil {
		return 0, err
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, nil
}
