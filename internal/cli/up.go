//go:build linux

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"quarry/internal/base/settings"
	"quarry/internal/ops/local"
	"quarry/internal/web"
	"quarry/internal/worker"
)

type up struct {
	data, addr, share string
	slots             int
	out               io.Writer
}

func upCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "up", Short: "Run everything on this machine: Postgres, Redis, the site and a worker", Args: cobra.NoArgs,
		Example: "  quarry up\n  quarry up --addr 0.0.0.0:80 --workers 6 --share 10.0.0.5",
	}
	var u up
	c.Flags().StringVar(&u.data, "data", local.DefaultDir(), "the `DIR` that holds the database")
	c.Flags().StringVar(&u.share, "share", "", "open Postgres at `HOST[:PORT]` and Redis at the next port, for workers on other hosts")
	addr, slots := addrFlag(c), slotsFlag(c)
	c.RunE = func(c *cobra.Command, _ []string) (err error) {
		if u.slots, err = slots(); err != nil {
			return err
		}
		u.addr, u.out = *addr, c.OutOrStdout()
		return unlessStopped(c.Context(), u.run(c.Context()))
	}
	return c
}

// run checks whatever can be refused before it starts anything, and stops things in reverse order.
func (u up) run(ctx context.Context) error {
	engine, err := openEngine(ctx)
	if err != nil {
		return err
	}
	defer engine.Close()
	folder, err := local.Claim(u.data)
	if err != nil {
		return err
	}
	defer folder.Release()
	if err := engine.Pool.Hides(folder.Dir); err != nil {
		return err
	}
	listener, err := web.Listen(u.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	var share *local.Share
	if u.share != "" {
		if share, err = local.ParseShare(u.share); err != nil {
			return err
		}
	}

	services, err := folder.Start(ctx, share)
	if err != nil {
		return err
	}
	defer services.Stop()
	site, err := u.startSite(ctx, listener, services.Site)
	defer site.Stop()
	if err != nil {
		return err
	}

	var announcer sync.WaitGroup
	defer announcer.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	announcer.Go(func() { u.announceReady(ctx, web.URL(listener)) })
	return worker.Run(ctx, engine, worker.Config{Services: services.Worker, Slots: u.slots, Drain: 2 * time.Second})
}

// startSite runs the site in a child, so that the process that faces the network is not root.
func (u up) startSite(ctx context.Context, listener *net.TCPListener, services settings.Services) (*local.Child, error) {
	socket, err := listener.File()
	if err != nil {
		return nil, err
	}
	site := local.Supervise("the site", syscall.SIGTERM, func() *exec.Cmd {
		return &exec.Cmd{
			Path: "/proc/self/exe", Args: []string{"quarry", "site"}, Dir: "/", Env: append(os.Environ(), services.Env()...),
			Stdout: u.out, Stderr: os.Stderr, ExtraFiles: []*os.File{socket},
		}
	})
	return site, site.Await(ctx, "", func(ctx context.Context) error { return probe(ctx, web.URL(listener)+"/healthz") })
}

func (u up) announceReady(ctx context.Context, url string) {
	for waited := false; probe(ctx, url+"/readyz") != nil; waited = true {
		if !waited {
			fmt.Fprintln(u.out, "Preparing compilers and building the bundled problems. Only a first start takes long.")
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(200 * time.Millisecond):
		}
	}
	fmt.Fprintf(u.out, "Ready for submissions at %s (Ctrl-C stops everything)\n", url)
}

func probe(ctx context.Context, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request) // never through a proxy
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	return nil
}

// siteCommand is the child of `quarry up`, which passes it the listener.
func siteCommand() *cobra.Command {
	return &cobra.Command{Use: "site", Hidden: true, Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error {
		if err := dropRoot(); err != nil {
			return fmt.Errorf("give up root: %w", err)
		}
		listener, err := net.FileListener(os.NewFile(3, "listener"))
		if err != nil {
			return fmt.Errorf("only `quarry up` can run this command; use quarry-web: %w", err)
		}
		return unlessStopped(c.Context(), web.Run(c.Context(), listener, c.OutOrStdout()))
	}}
}

// dropRoot is done after exec, since the executable may be readable by root alone.
func dropRoot() error {
	if os.Geteuid() != 0 {
		return nil
	}
	parent := os.Getppid()
	// Changing user clears the parent-death signal. This goroutine's thread lasts as long as the process.
	err := errors.Join(syscall.Setgroups(nil), syscall.Setgid(local.SiteUID), syscall.Setuid(local.SiteUID),
		unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(syscall.SIGTERM), 0, 0, 0))
	if err == nil && os.Getppid() != parent {
		return errors.New("`quarry up` has gone")
	}
	return err
}
