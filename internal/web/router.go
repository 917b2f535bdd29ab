package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/logs"
	"quarry/internal/base/settings"
	"quarry/internal/base/unit"
	"quarry/internal/site"
	"quarry/internal/site/limits"
	"quarry/internal/site/refusal"
	"quarry/internal/web/api"
	"quarry/internal/web/clics"
	"quarry/internal/web/httpx"
	"quarry/internal/web/pages"
)

// Handler serves every route.
func Handler(s *site.Site) http.Handler {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.HandleMethodNotAllowed = true
	router.RemoteIPHeaders = []string{"X-Forwarded-For"}
	proxies, _ := settings.TrustedProxies() // Run has refused bad ones
	_ = router.SetTrustedProxies(proxies)

	pageServer := pages.New(s)
	fail := func(c *gin.Context, err error) {
		switch path := c.Request.URL.Path; {
		case strings.HasPrefix(path, "/api/"):
			api.Fail(c, err)
		case clics.Covers(path):
			clics.Fail(c, err)
		default:
			pageServer.Fail(c, err)
		}
	}
	recoverPanics := gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, r any) {
		fail(c, fmt.Errorf("panic: %v\n%s", r, debug.Stack()))
	})
	metrics := newMetrics(s)
	router.Use(metrics.observe, labelRequest, setSafeDefaults, takeTurns(s.Accounts.Hasher), recoverPanics)
	router.NoRoute(func(c *gin.Context) { fail(c, refusal.NotFound("no_page")) })
	router.NoMethod(func(c *gin.Context) { fail(c, refusal.New(refusal.KindWrongMethod, "bad_method")) })
	router.Use(refuseLongAddress(fail))

	router.GET("/metrics", metrics.serve)
	router.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	router.GET("/readyz", func(c *gin.Context) { serveReadiness(c, s) })
	clics.Register(router, s)
	reference := api.Register(router, s)
	pageServer.Register(router, reference)
	return router
}

func serveReadiness(c *gin.Context, s *site.Site) {
	ctx, cancel := context.WithTimeout(c.Request.Context(), 5*time.Second)
	defer cancel()
	if err := s.Ready(ctx); err != nil {
		c.String(http.StatusServiceUnavailable, "%v\n", err)
		return
	}
	c.String(http.StatusOK, "ready\n")
}

// labelRequest gives a request an ID, which its answer and all that is logged of it carry, and notes the
// address that its rate limits go by.
func labelRequest(c *gin.Context) {
	id := strings.ToLower(rand.Text()[:12])
	c.Header("X-Request-Id", id)
	ctx := logs.With(c.Request.Context(), "request", id)
	ctx = limits.WithAddress(ctx, c.ClientIP())
	c.Request = c.Request.WithContext(ctx)
}

// maxAddress bounds a request's path and query, which a page repeats in many of its links.
const maxAddress = 8 * unit.KiB

func refuseLongAddress(fail func(*gin.Context, error)) gin.HandlerFunc {
	return func(c *gin.Context) {
		if unit.Bytes(len(c.Request.RequestURI)) > maxAddress {
			fail(c, refusal.TooLarge("address_too_long", "Limit", maxAddress))
			c.Abort()
		}
	}
}

// contentPolicy tells browsers to run and fetch nothing but our own files.
const contentPolicy = "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self'; " +
	"font-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// setSafeDefaults bounds every request, and sets the headers that a route must change if it needs less.
func setSafeDefaults(c *gin.Context) {
	httpx.LimitBody(c, httpx.MaxRequest)
	c.Header("Content-Security-Policy", contentPolicy)
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Referrer-Policy", "same-origin")
	c.Header("Cache-Control", "private, no-cache")
}
