package main

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"quarry/internal/testenv"
)

const (
	exportedEntrants = 20_000
	exportedProblems = 100
	exportsAtOnce    = 20
	exportAllowance  = 200 << 20
)

// wholeBoard is one way to be sent a scoreboard.
type wholeBoard struct {
	name, path string
	// rows counts the entrants in an answer.
	rows     func(body []byte) (int, error)
	wantRows int
}

var wholeBoards = []wholeBoard{
	{"CSV", "/contests/round/download/leaderboard.csv", csvRows, exportedEntrants},
	{"xlsx", "/contests/round/download/leaderboard.xlsx", xlsxRows, exportedEntrants},
	{"CSV by API", "/api/v1/contests/round/leaderboard.csv", csvRows, exportedEntrants},
	{"xlsx by API", "/api/v1/contests/round/leaderboard.xlsx", xlsxRows, exportedEntrants},
	{"the largest JSON page", "/api/v1/contests/round/leaderboard?limit=500", jsonRows, 500},
	{"the Contest API", "/clics/contests/round/scoreboard", jsonRows, exportedEntrants},
}

func csvRows(body []byte) (int, error)  { return bytes.Count(body, []byte("\r\n")) - 1, nil }
func jsonRows(body []byte) (int, error) { return bytes.Count(body, []byte(`"rank"`)), nil }

func xlsxRows(body []byte) (int, error) {
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return 0, err
	}
	sheet, err := archive.Open("xl/worksheets/sheet1.xml")
	if err != nil {
		return 0, err
	}
	defer sheet.Close()
	content, err := io.ReadAll(sheet)
	return bytes.Count(content, []byte("</row>")) - 1, err
}

// exports weighs this process, which is the site and its readers, while strangers download a large scoreboard.
func (b *bench) exports() error {
	if err := setCores(b.allCores); err != nil {
		return err
	}
	r := &round{ctx: b.ctx, entrants: exportedEntrants, submissions: 10 * exportedEntrants}
	defer r.close()
	fill := fmt.Sprintf(roundSQL, r.entrants, r.submissions, exportedProblems)
	if err := r.openWith(b.path("exports"), fill); err != nil {
		return err
	}
	for _, board := range wholeBoards {
		if err := r.weighExports(board); err != nil {
			return fmt.Errorf("%s: %w", board.name, err)
		}
	}
	for _, board := range wholeBoards[:2] {
		if err := r.abandonExports(board); err != nil {
			return fmt.Errorf("%s: %w", board.name, err)
		}
	}
	return nil
}

func (r *round) download(ctx context.Context, board wholeBoard, to io.Writer) error {
	body, err := testenv.Client{Site: r.reader.Site}.Stream(ctx, board.path)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(to, body)
	return err
}

// ending sums all of an answer but its opening, which may have the time in it.
type ending struct {
	length int
	sum    uint32
}

func (e *ending) Write(data []byte) (int, error) {
	const opening = 500
	skipped := min(max(opening-e.length, 0), len(data))
	e.sum = crc32.Update(e.sum, crc32.IEEETable, data[skipped:])
	e.length += len(data)
	return len(data), nil
}

// checkedEnding downloads a board alone, and counts its rows.
func (r *round) checkedEnding(board wholeBoard) (ending, error) {
	var whole bytes.Buffer
	var end ending
	if err := r.download(r.ctx, board, io.MultiWriter(&whole, &end)); err != nil {
		return ending{}, err
	}
	rows, err := board.rows(whole.Bytes())
	if err != nil {
		return ending{}, err
	}
	if rows != board.wantRows {
		return ending{}, fmt.Errorf("got %d rows, want %d", rows, board.wantRows)
	}
	return end, nil
}

// weighExports counts from a rest at which all garbage has been given back to the system.
func (r *round) weighExports(board wholeBoard) error {
	want, err := r.checkedEnding(board)
	if err != nil {
		return err
	}
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil { // which resets the peak
		return err
	}
	rest, err := peakMemory(os.Getpid())
	if err != nil {
		return err
	}
	before := allocated()
	start := time.Now()
	readers, ctx := errgroup.WithContext(r.ctx)
	for range exportsAtOnce {
		readers.Go(func() error {
			var got ending
			if err := r.download(ctx, board, &got); err != nil {
				return err
			}
			if got != want {
				return fmt.Errorf("got %d bytes that differ from the %d of a lone reader", got.length, want.length)
			}
			return nil
		})
	}
	if err := readers.Wait(); err != nil {
		return err
	}
	took := time.Since(start)
	peak, err := peakMemory(os.Getpid())
	if err != nil {
		return err
	}
	measure := fmt.Sprint(exportsAtOnce, " exports, ", board.name)
	printRow(measure, fmt.Sprint(int64(peak-rest)>>20, " MB"), "more than at rest",
		fmt.Sprint(int64(rest)>>20, " MB"), "", judged(peak-rest < exportAllowance, "under 200 MB"))
	printRow(measure, ms(took), fmt.Sprintf("of %.1f MB each", float64(want.length)/1e6), "",
		fmt.Sprint((allocated()-before)>>20, " MB allocated"), "")
	return nil
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// abandonExports has its readers leave once all have their first bytes. It compares the CPU time that this process
// takes in the next two seconds with that of one whole export for each of them.
func (r *round) abandonExports(board wholeBoard) error {
	before := ownCPUTime()
	if err := r.download(r.ctx, board, io.Discard); err != nil {
		return err
	}
	whole := (ownCPUTime() - before) * exportsAtOnce
	ctx, leave := context.WithCancel(r.ctx)
	defer leave()
	var readers errgroup.Group
	for range exportsAtOnce {
		readers.Go(func() error {
			_, err := testenv.Client{Site: r.reader.Site}.Stream(ctx, board.path) // leaving closes it
			return err
		})
	}
	if err := readers.Wait(); err != nil {
		return err
	}
	leave()
	before = ownCPUTime()
	time.Sleep(2 * time.Second)
	printTimes(0.05, fmt.Sprint("work after ", exportsAtOnce, " left, ", board.name), "had they stayed",
		ownCPUTime()-before, whole)
	return nil
}

func ownCPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
