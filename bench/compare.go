package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"quarry/internal/judge/compare"
)

const comparedBytes = 100_000_000

// comparing gives Quarry numbers of one to six digits, separated by single spaces in the answer and
// by spaces and CRLF at random in the output. cmp gets two copies of the answer: it counts lines, so
// it is at its fastest on a file that has none.
func (b *bench) comparing() error {
	var answer, output bytes.Buffer
	random := rand.New(rand.NewPCG(1, 2))
	for answer.Len() < comparedBytes {
		token := strconv.Itoa(random.IntN(1 << (1 + random.IntN(19))))
		answer.WriteString(token + " ")
		output.WriteString(token + []string{" ", " ", " ", " ", " ", " ", "  ", " \r\n"}[random.IntN(8)])
	}
	path := func(name string) string { return filepath.Join(b.dir, name) }
	err := errors.Join(os.WriteFile(path("answer"), answer.Bytes(), 0o644), os.WriteFile(path("copy"), answer.Bytes(), 0o644),
		os.WriteFile(path("output"), output.Bytes(), 0o644))
	if err != nil {
		return err
	}
	ours := func() error {
		got, gotErr := os.Open(path("output"))
		want, wantErr := os.Open(path("answer"))
		if err := errors.Join(gotErr, wantErr); err != nil {
			return err
		}
		defer got.Close()
		defer want.Close()
		same, err := compare.Streams(got, want, compare.Options{})
		if err == nil && !same {
			err = errors.New("equal tokens were called different")
		}
		return err
	}
	err = b.atMost(5, "comparing 100 MB of short tokens", "cmp, identical files", schedule{rounds: 15, batch: 1}, ours,
		func() error { return b.command("cmp", "answer", "copy") })
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err = errors.Join(err, ours())
	runtime.ReadMemStats(&after)
	allocated := after.TotalAlloc - before.TotalAlloc
	printRow("memory allocated to compare them", fmt.Sprint(allocated>>10, " KiB"), "their size", "", fmt.Sprintf("%.4fx", float64(allocated)/comparedBytes),
		judged(allocated < comparedBytes/100, "constant"))
	return err
}
