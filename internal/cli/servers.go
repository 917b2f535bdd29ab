//go:build linux

package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"quarry/internal/base/settings"
	"quarry/internal/sandbox"
	"quarry/internal/web"
	"quarry/internal/worker"
)

func addrFlag(c *cobra.Command) *string {
	return c.Flags().String("addr", settings.Addr(), "the site's `HOST:PORT` (or set QUARRY_ADDR)")
}

// slotsFlag returns a function that reads the flag once it is parsed.
func slotsFlag(c *cobra.Command) func() (int, error) {
	n := c.Flags().Int("workers", sandbox.DefaultSlots(), "submissions to judge at once, a core each; with 0, packages are still built")
	return func() (int, error) {
		if *n < 0 || *n > maxSlots {
			return 0, fmt.Errorf("--workers must be from 0 to %d, got %d", maxSlots, *n)
		}
		return *n, nil
	}
}

// maxSlots is more than any host has cores.
const maxSlots = 512

// Web is the site as a process of its own.
func Web() *cobra.Command {
	c := &cobra.Command{
		Use: "quarry-web", Short: "Serve Quarry's site and API, from DATABASE_URL and REDIS_URL", Args: cobra.NoArgs,
	}
	addr := addrFlag(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		listener, err := web.Listen(*addr)
		if err != nil {
			return err
		}
		defer listener.Close()
		return unlessStopped(c.Context(), web.Run(c.Context(), listener, c.OutOrStdout()))
	}
	return c
}

// Worker is a worker as a process of its own.
func Worker() *cobra.Command {
	c := &cobra.Command{
		Use: "quarry-worker", Short: "Judge Quarry's submissions, from DATABASE_URL and REDIS_URL", Args: cobra.NoArgs,
	}
	slots := slotsFlag(c)
	drain := c.Flags().Duration("drain", 30*time.Second, "how long running jobs may go on after SIGTERM, before they are handed back")
	c.RunE = func(c *cobra.Command, _ []string) (err error) {
		config := worker.Config{Drain: *drain}
		if config.Slots, err = slots(); err != nil {
			return err
		}
		if config.Services, err = settings.ReadServices(); err != nil {
			return err
		}
		engine, err := openEngine(c.Context())
		if err != nil {
			return err
		}
		defer engine.Close()
		return unlessStopped(c.Context(), worker.Run(c.Context(), engine, config))
	}
	return c
}
