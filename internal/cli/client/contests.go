package client

import (
	"context"
	"fmt"
	"slices"
	"time"

	"quarry/internal/contest"
)

// Contest has no sectors before its start.
type Contest struct {
	Slug      string         `json:"slug"`
	Title     string         `json:"title"`
	Format    contest.Format `json:"format"`
	StartsAt  time.Time      `json:"starts_at"`
	EndsAt    time.Time      `json:"ends_at"`
	Now       time.Time      `json:"now"`       // by the site's clock
	Languages []string       `json:"languages"` // none means all
	Entry     *struct{}      `json:"own_entry"` // nil unless the caller has joined
	Sectors   []struct {
		Name     string `json:"name"`
		Problems []struct {
			Slug string `json:"slug"`
		} `json:"problems"`
	} `json:"sectors"`
}

// Task is a problem's place in a contest.
type Task struct{ Label, Sector, Slug string }

// Tasks are in the order of the board's columns, and labelled as the site labels those.
func (c Contest) Tasks() (tasks []Task) {
	for s, sector := range c.Sectors {
		for i, p := range sector.Problems {
			label := string(rune('A' + i))
			if len(c.Sectors) > 1 {
				label = fmt.Sprintf("%d.%d", s+1, i+1)
			} else if len(sector.Problems) > 26 {
				label = fmt.Sprint(i + 1)
			}
			tasks = append(tasks, Task{label, sector.Name, p.Slug})
		}
	}
	return tasks
}

// Started reports whether it had when it was read.
func (c Contest) Started() bool { return !c.Now.Before(c.StartsAt) }

// Ended is likewise.
func (c Contest) Ended() bool { return !c.Now.Before(c.EndsAt) }

// Awaits reports whether the caller is competing in it now, and it has the problem.
func (c Contest) Awaits(slug string) bool {
	return c.Entry != nil && c.Started() && !c.Ended() && slices.ContainsFunc(c.Tasks(), func(t Task) bool { return t.Slug == slug })
}

// Contests lists them all.
func (c *Client) Contests(ctx context.Context) ([]Contest, error) {
	return list[Contest](ctx, c, "/contests", 0)
}

// Contest reads one.
func (c *Client) Contest(ctx context.Context, slug string) (Contest, error) {
	return get[Contest](ctx, c, at("contests", slug))
}
