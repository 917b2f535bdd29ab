package cli

import (
	"github.com/spf13/cobra"

	"quarry/internal/cli/operator"
	"quarry/internal/cli/setter"
)

// hostCommands are those that need the sandbox or the database.
func hostCommands() []*cobra.Command {
	return []*cobra.Command{
		operator.Up(),
		operator.Site(),
		setter.Judge(),
		setter.Verify(),
		operator.Doctor(),
		operator.Backup(),
		operator.Restore(),
		operator.ResetPassword(),
		operator.Prune(),
	}
}
