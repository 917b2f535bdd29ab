package httpx

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/i18n"
	"quarry/internal/site/live"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/web/wire"
)

// heartbeat keeps proxies from closing a quiet stream.
const heartbeat = 20 * time.Second

// SendContestEvents streams a contest's, until stop is closed.
func SendContestEvents(c *gin.Context, locale i18n.Locale, events <-chan live.Event, stop <-chan struct{}) {
	stream(c, events, stop, func(event live.Event) string {
		switch m := event.Message; {
		case event.Ended != nil:
			return formatEnd(event.Ended, locale)
		case event.Withdrawn != 0:
			return formatEvent("withdrawn", map[string]string{"id": FormatID(event.Withdrawn)})
		case m != nil:
			return formatEvent("message", map[string]any{
				"id":       FormatID(m.ID),
				"problem":  m.Problem,
				"label":    m.Label,
				"question": m.Question,
				"answer":   m.Answer,
				"public":   m.Public,
			})
		default:
			return formatEvent("board", map[string]any{"within_ms": event.Within.Milliseconds(), "rules": event.Rules})
		}
	})
}

func formatEnd(cause *refusal.Error, locale i18n.Locale) string {
	return formatEvent("ended", map[string]string{"code": cause.Code, "text": cause.In(locale)})
}

// SendProgress streams a submission's or a trial's.
func SendProgress(c *gin.Context, locale i18n.Locale, steps <-chan live.Step) {
	stream(c, steps, nil, func(step live.Step) string {
		if step.Ended != nil {
			return formatEnd(step.Ended, locale)
		}
		name := "progress"
		if step.Status == store.Done {
			name = "done"
		}
		return formatEvent(name, wire.Step{
			Status: string(step.Status),
			Place:  step.Place,
			Stage:  string(step.Stage),
			Done:   step.Done,
			Total:  step.Total,
			Text:   step.In(locale),
		})
	})
}

func formatEvent(name string, data any) string {
	encoded, _ := json.Marshal(data) // it is plain data
	return fmt.Sprintf("event: %s\ndata: %s\n\n", name, encoded)
}

// stream sends server-sent events until there are no more, the client leaves, or stop is closed.
func stream[T any](c *gin.Context, events <-chan T, stop <-chan struct{}, format func(T) string) {
	c.Header("Content-Type", "text/event-stream")
	c.Header("X-Accel-Buffering", "no")
	text := "retry: 3000\n" + formatEvent("ready", struct{}{})
	for {
		extendDeadline(c, 3*heartbeat)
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
			text = format(event)
		}
	}
}
