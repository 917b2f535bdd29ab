package testenv

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"quarry/internal/web/wire"
)

// Password is that of every user whom Client.As registers.
const Password = "correct horse"

// Client calls the API as an outside program would.
type Client struct {
	Site  string // such as http://127.0.0.1:8080
	Token string
}

// Reply is a whole response.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Do sends a request to a path beneath /api/v1. The headers are pairs of a name and a value.
func (c Client) Do(method, path string, body []byte, headers ...string) (Reply, error) {
	return c.send(method, "/api/v1"+path, body, headers...)
}

// Page reads one of the site's pages.
func (c Client) Page(path string) (Reply, error) { return c.send(http.MethodGet, path, nil) }

func (c Client) send(method, path string, body []byte, headers ...string) (Reply, error) {
	request, err := http.NewRequest(method, c.Site+path, bytes.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return Reply{response.StatusCode, response.Header, content}, err
}

// Call sends in as JSON, unless it is nil, and decodes an answer with the wanted status into out.
func (c Client) Call(method, path string, in any, want int, out any) error {
	var body []byte
	if in != nil {
		body, _ = json.Marshal(in) // callers pass plain data
	}
	reply, err := c.Do(method, path, body)
	if err != nil {
		return err
	}
	if reply.Status != want {
		return fmt.Errorf("%s %s: got status %d, want %d: %s", method, path, reply.Status, want, reply.Body)
	}
	if out == nil {
		return nil
	}
	return json.Unmarshal(reply.Body, out)
}

// Event is a server-sent one.
type Event struct{ Name, Data string }

// Watch follows a contest until ctx ends, when the channel is closed.
func (c Client) Watch(ctx context.Context, contest string, query ...string) (<-chan Event, error) {
	address := c.Site + "/api/v1/contests/" + contest + "/events?" + strings.Join(query, "&")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // the reader below closes it
	if err != nil {
		return nil, err
	}
	events := make(chan Event)
	go func() {
		defer close(events)
		defer response.Body.Close()
		var name string
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if field, value, _ := strings.Cut(lines.Text(), ": "); field == "event" {
				name = value
			} else if field == "data" {
				select {
				case events <- Event{name, value}:
				case <-ctx.Done():
				}
			}
		}
	}()
	if first := <-events; first.Name != "ready" {
		return nil, fmt.Errorf("watch %s: got status %d and the event %v", contest, response.StatusCode, first)
	}
	return events, nil
}

// SignIn returns a client with a new token.
func (c Client) SignIn(username, password string) (Client, error) {
	var issued struct{ Token string }
	credentials := map[string]string{"username": username, "password": password}
	err := c.Call(http.MethodPost, "/tokens", credentials, http.StatusCreated, &issued)
	return Client{c.Site, issued.Token}, err
}

// As registers a user and signs in as them.
func (c Client) As(username string) (Client, error) {
	credentials := map[string]string{"username": username, "password": Password}
	if err := c.Call(http.MethodPost, "/users", credentials, http.StatusCreated, nil); err != nil {
		return Client{}, err
	}
	return c.SignIn(username, Password)
}

// Submission is what the API says of one.
type Submission struct {
	ID, Status string
	wire.Report
}

// Submit returns the new submission's ID.
func (c Client) Submit(problem, language, source string) (string, error) {
	var receipt Submission
	draft := map[string]string{"problem": problem, "language": language, "source": source}
	err := c.Call(http.MethodPost, "/submissions", draft, http.StatusAccepted, &receipt)
	return receipt.ID, err
}

// Await polls a submission until it has the status.
func (c Client) Await(id, status string) (Submission, error) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(3 * time.Millisecond) {
		var s Submission
		if err := c.Call(http.MethodGet, "/submissions/"+id, nil, http.StatusOK, &s); err != nil || s.Status == status {
			return s, err
		}
	}
	return Submission{}, fmt.Errorf("submission %s is still not %s", id, status)
}
