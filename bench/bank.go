package main

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/importer"
	"quarry/internal/importer/archive"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/reference/verify"
	"quarry/internal/testenv"
)

// bank times the import of FPS files through a real `quarry up`, beside the engine alone. Either way they are
// built on one core. Each is long enough to be timed once.
func (b *bench) bank() error {
	const (
		problems   = 1000
		mostMemory = 200_000_000 * unit.Bytes(1)
	)
	alone, err := b.timeBank("alone", problems, smallProblem, b.buildBank)
	if err != nil {
		return err
	}
	if err := setCores(b.allCores); err != nil {
		return err
	}
	var quarry bankSite
	defer quarry.stop()
	if err := quarry.open(b.path("bank")); err != nil {
		return err
	}
	quarter, err := b.timeBank("quarter", problems/4, smallProblem, quarry.importBank)
	if err != nil {
		return err
	}
	whole, err := b.timeBank("whole", problems, smallProblem, quarry.importBank)
	if err != nil {
		return err
	}
	printTimes(1.5, "a bank of 1000 problems, ready", "the engine alone", whole, alone)
	printTimes(4.8, "the same", "a quarter of it", whole, quarter)
	if _, err := b.timeBank("large", 500, megabyteProblem, quarry.importBank); err != nil {
		return err
	}
	for _, process := range []struct {
		name string
		id   int
	}{{"site", quarry.siteID}, {"worker", quarry.workerID}} {
		peak, err := peakMemory(process.id)
		if err != nil {
			return err
		}
		printRow("peak memory of the "+process.name, fmt.Sprint(int64(peak/unit.KiB), " KiB"),
			"these, and 500 MB of FPS", "", "", judged(peak < mostMemory, "under 200 MB"))
	}
	return nil
}

// smallProblem has ten tests and a solution, none of which any other problem has.
func smallProblem(number int) string {
	mark := rand.Text()
	var item strings.Builder
	fmt.Fprintf(&item, `<description><![CDATA[<p>Add \(a\) and \(b\). %s</p>]]></description>`, mark)
	for test := range 10 {
		fmt.Fprintf(&item, "<test_input>%d %d %s</test_input><test_output>%d</test_output>",
			number, test, mark, number+test)
	}
	fmt.Fprintf(&item, `<solution language="C"><![CDATA[%s]]></solution>`, unique(testenv.RightC))
	return item.String()
}

func megabyteProblem(int) string {
	input := make([]byte, 500_000)
	rand.Read(input)
	return fmt.Sprintf("<test_input>%x</test_input><test_output>1</test_output>", input)
}

// timeBank writes an FPS file, and times what is done with it.
func (b *bench) timeBank(
	name string, problems int, item func(number int) string, ready func(path string, problems int) error,
) (time.Duration, error) {
	path := b.path(name + ".xml")
	f, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	defer os.Remove(path)
	defer f.Close()
	w := bufio.NewWriter(f)
	fmt.Fprint(w, `<fps version="1.4">`)
	for number := range problems {
		fmt.Fprintf(w, "<item><title>Problem %d</title>", number)
		fmt.Fprintln(w, "<time_limit>2</time_limit><memory_limit>128</memory_limit>", item(number), "</item>")
	}
	fmt.Fprint(w, "</fps>")
	if err := w.Flush(); err != nil {
		return 0, err
	}
	start := time.Now()
	err = ready(path, problems)
	return time.Since(start), err
}

// buildBank converts and checks every problem in this process.
func (b *bench) buildBank(path string, _ int) error {
	bank, err := b.openBank(path)
	if err != nil {
		return err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	for converted, err := range bank.Convert() {
		if err != nil {
			return err
		}
		pkg, err := problem.Load(b.engine.Data.FS(b.ctx, converted.Files))
		if err != nil {
			return err
		}
		_, report, err := verify.Package(b.ctx, slot, pkg, reference.Quietly)
		if err != nil {
			return err
		}
		if !report.Sound {
			return report.Errors.AsError()
		}
	}
	return nil
}

func (b *bench) openBank(path string) (*importer.Bank, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	collector := archive.NewCollector(b.engine.Data)
	if err := collector.Add(filepath.Base(path), f); err != nil {
		return nil, err
	}
	files, err := collector.Tree()
	if err != nil {
		return nil, err
	}
	return importer.OpenBank(b.ctx, b.engine.Data, files, importer.BankOptions{})
}

// bankSite is `quarry up`, which is the worker, and has the site as a child.
type bankSite struct {
	processes
	admin            testenv.Client
	siteID, workerID int
}

func (s *bankSite) open(data string) error {
	stranger, err := s.startSite([]string{"QUARRY_ADMIN_PASSWORD=" + testenv.Password}, data, 1)
	if err != nil {
		return err
	}
	s.workerID = s.last().PID()
	if s.siteID, err = childCalled(s.workerID, "quarry\x00site\x00"); err != nil {
		return err
	}
	s.admin, err = stranger.SignIn("admin", testenv.Password)
	return err
}

func (s *bankSite) importBank(path string, problems int) error {
	env := []string{"QUARRY_TOKEN=" + s.admin.Token, "LC_ALL=C"}
	if _, err := s.start(env, "The site has it all", "quarry", "import", path, "--server", s.admin.Site); err != nil {
		return err
	}
	status := s.last().Wait()
	if output := s.last().Output(); !strings.Contains(output, fmt.Sprintf("Ready: %d.", problems)) {
		return fmt.Errorf("quarry import ended with status %d: %.2000s", status, output)
	}
	return nil
}

func childCalled(parent int, commandLine string) (int, error) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline") // the pattern is well formed
	for _, file := range files {
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(file))) // the pattern has made it a number
		text, _ := os.ReadFile(file)                             // a process that has ended is not the one
		if itsParent, _ := statusFigure(id, "PPid"); string(text) == commandLine && itsParent == parent {
			return id, nil
		}
	}
	return 0, fmt.Errorf("process %d has no child %q", parent, commandLine)
}

func peakMemory(process int) (unit.Bytes, error) {
	kib, err := statusFigure(process, "VmHWM")
	return unit.Bytes(kib) * unit.KiB, err
}

func statusFigure(process int, name string) (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process))
	if err != nil {
		return 0, err
	}
	match := regexp.MustCompile(name + `:\s*(\d+)`).FindSubmatch(status)
	if match == nil {
		return 0, fmt.Errorf("the status of process %d has no %s", process, name)
	}
	return strconv.Atoi(string(match[1]))
}
