// Command bench measures Quarry beside the plain way of doing the same thing, and prints the ratios.
// docs/performance.md gives the method.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime/pprof"
	"strconv"

	"golang.org/x/sys/unix"

	"quarry/internal/base/settings"
	"quarry/internal/judge"
)

//go:embed programs
var programs embed.FS

var (
	isolatePath = flag.String("isolate", "", "the path of isolate, to compare with it")
	only        = flag.String("run", "", "run only the groups that match this pattern")
	profile     = flag.String("cpuprofile", "", "write a profile of this process to a file")
)

// bench is what the groups share.
type bench struct {
	ctx      context.Context
	engine   *judge.Engine
	dir      string // scratch
	allCores unix.CPUSet
}

var groups = []struct {
	name string
	run  func(*bench) error
}{
	{"sandbox", (*bench).sandbox},
	{"compile", (*bench).compilers},
	{"hunt", (*bench).hunts},
	{"compare", (*bench).comparing},
	{"server", (*bench).server},
	{"throughput", (*bench).throughput},
	{"board", (*bench).boards},
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	config, err := settings.Engine()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b := &bench{ctx: ctx}
	if err := b.keepToOneCore(); err != nil {
		return err
	}
	if b.engine, err = judge.Open(ctx, config); err != nil {
		return err
	}
	defer b.engine.Close()
	if b.dir, err = os.MkdirTemp("", "quarry-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if *profile != "" {
		f, err := os.Create(*profile)
		if err != nil {
			return err
		}
		defer f.Close()
		if err := pprof.StartCPUProfile(f); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("Medians of interleaved runs (%s)\n\n", b.engine.Pool.Describe())
	printRow("measure", "Quarry", "beside", "", "result", "target")
	for _, group := range groups {
		if wanted.MatchString(group.name) {
			if err := group.run(b); err != nil {
				return fmt.Errorf("%s: %w", group.name, err)
			}
		}
	}
	return nil
}

// keepToOneCore puts this process, and so both sides of every comparison, on the last core.
func (b *bench) keepToOneCore() error {
	if err := unix.SchedGetaffinity(0, &b.allCores); err != nil {
		return err
	}
	var one unix.CPUSet
	for core := len(one)*64 - 1; one.Count() == 0; core-- {
		if b.allCores.IsSet(core) {
			one.Set(core)
		}
	}
	return setCores(one)
}

func setCores(cores unix.CPUSet) error {
	threads, err := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		err = errors.Join(err, unix.SchedSetaffinity(id, &cores))
	}
	return err
}
