package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"quarry/internal/ops/rehearse"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

// promptly is the time within which 99% of pages and sign-ins must come.
const promptly = 2 * time.Second

// rush has a hall sign in and then submit within ten seconds, against `quarry up` with one slot and its rate limits
// on. It does not wait for the verdicts, but the slot is judging all the while.
func (b *bench) rush() error {
	return b.withHall(func(h hall) error {
		report, err := h.rehearse(3000, "--arrival", "90s", "--late", "30")
		if err != nil {
			return err
		}
		for _, kind := range []string{
			rehearse.SignIn, rehearse.LateSignIn, rehearse.Page, rehearse.Result, rehearse.Board, rehearse.Submit,
		} {
			printPromptness("3,000 chosen", report.WaitFor(kind))
		}
		if err := h.printMemory("3,000 chosen"); err != nil {
			return err
		}
		return h.printOverload("6,000 generated", "--arrival", "30s", "--generated-passwords")
	})
}

// signingIn has more people come with chosen passwords than the cores can hash, so that they must wait.
func (b *bench) signingIn() error {
	return b.withHall(func(h hall) error { return h.printOverload("6,000 chosen", "--arrival", "60s") })
}

// hall is a site of the benchmark's own, on the loopback address.
type hall struct {
	*bench
	admin testenv.Client
	up    *testenv.Process
}

func (b *bench) withHall(use func(hall) error) error {
	if err := setCores(b.allCores); err != nil {
		return err
	}
	data, err := os.MkdirTemp(b.dir, "hall-")
	if err != nil {
		return err
	}
	var quarry processes
	defer quarry.stop()
	stranger, err := quarry.startSite([]string{"QUARRY_ADMIN_PASSWORD=" + testenv.Password}, data, 1)
	if err != nil {
		return err
	}
	admin, err := stranger.SignIn("admin", testenv.Password)
	if err != nil {
		return err
	}
	return use(hall{bench: b, admin: admin, up: quarry.last()})
}

// rehearse runs `quarry rehearse`, and fails if anything in it did.
func (h hall) rehearse(contestants int, flags ...string) (rehearse.Report, error) {
	self, err := os.Executable()
	if err != nil {
		return rehearse.Report{}, err
	}
	args := append([]string{
		"rehearse", "--json", "--contestants", strconv.Itoa(contestants), "--problem", "ring", "--lang", "c",
		"--burst", "10s", "--patience", "1s",
	}, flags...)
	cmd := exec.CommandContext(h.ctx, filepath.Join(filepath.Dir(self), "quarry"), args...)
	cmd.Env = append(os.Environ(),
		"QUARRY_URL="+h.admin.Site, "QUARRY_TOKEN="+h.admin.Token, "QUARRY_CONFIG="+h.path("no-config"))
	// As from a second terminal. In ours, the kernel would take its time out of the judging slot's.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, err := cmd.Output()
	const someWereNotJudged = 1
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != someWereNotJudged) {
		return rehearse.Report{}, fmt.Errorf("quarry rehearse: %w: %s", err, out)
	}
	var report rehearse.Report
	if err := json.Unmarshal(out, &report); err != nil {
		return rehearse.Report{}, err
	}
	return report, checkRush(report, contestants)
}

func checkRush(r rehearse.Report, contestants int) error {
	everyoneTried := r.Connected == contestants && r.Acknowledged == contestants && r.Lost == 0
	everyoneSawIt := r.WaitFor(rehearse.Result).Count >= contestants
	// The starter code is wrong.
	wereJudged := len(r.Verdicts) == 1 && r.Verdicts[result.WrongAnswer] > 0
	if !everyoneTried || !everyoneSawIt || !wereJudged || len(r.Errors) > 0 {
		return fmt.Errorf("the rush of %d went wrong: %+v", contestants, r)
	}
	return nil
}

// printOverload is for a rush whose only target is that nothing fails.
func (h hall) printOverload(name string, flags ...string) error {
	report, err := h.rehearse(6000, flags...)
	if err != nil {
		return err
	}
	for _, kind := range []string{rehearse.SignIn, rehearse.Page, rehearse.Submit} {
		printWait(name, report.WaitFor(kind), "no error")
	}
	return h.printMemory(name)
}

func printPromptness(name string, wait rehearse.Wait) {
	isMet := wait.Count > 0 && wait.P99MS <= promptly.Milliseconds()
	printWait(name, wait, judged(isMet, "within %v", promptly))
}

func printWait(name string, wait rehearse.Wait, target string) {
	printRow(fmt.Sprintf("%s: 99%% of %s", name, wait.Kind), fmt.Sprintf("%d ms", wait.P99MS),
		"the median", fmt.Sprintf("%d ms", wait.MedianMS), fmt.Sprintf("of %d", wait.Count), target)
}

func (h hall) printMemory(name string) error {
	site, err := childCalled(h.up.PID(), "quarry\x00site\x00")
	if err != nil {
		return err
	}
	peak, err := peakMemory(site)
	if err != nil {
		return err
	}
	printRow(name+": the site's peak memory", fmt.Sprintf("%d MB", int64(peak)/1e6), "", "", "", "")
	return nil
}
