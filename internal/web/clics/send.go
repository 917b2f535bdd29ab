package clics

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
)

const (
	jsonType = "application/json"
	feedType = "application/x-ndjson"
)

// writeTime is how long a client may take over one chunk of an answer.
const writeTime = 30 * time.Second

// send answers with what write writes, as it comes. An error means that nothing was sent, and is the caller's to
// answer with. If write fails midway the connection is cut instead, so that half an answer never passes for a whole.
func send(c *gin.Context, contentType string, write func(io.Writer) error) error {
	httpx.EndTurn(c) // the service has limits of its own to wait under
	out := &answer{c: c, contentType: contentType, control: http.NewResponseController(c.Writer)}
	// These fail only for a connection that is gone, which needs no deadline.
	_ = out.control.SetReadDeadline(time.Time{})
	err := write(out)
	if err == nil || !c.Writer.Written() {
		return err
	}
	_, isRefusal := errors.AsType[*refusal.Error](err)
	if !isRefusal && !out.hasFailed && !errors.Is(err, context.Canceled) {
		slog.WarnContext(c.Request.Context(), "an answer was cut short", "path", c.Request.URL.Path, "error", err)
	}
	_ = out.control.SetWriteDeadline(time.Unix(1, 0))
	return nil
}

// answer sends each write at once.
type answer struct {
	c           *gin.Context
	contentType string
	control     *http.ResponseController
	hasFailed   bool
}

func (a *answer) Write(data []byte) (int, error) {
	if !a.c.Writer.Written() {
		a.c.Header("Content-Type", a.contentType)
		a.c.Header("X-Accel-Buffering", "no")
	}
	_ = a.control.SetWriteDeadline(time.Now().Add(writeTime))
	n, err := a.c.Writer.Write(data)
	a.hasFailed = err != nil
	a.c.Writer.Flush()
	return n, err
}
