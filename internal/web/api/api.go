// Package api is the JSON interface under /api/v1. Its OpenAPI document comes from these types.
package api

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"quarry/internal/app"
	"quarry/internal/i18n"
	"quarry/internal/store"
)

const prefix = "/api/v1"

type server struct {
	huma.API
	app *app.App
}

// request is what an operation knows beyond its declared input.
type request struct {
	*gin.Context
	ctx    context.Context
	caller app.Caller
}

type requestKey struct{}

func locale(c *gin.Context) i18n.Locale { return i18n.Match(c.GetHeader("Accept-Language")) }

// Register adds the API's routes.
func Register(router *gin.Engine, a *app.App) {
	config := huma.DefaultConfig("Quarry", "1")
	config.Info.Description = "An online judge that rates correct programs for brevity. Titles, statements and errors follow Accept-Language."
	config.Servers = []*huma.Server{{URL: prefix}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	// The built-in reference page loads from a CDN, and the hook adds $schema to every answer.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	s := server{humagin.NewWithGroup(router, router.Group(prefix), config), a}
	s.UseMiddleware(s.identify)
	s.registerUsers()
	s.registerProblems()
	s.registerSubmissions()
	s.registerPuzzles()
}

// identify runs before a body is read, so a stranger cannot make us buffer one for a guarded route.
func (s server) identify(hc huma.Context, next func(huma.Context)) {
	c := humagin.Unwrap(hc)
	if c.ContentType() == gin.MIMEPOSTForm { // how curl -d labels JSON
		c.Request.Header.Set("Content-Type", gin.MIMEJSON)
	}
	scheme, secret, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		secret = ""
	}
	caller, err := s.app.Identify(hc.Context(), store.APIToken, strings.TrimSpace(secret))
	if err == nil && !caller.SignedIn() && len(hc.Operation().Security) > 0 {
		err = app.Refuse(app.Unauthenticated, "bad_token")
	}
	if err != nil {
		Fail(c, err)
		return
	}
	next(huma.WithValue(hc, requestKey{}, request{c, hc.Context(), caller}))
}

// needsToken marks an operation that refuses strangers.
var needsToken = []map[string][]string{{"token": {}}}

// route registers an operation whose errors become problem documents.
func route[In, Out any](s server, op huma.Operation, handle func(request, *In) (*Out, error)) {
	op.MaxBodyBytes, op.BodyReadTimeout = 16<<10, time.Minute
	huma.Register(s, op, func(ctx context.Context, in *In) (*Out, error) {
		r := ctx.Value(requestKey{}).(request)
		out, err := handle(r, in)
		if err != nil {
			return nil, describe(r.Context, err)
		}
		return out, nil
	})
}

func get(path, id, summary string) huma.Operation {
	return huma.Operation{Method: http.MethodGet, Path: path, OperationID: id, Summary: summary}
}

func send(method, path, id, summary string, status int) huma.Operation {
	return huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary, DefaultStatus: status}
}

func guarded(op huma.Operation) huma.Operation {
	op.Security = needsToken
	return op
}

// answer is a response that has only a body.
type answer[T any] struct{ Body T }

type pageQuery struct {
	Cursor string `query:"cursor" doc:"The next of the page before."`
	Limit  int    `query:"limit" minimum:"1" default:"50" doc:"A page has at most 500 items, whatever is asked."`
}

func (q *pageQuery) request() app.PageRequest {
	return app.PageRequest{Cursor: q.Cursor, Limit: q.Limit}
}

// List is one page of a list.
type List[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next" doc:"The cursor of the next page, or null."`
}

func list[From, To any](page app.Page[From], convert func(From) To) *answer[List[To]] {
	out := List[To]{Items: make([]To, len(page.Items))}
	for i, item := range page.Items {
		out.Items[i] = convert(item)
	}
	if page.Next != "" {
		out.Next = &page.Next
	}
	return &answer[List[To]]{out}
}
