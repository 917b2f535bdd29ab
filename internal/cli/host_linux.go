package cli

import "github.com/spf13/cobra"

// hostCommands are those that need the sandbox or the database.
func hostCommands() []*cobra.Command {
	return []*cobra.Command{
		needingGo(upCommand()), siteCommand(), judgeCommand(), verifyCommand(), doctorCommand(),
		backupCommand(), restoreCommand(), resetPasswordCommand(), pruneCommand(),
	}
}
