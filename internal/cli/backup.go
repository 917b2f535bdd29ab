//go:build linux

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"quarry/internal/ops/backup"
)

func oneFile(c *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return fmt.Errorf("name one file, as in `%s quarry.backup`", c.CommandPath())
	}
	return nil
}

func backupCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "backup FILE", Short: "Save the whole site to one file, even while it runs", Args: oneFile,
		Long: "Save one snapshot of the whole site: accounts, problems, test data, submissions and contests.",
	}
	database := addDatabaseFlag(c)
	force := c.Flags().Bool("force", false, "replace FILE if it exists")
	c.RunE = func(c *cobra.Command, args []string) error {
		if err := database.withURL(func(url string) error { return backup.Write(c.Context(), url, args[0], *force) }); err != nil {
			return err
		}
		fmt.Fprintf(c.OutOrStdout(), "Saved %s to %s.\n", database, args[0])
		return nil
	}
	return c
}

func restoreCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "restore FILE", Short: "Bring a site back from a backup", Args: oneFile,
		Long: "Load a backup, all or nothing, and bring it up to this release. Stop Quarry first.",
	}
	database := addDatabaseFlag(c)
	force := c.Flags().Bool("force", false, "replace all the data that is there")
	c.RunE = func(c *cobra.Command, args []string) error {
		archive, err := backup.Open(c.Context(), args[0])
		if err != nil {
			return err
		}
		defer archive.Close()
		if url := database.url(); url != "" {
			err = archive.ToDatabase(c.Context(), url, *force)
		} else {
			err = archive.ToFolder(c.Context(), database.dir, *force)
		}
		if err == nil {
			fmt.Fprintf(c.OutOrStdout(), "Restored %s to %s. Unfinished submissions are judged once Quarry starts.\n", args[0], database)
		}
		return err
	}
	return c
}
