package api

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/download"
	"quarry/internal/site/paging"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

// request is what a handler knows beyond its declared input.
type request struct {
	*gin.Context
	ctx   context.Context
	actor access.Actor
}

type requestKey struct{}

func localeOf(c *gin.Context) i18n.Locale { return i18n.Match(c.GetHeader("Accept-Language")) }

func (r request) locale() i18n.Locale { return localeOf(r.Context) }

// An operation's ID also names its summary in the catalogs, after "route.".
func operation(method, path, id string, status int) huma.Operation {
	return huma.Operation{
		Method:          method,
		Path:            path,
		OperationID:     id,
		Summary:         i18n.English.Say("route." + id),
		DefaultStatus:   status,
		MaxBodyBytes:    64 << 10,
		BodyReadTimeout: time.Minute,
	}
}

func get(path, id string) huma.Operation { return operation(http.MethodGet, path, id, http.StatusOK) }
func patch(path, id string) huma.Operation {
	return operation(http.MethodPatch, path, id, http.StatusOK)
}
func put(path, id string) huma.Operation {
	return operation(http.MethodPut, path, id, http.StatusNoContent)
}

func remove(path, id string) huma.Operation {
	return operation(http.MethodDelete, path, id, http.StatusNoContent)
}

func post(path, id string, status int) huma.Operation {
	return operation(http.MethodPost, path, id, status)
}

// guarded marks an operation that refuses strangers.
func guarded(op huma.Operation) huma.Operation {
	op.Security = []map[string][]string{{"token": {}}}
	return op
}

// roomy marks an operation whose body may name thousands of problems.
func roomy(op huma.Operation) huma.Operation {
	op.MaxBodyBytes = 1 << 20
	return op
}

func isGuarded(op *huma.Operation) bool { return len(op.Security) > 0 }

// undocumented is for a path that ends in a file's name. That may have slashes, which OpenAPI cannot describe.
func undocumented(op huma.Operation) huma.Operation {
	op.Hidden = true
	return op
}

// routeResponse registers an operation whose handler makes huma's whole response, headers and all. Its errors
// become problem documents.
func routeResponse[In, Out any](s server, op huma.Operation, handle func(request, *In) (*Out, error)) {
	huma.Register(s, op, func(ctx context.Context, in *In) (*Out, error) {
		r := ctx.Value(requestKey{}).(request)
		out, err := handle(r, in)
		if err != nil {
			return nil, describe(r.Context, err)
		}
		return out, nil
	})
}

// answer is a response that has only a body.
type answer[T any] struct{ Body T }

// route registers an operation that answers with JSON.
func route[In, Body any](s server, op huma.Operation, handle func(request, *In) (Body, error)) {
	routeResponse(s, op, func(r request, in *In) (*answer[Body], error) {
		body, err := handle(r, in)
		if err != nil {
			return nil, err
		}
		return &answer[Body]{Body: body}, nil
	})
}

// routeAction registers an operation that answers with only its status.
func routeAction[In any](s server, op huma.Operation, handle func(request, *In) error) {
	routeResponse(s, op, func(r request, in *In) (*struct{}, error) { return nil, handle(r, in) })
}

// routeFile registers an operation that answers with a download.
func routeFile[In any](s server, op huma.Operation, handle func(request, *In) (download.File, error)) {
	op.Responses = respondsWith("application/octet-stream", nil)
	routeResponse(s, op, func(r request, in *In) (*huma.StreamResponse, error) {
		file, err := handle(r, in)
		if err != nil {
			return nil, err
		}
		return streamed(func() {
			if err := httpx.Send(r.Context, file, httpx.Save); err != nil {
				Fail(r.Context, err)
			}
		}), nil
	})
}

// streamed is a response that send writes by itself.
func streamed(send func()) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(huma.Context) { send() }}
}

// respondsWith documents a response that is not JSON. schema may be nil.
func respondsWith(contentType string, schema *huma.Schema) map[string]*huma.Response {
	return map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{contentType: {Schema: schema}}}}
}

// schemaRef refers to a type's schema, and adds that to the document.
func schemaRef[T any](s server) *huma.Schema {
	return s.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

// schemaCopy is a type's schema, for the caller to change.
func schemaCopy[T any](s server) *huma.Schema {
	return huma.SchemaFromType(s.OpenAPI().Components.Schemas, reflect.TypeFor[T]())
}

// describeBody documents one form of a body that a registered operation reads by itself.
func (s server) describeBody(op huma.Operation, contentType string, schema *huma.Schema) {
	path := s.OpenAPI().Paths[op.Path]
	registered := path.Post
	if op.Method == http.MethodPatch {
		registered = path.Patch
	}
	if registered.RequestBody == nil {
		registered.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{}}
	}
	registered.RequestBody.Content[contentType] = &huma.MediaType{Schema: schema}
}

// describeForm is describeBody for a multipart form of some text fields and some files.
func (s server) describeForm(op huma.Operation, texts, files []string) {
	form := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}}
	for _, name := range texts {
		form.Properties[name] = &huma.Schema{Type: huma.TypeString}
	}
	for _, name := range files {
		form.Properties[name] = &huma.Schema{Type: huma.TypeString, Format: "binary"}
	}
	s.describeBody(op, gin.MIMEMultipartPOSTForm, form)
}

// jsonList converts each item. It is never nil, so that JSON has an empty list and not null.
func jsonList[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// listOf is a whole list, as one page.
func listOf[From, To any](items []From, convert func(From) To) wire.List[To] {
	return wire.List[To]{Items: jsonList(items, convert)}
}

func pageOf[From, To any](page paging.Page[From], convert func(From) To) wire.List[To] {
	list := listOf(page.Items, convert)
	if page.Next != "" {
		list.Next = &page.Next
	}
	return list
}
