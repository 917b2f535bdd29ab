// Package api is the JSON interface under /api/v1. Its OpenAPI document comes from these types.
package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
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

// Register adds the API's routes, and describes them.
func Register(router *gin.Engine, a *app.App) Reference {
	config := huma.DefaultConfig("Quarry", "1")
	config.Info.Description = "An online judge that rates correct programs for brevity. Titles, statements and errors follow Accept-Language."
	config.Servers = []*huma.Server{{URL: prefix}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	// The built-in reference page loads from a CDN, and the hook adds $schema to every answer.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[unit.Score](), reflect.TypeFor[float64]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[i18n.Message](), reflect.TypeFor[string]())
	s := server{humagin.NewWithGroup(router, router.Group(prefix), config), a}
	s.UseMiddleware(s.identify)
	var operations []*huma.Operation
	var section string
	s.OpenAPI().OnAddOperation = append(s.OpenAPI().OnAddOperation, func(_ *huma.OpenAPI, op *huma.Operation) {
		op.Tags, operations = []string{section}, append(operations, op)
	})
	add := func(name string, parts ...func()) {
		section = name
		for _, register := range parts {
			register()
		}
	}
	add("users", s.registerUsers)
	add("problems", s.registerProblems)
	add("submissions", s.registerSubmissions, s.registerRuns, s.registerPuzzles)
	add("setting", s.registerSetting, s.registerRejudges)
	add("contests", s.registerContests, s.registerBoards)
	add("admin", s.registerAdmin, s.registerRehearsals)
	return newReference(s.OpenAPI(), operations)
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
	op.MaxBodyBytes, op.BodyReadTimeout = 64<<10, time.Minute
	huma.Register(s, op, func(ctx context.Context, in *In) (*Out, error) {
		r := ctx.Value(requestKey{}).(request)
		out, err := handle(r, in)
		if err != nil {
			return nil, describe(r.Context, err)
		}
		return out, nil
	})
}

func get(path, id string) huma.Operation {
	return send(http.MethodGet, path, id, 0)
}

func send(method, path, id string, status int) huma.Operation {
	return huma.Operation{Method: method, Path: path, OperationID: id, Summary: i18n.English.Say("route." + id), DefaultStatus: status}
}

func guarded(op huma.Operation) huma.Operation {
	op.Security = needsToken
	return op
}

// file registers an operation that answers with a download.
func file[In any](s server, op huma.Operation, handle func(request, *In) (app.Download, error)) {
	op.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{"application/octet-stream": {}}}}
	route(s, op, func(r request, in *In) (*huma.StreamResponse, error) {
		download, err := handle(r, in)
		if err != nil {
			return nil, err
		}
		return &huma.StreamResponse{Body: func(huma.Context) {
			if err := httpx.Send(r.Context, download, false); err != nil {
				Fail(r.Context, err)
			}
		}}, nil
	})
}

// describeForm documents a multipart body that an operation reads itself.
func (s server) describeForm(path string, texts, files []string) {
	form := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}}
	for _, name := range texts {
		form.Properties[name] = &huma.Schema{Type: huma.TypeString}
	}
	for _, name := range files {
		form.Properties[name] = &huma.Schema{Type: huma.TypeString, Format: "binary"}
	}
	s.OpenAPI().Paths[path].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"multipart/form-data": {Schema: form}}}
}

func same[T any](item T) T { return item }

// answer is a response that has only a body.
type answer[T any] struct{ Body T }

// SlugPath is an input, or is embedded in one. huma reads only embedded types that are exported.
type SlugPath struct {
	Slug string `path:"slug"`
}

// PageQuery is likewise.
type PageQuery struct {
	Cursor string `query:"cursor" doc:"The next of the page before."`
	Limit  int    `query:"limit" minimum:"1" default:"50" doc:"A page has at most 500 items, whatever is asked."`
}

func (q *PageQuery) request() app.PageRequest {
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
