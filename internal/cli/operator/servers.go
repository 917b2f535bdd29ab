//go:build linux

package operator

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"quarry/internal/base/settings"
	"quarry/internal/cli/host"
	"quarry/internal/sandbox"
	"quarry/internal/web"
	"quarry/internal/worker"
)

// Web is quarry-web, the site as a process of its own.
func Web() *cobra.Command {
	c := &cobra.Command{
		Use:   "quarry-web",
		Short: "Serve Quarry's site and API, from DATABASE_URL and REDIS_URL",
		Args:  cobra.NoArgs,
	}
	var addr string
	addAddrFlag(c, &addr)
	c.RunE = func(c *cobra.Command, _ []string) error {
		listener, err := web.Listen(addr)
		if err != nil {
			return err
		}
		defer listener.Close()
		err = web.Run(c.Context(), listener, c.OutOrStdout())
		return unlessStopped(c.Context(), err)
	}
	return c
}

// Worker is quarry-worker, a worker as a process of its own.
func Worker() *cobra.Command {
	c := &cobra.Command{
		Use:   "quarry-worker",
		Short: "Judge Quarry's submissions, from DATABASE_URL and REDIS_URL",
		Args:  cobra.NoArgs,
	}
	var config worker.Config
	addSlotsFlag(c, &config.Slots)
	c.Flags().DurationVar(&config.Drain, "drain", 30*time.Second,
		"how long running jobs may go on after SIGTERM, before they are handed back")
	c.RunE = func(c *cobra.Command, _ []string) error {
		if err := checkSlots(config.Slots); err != nil {
			return err
		}
		services, err := settings.ReadServices()
		if err != nil {
			return err
		}
		config.Services = services
		engine, err := host.OpenEngine(c.Context())
		if err != nil {
			return err
		}
		defer engine.Close()
		err = worker.Run(c.Context(), engine, config)
		return unlessStopped(c.Context(), err)
	}
	return c
}

func addAddrFlag(c *cobra.Command, addr *string) {
	c.Flags().StringVar(addr, "addr", settings.Addr(), "the site's `HOST:PORT` (or set QUARRY_ADDR)")
}

func addSlotsFlag(c *cobra.Command, slots *int) {
	c.Flags().IntVar(slots, "workers", sandbox.DefaultSlots(),
		"submissions to judge at once, a core each; with 0, packages are still built")
}

// maxSlots is more than any host has cores.
const maxSlots = 512

func checkSlots(slots int) error {
	if slots < 0 || slots > maxSlots {
		return fmt.Errorf("--workers must be from 0 to %d, got %d", maxSlots, slots)
	}
	return nil
}

// unlessStopped drops the error of a server that was asked to stop before it had started.
func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil //nolint:nilerr // Stopping was the request.
	}
	return err
}
