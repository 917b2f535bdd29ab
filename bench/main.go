// Command bench measures Quarry beside the plain way of doing the same thing, and prints the ratios.
// docs/performance.md gives the method.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime/pprof"
	"slices"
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
	list        = flag.Bool("list", false, "print the names of the groups that would run, and run none")
	profile     = flag.String("cpuprofile", "", "write a profile of this process to a file")
)

// bench is what the groups share.
type bench struct {
	ctx      context.Context
	engine   *judge.Engine
	dir      string // scratch
	allCores unix.CPUSet
}

// A group is the benchmarks that -run selects together.
type group struct {
	name string
	run  func(*bench) error
}

var groups = []group{
	{"sandbox", (*bench).sandbox},
	{"compile", (*bench).compilers},
	{"caches", (*bench).caches},
	{"hunt", (*bench).hunts},
	{"tries", (*bench).puzzleTries},
	{"faults", (*bench).faults},
	{"compare", (*bench).comparing},
	{"similarity", (*bench).similarity},
	{"server", (*bench).server},
	{"slots", (*bench).slots},
	{"idle", (*bench).idle},
	{"throughput", (*bench).throughput},
	{"rush", (*bench).rush},
	{"signin", (*bench).signingIn},
	{"board", (*bench).boards},
	{"practice", (*bench).practice},
	{"exports", (*bench).exports},
	{"clics", (*bench).contestAPI},
	{"bank", (*bench).bank},
	{"catalogue", (*bench).catalogue},
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	pattern, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	wanted := slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return !pattern.MatchString(g.name) })
	if *list {
		for _, g := range wanted {
			fmt.Println(g.name)
		}
		return nil
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b, err := openBench(ctx)
	if err != nil {
		return err
	}
	defer b.close()
	if *profile != "" {
		stopProfile, err := startProfile(*profile)
		if err != nil {
			return err
		}
		defer stopProfile()
	}
	fmt.Printf("Medians of interleaved runs (%s)\n\n", b.engine.Pool.Describe())
	printRow("measure", "Quarry", "beside", "", "result", "target")
	for _, g := range wanted {
		if err := g.run(b); err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
	}
	return nil
}

func openBench(ctx context.Context) (*bench, error) {
	// No benchmark is to find a program compiled already, here or in a process that it starts. A unique source would
	// not be enough, since the copy whose size counts has no comments.
	if err := os.Setenv("QUARRY_PROGRAM_CACHE_MB", "0"); err != nil {
		return nil, err
	}
	config, err := settings.Engine()
	if err != nil {
		return nil, err
	}
	b := &bench{ctx: ctx}
	if err := b.keepToOneCore(); err != nil {
		return nil, err
	}
	b.engine, err = judge.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	b.dir, err = os.MkdirTemp("", "quarry-bench-")
	if err != nil {
		b.engine.Close()
		return nil, err
	}
	return b, nil
}

func (b *bench) close() {
	os.RemoveAll(b.dir)
	b.engine.Close()
}

// path names a file in the scratch folder.
func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func startProfile(path string) (stop func(), err error) {
	f, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(f); err != nil {
		f.Close()
		return nil, err
	}
	return func() {
		pprof.StopCPUProfile()
		f.Close()
	}, nil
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

// setCores moves every thread of this process. What they start inherits the cores.
func setCores(cores unix.CPUSet) error {
	threads, err := os.ReadDir("/proc/self/task")
	if err != nil {
		return err
	}
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name()) // every name there is a number
		if err := unix.SchedSetaffinity(id, &cores); err != nil {
			return err
		}
	}
	return nil
}
