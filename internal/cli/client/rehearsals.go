package client

import (
	"context"
	"net/http"
)

// Rehearsal is a contest with made-up entrants, who share a password.
type Rehearsal struct {
	Contest   string   `json:"contest"`
	Usernames []string `json:"usernames"`
	Password  string   `json:"password"`
}

// StartRehearsal makes one.
func (c *Client) StartRehearsal(ctx context.Context, problem string, contestants int) (Rehearsal, error) {
	return post[Rehearsal](ctx, c, "/rehearsals", map[string]any{"problem": problem, "contestants": contestants})
}

// EndRehearsals removes all that one has made, or with "" all that any has.
func (c *Client) EndRehearsals(ctx context.Context, contest string) error {
	return c.exchange(ctx, http.MethodDelete, with("/rehearsals", "contest", contest), nil, nil, nil)
}

// AllSubmissions lists everyone's in a contest, for an admin.
func (c *Client) AllSubmissions(ctx context.Context, contest string) ([]Submission, error) {
	return list[Submission](ctx, c, with("/submissions", "contest", contest, "user", "*"), 0)
}

// Slots counts those of the workers that are online, for an admin.
func (c *Client) Slots(ctx context.Context) (slots int, err error) {
	overview, err := get[struct {
		Workers []struct {
			Slots  int
			Silent int `json:"silent_s"`
		}
	}](ctx, c, "/overview")
	for _, w := range overview.Workers {
		if w.Silent <= 15 {
			slots += w.Slots
		}
	}
	return slots, err
}
