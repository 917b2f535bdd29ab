//go:build linux

package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"quarry/internal/base/unit"
	"quarry/internal/store"
)

func pruneCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "prune", Short: "Remove test data that no problem version refers to", Args: cobra.NoArgs,
		Long: "Remove the files that refused uploads and interrupted builds have left in the database. Quarry may be running.",
	}
	database := addDatabaseFlag(c)
	dryRun := c.Flags().Bool("dry-run", false, "only say how much would be removed")
	c.RunE = func(c *cobra.Command, _ []string) error {
		return database.withStore(func(s *store.Store) error {
			verb := "Would remove"
			unused, err := s.Unused(c.Context())
			if !*dryRun {
				if verb = "Removed"; err == nil && unused.Files > 0 {
					unused, err = pruneBetweenBuilds(c, s)
				}
			}
			if err != nil {
				return err
			}
			fmt.Fprintf(c.OutOrStdout(), "%s unused files: %d (%.1f MiB).\n", verb, unused.Files, float64(unused.Size)/float64(unit.MiB))
			if unused.Spared > 0 {
				fmt.Fprintf(c.OutOrStdout(), "Kept, as they were stored or reused in the last %.0f hours: %d.\n", store.PruneGrace.Hours(), unused.Spared)
			}
			return nil
		})
	}
	return c
}

func pruneBetweenBuilds(c *cobra.Command, s *store.Store) (store.Unused, error) {
	for waited := false; ; waited = true {
		removed, err := s.Prune(c.Context())
		if !errors.Is(err, store.ErrBuilding) {
			return removed, err
		} else if !waited {
			fmt.Fprintln(c.ErrOrStderr(), "Waiting until no problem is being built.")
		}
		select {
		case <-c.Context().Done():
			return removed, fmt.Errorf("nothing was removed: %w", err)
		case <-time.After(time.Second):
		}
	}
}
