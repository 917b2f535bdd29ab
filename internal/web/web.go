// Package web serves the pages and the API.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/app"
	"quarry/internal/base/logs"
	"quarry/internal/base/settings"
	"quarry/internal/web/api"
	"quarry/internal/web/httpx"
	"quarry/internal/web/pages"
)

// Listen opens the site's address, or says how to choose another.
func Listen(addr string) (*net.TCPListener, error) {
	listener, err := net.Listen("tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("the address %s is already in use\nFix: stop what listens there, or choose another port "+
			"with --addr or QUARRY_ADDR, as in QUARRY_ADDR=127.0.0.1:8081", addr)
	} else if err != nil {
		return nil, fmt.Errorf("%w\nFix: give --addr or QUARRY_ADDR as HOST:PORT, such as 127.0.0.1:8080", err)
	}
	return listener.(*net.TCPListener), nil
}

// URL is where a browser on this machine finds a listener.
func URL(listener net.Listener) string {
	addr := *listener.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		addr.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + addr.String()
}

// Run sets the database up from the environment's settings, and serves until ctx ends. It prints
// the URL to out, and the first admin's password if it made one up.
func Run(ctx context.Context, listener net.Listener, out io.Writer) error {
	services, err := settings.ReadServices()
	if err == nil {
		_, err = settings.TrustedProxies()
	}
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" { // open connections are most of the heap, and need no room to grow
		debug.SetGCPercent(50)
	}
	a, err := app.Open(ctx, app.Config{Services: services, RateLimits: settings.RateLimits()})
	if err != nil {
		return err
	}
	defer a.Close()
	password, err := a.CreateFirstAdmin(ctx, settings.AdminPassword())
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Quarry is at %s\n", URL(listener))
	if password != "" {
		fmt.Fprintf(out, "Sign in as %s, with the password %s (it is shown only this once)\n", app.FirstAdmin, password)
	}
	if err := a.AddBundledProblems(ctx); err != nil {
		return err
	}

	server := &http.Server{
		Handler: Handler(a), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	var setup sync.WaitGroup
	defer setup.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	setup.Go(func() { a.FinishSetup(ctx) })
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if server.Shutdown(draining) != nil {
		return server.Close()
	}
	return nil
}

// Handler serves every route.
func Handler(a *app.App) http.Handler {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.HandleMethodNotAllowed = true
	site := pages.New(a)
	fail := func(c *gin.Context, err error) {
		if strings.HasPrefix(c.Request.URL.Path, "/api/") {
			api.Fail(c, err)
		} else {
			site.Fail(c, err)
		}
	}
	proxies, _ := settings.TrustedProxies() // Run has refused bad ones
	_ = router.SetTrustedProxies(proxies)
	router.RemoteIPHeaders = []string{"X-Forwarded-For"}
	measures := newMetrics(a)
	router.Use(measures.observe, label, guard, takeTurns(), gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, r any) {
		fail(c, fmt.Errorf("panic: %v\n%s", r, debug.Stack()))
	}))
	router.NoRoute(func(c *gin.Context) { fail(c, app.Refuse(app.NotFound, "no_page")) })
	router.NoMethod(func(c *gin.Context) { fail(c, app.Refuse(app.WrongMethod, "bad_method")) })

	router.GET("/metrics", measures.serve)
	router.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	router.GET("/readyz", func(c *gin.Context) {
		ctx, cancel := context.WithTimeout(c.Request.Context(), 5*time.Second)
		defer cancel()
		if err := a.Ready(ctx); err != nil {
			c.String(http.StatusServiceUnavailable, "%v\n", err)
		} else {
			c.String(http.StatusOK, "ready\n")
		}
	})
	site.Register(router, api.Register(router, a))
	return router
}

// label gives a request an ID, which its answer and all that is logged of it carry.
func label(c *gin.Context) {
	id := strings.ToLower(rand.Text()[:12])
	c.Header("X-Request-Id", id)
	c.Request = c.Request.WithContext(app.From(logs.With(c.Request.Context(), "request", id), c.ClientIP()))
}

// guard bounds every request, and tells browsers to run and fetch nothing but our own files.
func guard(c *gin.Context) {
	httpx.LimitBody(c, app.MaxRequest)
	c.Header("Content-Security-Policy", "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self'; font-src 'self'; "+
		"img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Referrer-Policy", "same-origin")
	c.Header("Cache-Control", "private, no-cache")
}
