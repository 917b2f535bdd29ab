package client

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

// silence is how long a stream may say nothing before it counts as dropped. The site's heartbeat is 20 s.
const silence = 45 * time.Second

// Progress is how far a submission has come.
type Progress struct {
	Status string `json:"status"`
	Stage  string `json:"stage"`
	Done   int    `json:"done"`
	Total  int    `json:"total"`
	Text   string `json:"text"` // all that and its place in the queue, in the client's language
}

// follow reads server-sent events until one says done, or the stream fails.
func (c *Client) follow(ctx context.Context, path string, tell func(Progress)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(silence, cancel)
	defer watchdog.Stop()
	body, err := c.open(ctx, http.MethodGet, path, http.Header{"Accept": {"text/event-stream"}}, nil)
	if err != nil {
		return
	}
	defer body.Close()
	var name, data string
	for lines := bufio.NewScanner(body); lines.Scan(); watchdog.Reset(silence) {
		switch field, value, _ := strings.Cut(lines.Text(), ":"); {
		case field == "event":
			name = strings.TrimSpace(value)
		case field == "data" && len(data) < bufio.MaxScanTokenSize:
			data += value + "\n"
		case lines.Text() == "" && name == done:
			return
		case lines.Text() == "":
			var p Progress
			if name == "progress" && json.Unmarshal([]byte(data), &p) == nil {
				tell(p)
			}
			name, data = "", ""
		}
	}
}
