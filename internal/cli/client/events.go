package client

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"quarry/internal/web/wire"
)

// maxSilence is how long a stream may say nothing before it counts as dropped. The site's heartbeat is 20 s.
const maxSilence = 45 * time.Second

// followProgress reads server-sent events until one says done, or the stream fails. The caller need
// not know which, as it asks for the result either way.
func (c *Client) followProgress(ctx context.Context, path string, onStep func(wire.Step)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(maxSilence, cancel)
	defer watchdog.Stop()
	r := request{
		method: http.MethodGet,
		path:   path,
		header: http.Header{"Accept": {"text/event-stream"}},
	}
	body, err := c.open(ctx, r, nil)
	if err != nil {
		return
	}
	defer body.Close()

	var current event
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		watchdog.Reset(maxSilence)
		if lines.Text() != "" {
			current.addLine(lines.Text())
			continue
		}
		// An empty line ends an event.
		if current.name == "done" {
			return
		}
		var step wire.Step
		if current.name == "progress" && json.Unmarshal([]byte(current.data), &step) == nil {
			onStep(step)
		}
		current = event{}
	}
}

// event is a server-sent event, as far as it has been read.
type event struct {
	name string
	data string
}

func (e *event) addLine(line string) {
	field, value, _ := strings.Cut(line, ":")
	switch {
	case field == "event":
		e.name = strings.TrimSpace(value)
	case field == "data" && len(e.data) < bufio.MaxScanTokenSize:
		e.data += value + "\n"
	}
}
