// Package cli is the command lines of quarry, quarry-web and quarry-worker.
package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"quarry/internal/base/logs"
	"quarry/internal/base/settings"
)

// exitError ends a command with a status after it has said all that it had to.
type exitError int

func (e exitError) Error() string { return fmt.Sprint("exit status ", int(e)) }

// cannotStatus is the exit status of a command that could not do its job.
const cannotStatus = 2

// Quarry is the command that people use.
func Quarry() *cobra.Command {
	root := &cobra.Command{
		Use: "quarry", Short: "An online judge that rates correct programs for brevity", Version: version(),
		Example: "  quarry login https://judge.example.org\n  quarry get ring --lang cpp\n  quarry submit ring/ring.cpp",
	}
	cobra.EnableCommandSorting = false // they are listed in the order in which they are needed
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, c := range commands {
			c.GroupID = title
			root.AddCommand(c)
		}
	}
	group("Solve problems:", loginCommand(), problemsCommand(), getCommand(), submitCommand(), boardCommand(), logoutCommand())
	group("Set problems:", newCommand(), uploadCommand())
	group("Prepare a contest:", rehearseCommand())
	group("Judge on this machine (Linux):", hostCommands()...)
	return root
}

// Main runs a command and exits. The first SIGINT or SIGTERM asks it to stop, and a second ends it.
func Main(command *cobra.Command) {
	slog.SetDefault(logs.New(os.Stderr, settings.LogsAsJSON()))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, c.CommandPath())
	})
	ran, err := command.ExecuteContextC(ctx)
	if status, ok := errors.AsType[exitError](err); ok {
		os.Exit(int(status))
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", command.Name(), tame(err.Error()))
		if wantsJSON(ran, os.Args[1:]) {
			_ = emit(os.Stdout, asFailure(err)) // the status tells of failure either way
		}
		os.Exit(cannotStatus)
	}
}

// unlessStopped drops the error of a command that was asked to stop before it had started.
func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil //nolint:nilerr // stopping was the request
	}
	return err
}
