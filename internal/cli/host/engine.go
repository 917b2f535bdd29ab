//go:build linux

// Package host opens this machine's judging engine for a command.
package host

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"quarry/internal/base/settings"
	"quarry/internal/judge"
	"quarry/internal/sandbox"
)

// inScopeVariable marks a process that has already started itself again under systemd-run.
const inScopeVariable = "QUARRY_IN_SCOPE"

// OpenEngine must be called before any child is started, because it may replace this process. A login
// session's cgroup is not ours to divide, so where systemd runs, the command starts again in a scope that is.
func OpenEngine(ctx context.Context) (*judge.Engine, error) {
	config, err := settings.Engine()
	if err != nil {
		return nil, err
	}
	engine, err := judge.Open(ctx, config)
	if needsScope(err) && config.Cgroup == "" && os.Getenv(inScopeVariable) == "" {
		restartInScope(ctx)
	}
	return engine, err
}

func needsScope(err error) bool {
	refusal, ok := errors.AsType[*sandbox.HostError](err)
	return ok && refusal.NeedsScope
}

// restartInScope returns only if systemd cannot help, and then the caller's error stands.
func restartInScope(ctx context.Context) {
	systemdRun, err := exec.LookPath("systemd-run")
	if err != nil {
		return
	}
	self, err := os.Executable()
	if err != nil {
		return
	}
	options := []string{"--scope", "--quiet", "--collect", "--no-ask-password", "-p", "Delegate=yes"}
	if os.Geteuid() != 0 {
		options = append(options, "--user")
	}
	// There is no way back from exec, so first see whether systemd grants a scope at all.
	if err := exec.CommandContext(ctx, systemdRun, append(options, "true")...).Run(); err != nil {
		return
	}
	args := slices.Concat([]string{systemdRun}, options, []string{self}, os.Args[1:])
	_ = syscall.Exec(systemdRun, args, append(os.Environ(), inScopeVariable+"=1"))
}
