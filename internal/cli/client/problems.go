package client

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
)

// Summary is a problem in a list.
type Summary struct {
	Slug          string       `json:"slug"`
	Title         string       `json:"title"`
	Kind          problem.Kind `json:"kind,omitempty"`
	Weight        int          `json:"weight"`
	TimeLimitMS   int64        `json:"time_limit_ms"`
	MemoryLimitKB int64        `json:"memory_limit_kb"`
	Rating        int          `json:"rating"` // the caller's best stars
}

// Problem is all that a contestant is told of one.
type Problem struct {
	Summary
	Version     int                   `json:"version"`
	TimeFactors map[string]float64    `json:"time_factors"`
	Interactive bool                  `json:"interactive"`
	Statement   string                `json:"statement"`
	Document    Document              `json:"document"`
	Attachments []string              `json:"attachments"`
	Languages   []string              `json:"languages"` // none means all
	Contest     string                `json:"contest"`   // that it is read through
	Samples     []problem.Sample      `json:"samples"`
	Pars        map[string]rating.Par `json:"pars"`
	Starters    map[string]string     `json:"starters"` // by syntax
	Puzzle      *Puzzle               `json:"puzzle"`
}

// Document is a statement as the site shows it.
type Document struct {
	Format problem.Format `json:"format"`
	HTML   string         `json:"html"`
	PDF    string         `json:"pdf"`
}

// Puzzle is what a player is told of one.
type Puzzle struct {
	Signature string      `json:"signature"`
	Params    []Param     `json:"params"`
	Returns   puzzle.Type `json:"returns"`
	Clue      string      `json:"clue"`
	Tolerance float64     `json:"tolerance"`
	BudgetMS  int64       `json:"budget_ms"`
}

// Param is a parameter with its inclusive bounds. Those that its type has no use for are nil.
type Param struct {
	Name        string              `json:"name"`
	Type        puzzle.Type         `json:"type"`
	Range       *[2]json.RawMessage `json:"range"`
	Alphabet    string              `json:"alphabet"`
	Length      *[2]int             `json:"length"`
	InnerLength *[2]int             `json:"inner_length"`
}

// Language is one that the site judges.
type Language struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Extension string `json:"extension"`
	Syntax    string `json:"syntax"`
	Puzzles   bool   `json:"puzzles"`
	Online    bool   `json:"online"`
}

// Takes reports whether the problem can be solved in a language. A contest may allow fewer.
func (p Problem) Takes(l Language) bool {
	return (l.Puzzles || p.Puzzle == nil) && (len(p.Languages) == 0 || slices.Contains(p.Languages, l.ID) || slices.Contains(p.Languages, l.Syntax))
}

func (p Problem) filesPath() string {
	return at("problems", p.Slug, "versions", strconv.Itoa(p.Version), "files") + "/"
}

// Files names the statement's PDF, its images and the attachments. The names are the site's, and
// need not be fit for a file system.
func (p Problem) Files() (names []string) {
	paths := append([]string{p.Document.PDF}, p.Attachments...)
	for tokens := html.NewTokenizer(strings.NewReader(p.Document.HTML)); tokens.Next() != html.ErrorToken; {
		for _, attribute := range tokens.Token().Attr {
			if path, err := url.PathUnescape(attribute.Val); attribute.Key == "src" && err == nil {
				paths = append(paths, path)
			}
		}
	}
	for _, path := range paths {
		if name, ok := strings.CutPrefix(strings.TrimPrefix(path, prefix), p.filesPath()); ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Download copies one of a problem's Files.
func (c *Client) Download(ctx context.Context, p Problem, name string, w io.Writer) error {
	body, err := c.open(ctx, http.MethodGet, p.filesPath()+at(strings.Split(name, "/")...)[1:], nil, nil)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(w, body)
	return err
}

// Problems lists those that are open for practice, and have the text in their slug or title.
func (c *Client) Problems(ctx context.Context, search string) ([]Summary, error) {
	return list[Summary](ctx, c, with("/problems", "search", search), 0)
}

// Problem reads one. With no contest named, the site looks in the caller's for one that is not open for practice.
func (c *Client) Problem(ctx context.Context, slug, contest string) (Problem, error) {
	return get[Problem](ctx, c, with(at("problems", slug), "contest", contest))
}

// Rows lists those of a puzzle that the caller has been shown.
func (c *Client) Rows(ctx context.Context, p Problem) ([]puzzle.Row, error) {
	return list[puzzle.Row](ctx, c, with(at("problems", p.Slug, "rows"), "contest", p.Contest), 0)
}

// Languages lists the site's.
func (c *Client) Languages(ctx context.Context) ([]Language, error) {
	return list[Language](ctx, c, "/languages", 0)
}
