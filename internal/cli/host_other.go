//go:build !linux

package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"quarry/internal/cli/console"
)

// hostCommands stand in for those that need Linux, so that whoever follows a guide is told why they cannot.
func hostCommands() []*cobra.Command {
	var commands []*cobra.Command
	for _, name := range []string{"up", "judge", "verify", "doctor", "backup", "restore", "reset-password", "prune"} {
		commands = append(commands, &cobra.Command{
			Use:                name,
			Short:              "Needs Linux",
			DisableFlagParsing: true,
			RunE: func(*cobra.Command, []string) error {
				return errors.New(console.UserLocale().Say("cli.needs_linux", "Name", name))
			},
		})
	}
	return commands
}
