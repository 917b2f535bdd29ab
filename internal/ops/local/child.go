package local

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// Under root, these children get user IDs that no account has, just below the sandbox's.
const (
	SiteUID  = 60598
	redisUID = 60599
)

const (
	// restartDelay also lets a killed Quarry's Postgres finish stopping before ours gives up.
	restartDelay    = 500 * time.Millisecond
	maxFailedStarts = 6
	startPatience   = 5 * time.Minute // crash recovery can be slow
)

// Child is a process that is started again whenever it ends, until it is stopped.
type Child struct {
	name   string
	cancel context.CancelFunc
	done   chan struct{}
	pid    atomic.Int64
	exits  atomic.Int64
}

// Supervise keeps the process that command describes running. The signal stops it cleanly.
func Supervise(name string, stop syscall.Signal, command func() *exec.Cmd) *Child {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Child{name: name, cancel: cancel, done: make(chan struct{})}
	go c.keepRunning(ctx, command, stop)
	return c
}

func (c *Child) keepRunning(ctx context.Context, command func() *exec.Cmd, stop syscall.Signal) {
	defer close(c.done)
	runtime.LockOSThread() // the parent-death signal follows the thread that forked
	for {
		err := c.runOnce(ctx, command(), stop)
		if ctx.Err() != nil {
			return
		}
		c.exits.Add(1)
		slog.Warn(c.name+" has stopped, and will be started again", "error", err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(restartDelay):
		}
	}
}

func (c *Child) runOnce(ctx context.Context, cmd *exec.Cmd, stop syscall.Signal) error {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	// In a session of its own it misses the terminal's Ctrl-C, and we stop things in order.
	cmd.SysProcAttr.Setsid = true
	cmd.SysProcAttr.Pdeathsig = stop // so that it ends even if this process is killed
	if err := cmd.Start(); err != nil {
		return err
	}
	c.pid.Store(int64(cmd.Process.Pid))
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
	}
	_ = cmd.Process.Signal(stop) // it may have just exited
	kill := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	defer kill.Stop()
	return <-exited
}

// PID is that of the process last started.
func (c *Child) PID() int { return int(c.pid.Load()) }

// Stop returns once the process has gone. A nil Child is already stopped.
func (c *Child) Stop() {
	if c != nil {
		c.cancel()
		<-c.done
	}
}

// Await polls until ready succeeds. If the child keeps exiting instead, the error quotes the end of
// its log, if it has one.
func (c *Child) Await(ctx context.Context, log string, ready func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	for {
		attempt, cancel := context.WithTimeout(ctx, time.Second)
		err := ready(attempt)
		cancel()
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return fmt.Errorf("wait for %s: %w (%w)", c.name, ctx.Err(), err)
		case c.exits.Load() >= maxFailedStarts:
			return fmt.Errorf("%s does not start%s", c.name, lastLines(log))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func lastLines(path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return "; " + path + " ends:\n" + strings.Join(lines[max(0, len(lines)-5):], "\n")
}
