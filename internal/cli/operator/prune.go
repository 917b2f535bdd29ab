//go:build linux

package operator

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"quarry/internal/base/unit"
	"quarry/internal/store"
)

// Prune is `quarry prune`.
func Prune() *cobra.Command {
	c := &cobra.Command{
		Use:   "prune",
		Short: "Remove test data that no problem version refers to",
		Long: "Remove the files that refused uploads and interrupted builds have left in the database. " +
			"Quarry may be running.",
		Args: cobra.NoArgs,
	}
	database := addDatabaseFlag(c)
	dryRun := c.Flags().Bool("dry-run", false, "only say how much would be removed")
	c.RunE = func(c *cobra.Command, _ []string) error {
		ctx := c.Context()
		return database.withStore(ctx, func(db *store.Store) error {
			unused, err := db.Unused(ctx)
			if err != nil {
				return err
			}
			if *dryRun {
				printUnused(c.OutOrStdout(), "Would remove", unused)
				return nil
			}
			// With nothing to remove, there is no reason to wait for builds.
			if unused.Files > 0 {
				unused, err = pruneBetweenBuilds(ctx, db, c.ErrOrStderr())
				if err != nil {
					return err
				}
			}
			printUnused(c.OutOrStdout(), "Removed", unused)
			return nil
		})
	}
	return c
}

func pruneBetweenBuilds(ctx context.Context, db *store.Store, notices io.Writer) (store.Unused, error) {
	removed, err := db.Prune(ctx)
	if errors.Is(err, store.ErrBuilding) {
		fmt.Fprintln(notices, "Waiting until no problem is being built.")
	}
	for errors.Is(err, store.ErrBuilding) {
		select {
		case <-ctx.Done():
			return store.Unused{}, fmt.Errorf("nothing was removed: %w", err)
		case <-time.After(time.Second):
		}
		removed, err = db.Prune(ctx)
	}
	return removed, err
}

func printUnused(w io.Writer, verb string, unused store.Unused) {
	mebibytes := float64(unused.Size) / float64(unit.MiB)
	fmt.Fprintf(w, "%s unused files: %d (%.1f MiB).\n", verb, unused.Files, mebibytes)
	if unused.Spared > 0 {
		fmt.Fprintf(w, "Kept, as they were stored or reused in the last %.0f hours: %d.\n",
			store.PruneGrace.Hours(), unused.Spared)
	}
}
