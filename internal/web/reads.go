package web

import (
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/site/password"
	"quarry/internal/web/httpx"
)

// longestTurn keeps a few slow reads from holding up the rest.
const longestTurn = time.Second

// How many reads may work at once, for each core.
const (
	turnsPerCore = 2
	// hallTurnsPerCore is more, since those reads are light, and those that work at once share their statements.
	hallTurnsPerCore = 24
)

// hallRoutes are those that a whole hall reads at once. They have turns of their own.
var hallRoutes = []string{
	"/problems/:slug",
	"/submissions/:id/events",
	"/contests/:slug",
	"/contests/:slug/events",
	"/contests/:slug/leaderboard",
}

// takeTurns lets only a few reads work at once. When a whole hall acts together, submissions then
// go ahead of page views, and a read that waits holds almost no memory. When reads pile up, the hashing of
// passwords gives way to them.
func takeTurns(hasher *password.Hasher) gin.HandlerFunc {
	otherTurns := make(chan struct{}, turnsPerCore*runtime.GOMAXPROCS(0))
	hallTurns := make(chan struct{}, hallTurnsPerCore*runtime.GOMAXPROCS(0))
	hasher.GiveWay(func() bool { return len(otherTurns)+len(hallTurns) >= cap(otherTurns) })
	return func(c *gin.Context) {
		if !needsTurn(c) {
			return
		}
		turns := otherTurns
		if slices.Contains(hallRoutes, c.FullPath()) {
			turns = hallTurns
		}
		c.Request.Body = http.NoBody // which a form's parser would wait for, during our turn
		select {
		case turns <- struct{}{}:
		case <-c.Request.Context().Done():
			c.AbortWithStatus(http.StatusRequestTimeout)
			return
		}
		end := sync.OnceFunc(func() { <-turns })
		timer := time.AfterFunc(longestTurn, end)
		w := turnWriter{ResponseWriter: c.Writer, endTurn: func() {
			timer.Stop()
			end()
		}}
		defer w.endTurn()
		c.Writer = w
		httpx.HoldTurn(c, w.endTurn)
		c.Next()
	}
}

// needsTurn is false for writes, for files that are in memory, and for what monitors the site.
func needsTurn(c *gin.Context) bool {
	route := c.FullPath()
	isMonitoring := slices.Contains([]string{"/healthz", "/readyz", "/metrics"}, route)
	return c.Request.Method == http.MethodGet && !strings.HasPrefix(route, "/static/") && !isMonitoring
}

// turnWriter ends a turn when the answer begins, since the reader may be slow and a stream is long.
type turnWriter struct {
	gin.ResponseWriter
	endTurn func()
}

func (w turnWriter) Write(p []byte) (int, error) {
	w.endTurn()
	return w.ResponseWriter.Write(p)
}

func (w turnWriter) WriteString(s string) (int, error) {
	w.endTurn()
	return w.ResponseWriter.WriteString(s)
}

// Unwrap is for http.ResponseController.
func (w turnWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
