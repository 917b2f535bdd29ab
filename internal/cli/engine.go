package cli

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

// inScope marks a process that has already started itself again under systemd-run.
const inScope = "QUARRY_IN_SCOPE"

// openEngine must be called before any child is started. A login session's cgroup is not ours to
// divide, so where systemd runs, the command starts again in a scope that is.
func openEngine(ctx context.Context) (*judge.Engine, error) {
	config, err := settings.Engine()
	if err != nil {
		return nil, err
	}
	engine, err := judge.Open(ctx, config)
	if host, ok := errors.AsType[*sandbox.HostError](err); ok && host.NeedsScope && config.Cgroup == "" && os.Getenv(inScope) == "" {
		restartInScope(ctx)
	}
	return engine, err
}

// restartInScope returns only if systemd cannot help.
func restartInScope(ctx context.Context) {
	program, err := exec.LookPath("systemd-run")
	self, selfErr := os.Executable()
	if err != nil || selfErr != nil {
		return
	}
	args := []string{"--scope", "--quiet", "--collect", "--no-ask-password", "-p", "Delegate=yes"}
	if os.Geteuid() != 0 {
		args = append(args, "--user")
	}
	if exec.CommandContext(ctx, program, append(args, "true")...).Run() == nil {
		// If even this fails, the caller's error stands.
		_ = syscall.Exec(program, slices.Concat([]string{program}, args, []string{self}, os.Args[1:]), append(os.Environ(), inScope+"=1"))
	}
}
