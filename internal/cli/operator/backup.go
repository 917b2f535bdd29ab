//go:build linux

package operator

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"quarry/internal/ops/backup"
)

// Backup is `quarry backup`.
func Backup() *cobra.Command {
	c := &cobra.Command{
		Use:   "backup FILE",
		Short: "Save the whole site to one file, even while it runs",
		Long:  "Save one snapshot of the whole site: accounts, problems, test data, submissions and contests.",
		Args:  oneFile,
	}
	database := addDatabaseFlag(c)
	force := c.Flags().Bool("force", false, "replace FILE if it exists")
	c.RunE = func(c *cobra.Command, args []string) error {
		ctx := c.Context()
		path := args[0]
		err := database.withURL(ctx, func(url string) error { return backup.Write(ctx, url, path, *force) })
		if err != nil {
			return err
		}
		fmt.Fprintf(c.OutOrStdout(), "Saved %s to %s.\n", database, path)
		return nil
	}
	return c
}

// Restore is `quarry restore`.
func Restore() *cobra.Command {
	c := &cobra.Command{
		Use:   "restore FILE",
		Short: "Bring a site back from a backup",
		Long:  "Load a backup, all or nothing, and bring it up to this release. Stop Quarry first.",
		Args:  oneFile,
	}
	database := addDatabaseFlag(c)
	force := c.Flags().Bool("force", false, "replace all the data that is there")
	c.RunE = func(c *cobra.Command, args []string) error {
		path := args[0]
		if err := restore(c.Context(), path, database, *force); err != nil {
			return err
		}
		fmt.Fprintf(c.OutOrStdout(), "Restored %s to %s. Unfinished submissions are judged once Quarry starts.\n",
			path, database)
		return nil
	}
	return c
}

func restore(ctx context.Context, path string, database *databaseFlag, force bool) error {
	archive, err := backup.Open(ctx, path)
	if err != nil {
		return err
	}
	defer archive.Close()
	if url := database.externalURL(); url != "" {
		return archive.ToDatabase(ctx, url, force)
	}
	return archive.ToFolder(ctx, database.dir, force)
}

func oneFile(c *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return fmt.Errorf("name one file, as in `%s quarry.backup`", c.CommandPath())
	}
	return nil
}
