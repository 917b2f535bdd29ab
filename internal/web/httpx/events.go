package httpx

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/store"
)

// heartbeat keeps proxies from closing a quiet stream.
const heartbeat = 20 * time.Second

// stream sends server-sent events until there are no more, the client leaves, or stop is closed.
func stream[T any](c *gin.Context, events <-chan T, stop <-chan struct{}, describe func(T) (name string, data any)) {
	c.Header("Content-Type", "text/event-stream")
	c.Header("X-Accel-Buffering", "no")
	for text := "retry: 3000\nevent: ready\ndata: {}\n\n"; ; {
		Allow(c, 3*heartbeat)
		if _, err := c.Writer.WriteString(text); err != nil {
			return
		}
		c.Writer.Flush()
		select {
		case <-c.Request.Context().Done():
			return
		case <-stop:
			return
		case <-time.After(heartbeat):
			text = ":\n\n"
		case event, open := <-events:
			if !open {
				return
			}
			name, data := describe(event)
			encoded, _ := json.Marshal(data) // plain data
			text = fmt.Sprintf("event: %s\ndata: %s\n\n", name, encoded)
		}
	}
}

// Events streams a contest's.
func Events(c *gin.Context, a *app.App, events <-chan app.Event) {
	stream(c, events, a.Stopping(), func(event app.Event) (string, any) {
		if m := event.Message; m != nil {
			return "message", map[string]string{"id": app.FormatID(m.ID), "problem": m.Problem, "question": m.Question, "answer": m.Answer}
		}
		return "board", map[string]any{"within_ms": event.Within.Milliseconds(), "rules": event.Rules}
	})
}

// Progress streams a submission's or a trial's.
func Progress(c *gin.Context, locale i18n.Locale, steps <-chan app.Step) {
	stream(c, steps, nil, func(p app.Step) (string, any) {
		if p.Text = p.In(locale); p.Status == store.Done {
			return "done", p
		}
		return "progress", p
	})
}
